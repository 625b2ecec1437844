"""A result folder of an earlier release opens whole: it reports, compares, merges and resumes."""

import pytest
from release import each_release, since_1_1, stable

OLD = "study/results"
COMMITS = {"1.0": "e2d36765e231", "1.1": "647f2c7b4ad4"}


def assert_holds(rows, released):
    """Each released row is among `rows` with all of its cells. Columns may have been added."""
    narrowed = [{column: row.get(column) for column in released[0]} for row in rows]
    assert [row for row in released if row not in narrowed] == []


@each_release
def test_it_reports_the_same_figures(tilebench, release):
    done = tilebench("report", OLD, "--max-plots", 1)
    assert "warning" not in done.stderr
    assert_holds(tilebench.rows(f"{OLD}/report/tables/summary.csv"), tilebench.rows("expected/summary.csv"))
    report = tilebench.folder / OLD / "report"
    assert "dead-cells" in (report / "tables/rules.csv").read_text()
    assert COMMITS[release] in (report / "tables/provenance.csv").read_text()
    assert list(report.glob("plots/depth-*.svg"))


def test_its_boards_are_on_the_square_lattice(tilebench):
    tilebench("report", OLD, "--max-plots", 0, "--by", "lattice,layers")
    rows = tilebench.rows(f"{OLD}/report/tables/summary.csv")
    assert {row["group"] for row in rows} - {""} == {"lattice=square, layers=1"}  # two figures have no board


def test_it_compares_with_a_run_of_today(tilebench):
    tilebench("run", "study/suite.yaml", "-o", "out")
    done = tilebench("compare", OLD, "out", "--time", "ignore", "--nodes", "exact")
    assert "No regression in 11 pairs" in done.stdout


@each_release
def test_it_merges(tilebench):
    tilebench("merge", OLD, "-o", "out")
    assert_holds(tilebench.rows(), tilebench.rows(f"{OLD}/runs.csv"))


@each_release
def test_it_resumes_and_loses_no_row(tilebench):
    released = tilebench.rows(f"{OLD}/runs.csv")
    tilebench("run", "study/suite.yaml", "-o", OLD)
    resumed = tilebench.rows(f"{OLD}/runs.csv")
    assert stable(resumed) == stable(released)
    assert_holds(resumed, [row for row in released if row["strategy_kind"] == "command"])
    assert not (tilebench.folder / "study/calls.txt").exists()
    # The rows of another build's strategies are moved aside and run again.
    moved = tilebench.rows(f"{OLD}/superseded/runs-1.csv")
    assert_holds(moved, [row for row in released if row["strategy_kind"] == "builtin"])


@each_release
def test_any_build_reuses_every_row(tilebench):
    released = tilebench.rows(f"{OLD}/runs.csv")
    done = tilebench("run", "study/suite.yaml", "-o", OLD, "--any-build")
    assert f"{len(released)} rows reused" in done.stderr
    assert_holds(tilebench.rows(f"{OLD}/runs.csv"), released)
    assert not (tilebench.folder / OLD / "superseded").exists()


@since_1_1
def test_its_row_checks_hold_beside_new_rows(tilebench):
    released = tilebench.rows(f"{OLD}/runs.csv")
    tilebench("run", "study/suite.yaml", "-o", OLD, "--any-build", "--repeats", 2)
    rows = tilebench.rows(f"{OLD}/runs.csv")
    assert_holds(rows, released)
    assert {row["repeat"] for row in rows if row["engines"]} == {"2"}
    assert tilebench("rows", f"{OLD}/runs.csv").stderr == ""


@since_1_1
def test_a_changed_row_is_noticed(tilebench):
    runs = tilebench.folder / OLD / "runs.csv"
    runs.write_text(runs.read_text().replace(",solved,ok,4,4,4,", ",solved,ok,5,5,5,", 1))
    assert "was changed after it was written" in tilebench("report", OLD, code=2).stderr
    assert "1 row is not reused" in tilebench("run", "study/suite.yaml", "-o", OLD, "--any-build").stderr


@since_1_1
def test_its_side_files_merge_and_its_stored_instances_run(tilebench):
    tilebench("merge", OLD, "-o", "merged")
    for name in ("rules.csv", "depths.csv", "estimates.csv", "counters.csv", "bounds.csv"):
        assert_holds(tilebench.rows(f"merged/{name}"), tilebench.rows(f"{OLD}/{name}"))
    for solution in (tilebench.folder / OLD / "solutions").iterdir():
        assert (tilebench.folder / "merged/solutions" / solution.name).read_text() == solution.read_text()
    for name in ("suite.yaml", "puzzles.yaml", "notch.in", "notch.out"):
        (tilebench.folder / "study" / name).unlink()
    tilebench("bundle", OLD, "-o", "bundle")
    tilebench("run", "bundle", "-o", "out")
    assert stable(tilebench.rows()) == stable(tilebench.rows(f"{OLD}/runs.csv"))


def test_it_runs_again_and_bundles(tilebench):
    released = tilebench.rows(f"{OLD}/runs.csv")
    (tilebench.folder / "study/suite.yaml").unlink()
    assert "'theirs' cannot be loaded" in tilebench("run", OLD, "-o", "out", code=2).stderr
    top, tilebench.folder = (
        tilebench.folder,
        tilebench.folder / "study",
    )  # 1.0 did not say where the config was
    tilebench("bundle", "results", "-o", "../bundle")
    tilebench.folder = top
    assert_holds(tilebench.rows("bundle/runs.csv"), released)
    assert "the build: 'a6b621216128b9e4' then" in tilebench("run", "bundle", "-o", "out").stderr
    assert stable(tilebench.rows()) == stable(released)


@each_release
def test_rows_that_are_not_selected_stay(tilebench):
    tables = ["runs.csv", "rules.csv", "depths.csv", "estimates.csv"]
    released = {name: tilebench.rows(f"{OLD}/{name}") for name in tables}
    tilebench("run", "study/suite.yaml", "-o", OLD, "--strategies", "theirs", "--repeats", 2)
    assert (tilebench.folder / "study/calls.txt").read_text() == "judge\n"
    for name in tables:
        assert_holds(tilebench.rows(f"{OLD}/{name}"), released[name])


@pytest.mark.parametrize("name", ["runs.csv", "rules.csv", "depths.csv", "estimates.csv"])
def test_a_run_of_today_has_every_column(tilebench, name):
    tilebench("run", "study/suite.yaml", "-o", "out")
    varying = {"wall_s", "cpu_s", "peak_bytes", "host", "run_key"}
    released, today = tilebench.rows(f"{OLD}/{name}"), tilebench.rows(f"out/{name}")
    assert set(released[0]) <= set(today[0])
    assert_holds(today, [{key: cell for key, cell in row.items() if key not in varying} for row in released])
