"""Whether one folder's rows come from several builds, as `run --any-build` and `merge` allow."""

import pandas as pd

from ..text import listing, plural


def mixed_builds(runs: pd.DataFrame, named: str, unnamed: str) -> str | None:
    """A warning, unless all rows are of the build that the manifest names. Those of 1.0 are of `unnamed`."""
    if "build" not in runs or "strategy_kind" not in runs:
        return None
    # An outside program's results do not depend on the build.
    builds = runs.build[runs.strategy_kind != "command"].value_counts()
    counts = builds.groupby(lambda build: build.removeprefix("x") or unnamed).sum()
    if len({*counts.index, named} - {""}) <= 1:
        return None
    ordered = counts.sort_values(ascending=False, kind="stable")
    shares = [f"{build or 'unknown'} ({plural(count, 'row')})" for build, count in ordered.items()]
    described = f"; the manifest describes {named}" if named else ""
    return f"Builds of tilebench are mixed. The rows are of {listing(shares)}{described}."
