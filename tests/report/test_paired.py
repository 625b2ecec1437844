"""The paired comparison: against SciPy and the definitions, and how often it is right under noise."""

import itertools
import math
import random
import re

import numpy as np
import pytest
import scipy.stats
from synthetic import grid, run, write_folder
from tilebench_report.analysis import signed_rank
from tilebench_report.analysis.paired import compare
from tilebench_report.analysis.study import analyse
from tilebench_report.options import Options
from tilebench_report.reading.results import read_results

NOISE = 0.3


def noisy(family, size, chance, **slowness):
    """Instances of very different hardness, on which each run is off by a factor with deviation NOISE."""
    hardness = [chance.lognormvariate(-7, 2) for _ in range(size)]
    return [
        run(f"{family}/{at}", name, each * factor * chance.lognormvariate(0, NOISE), time_limit_s=1e4)
        for at, each in enumerate(hardness)
        for name, factor in slowness.items()
    ]


def study_of(tmp_path, rows):
    return analyse(read_results([write_folder(tmp_path / "results", rows)]), Options())


def share_with_a_winner(study):
    return np.mean([finding.winner is not None for finding in study.findings])


def share_rejected_alone(study):
    """As if each group had a report to itself, where there is nothing to correct for."""
    pairs = [compare(study.outcomes, each.group.rows, 0, 1) for each in study.standings]
    return np.mean([pair.p is not None and pair.p <= 0.05 for pair in pairs])


def test_equal_strategies_seldom_get_a_winner(tmp_path):
    chance = random.Random(1)
    sizes = [*range(1, 101)] * 4 + [*range(1, 21)] * 50
    study = study_of(
        tmp_path, [row for at, size in enumerate(sizes) for row in noisy(at, size, chance, a=1, b=1)]
    )
    assert share_with_a_winner(study) <= 0.05
    assert 0.02 < share_rejected_alone(study) <= 0.05


def test_at_no_size_is_chance_rejected_more_than_once_in_twenty():
    """Exactly: under equal strategies, each rank is as likely on one side as on the other."""
    chances = np.ones(1)
    for size in range(1, 101):
        chances = (np.pad(chances, (0, size)) + np.pad(chances, (size, 0))) / 2
        at_most = 2 * chances.cumsum()
        first_too_likely = int(np.argmax(at_most > 0.05))
        assert (size >= signed_rank.FEWEST) == (first_too_likely > 0)
        assert size < signed_rank.FEWEST or signed_rank.p_value(size, first_too_likely) > 0.05, size


def test_half_as_fast_again_is_found_on_twenty_instances(tmp_path):
    chance = random.Random(2)
    study = study_of(tmp_path, [row for at in range(400) for row in noisy(at, 20, chance, a=1.5, b=1)])
    assert np.mean([finding.winner == "b" for finding in study.findings]) >= 0.9
    assert share_rejected_alone(study) >= 0.9
    effects = [each.entries[1].speedup for each in study.standings]
    assert 0.92 <= np.mean([each.low <= 1.5 <= each.high for each in effects]) <= 0.98


def test_many_equal_strategies_are_not_told_apart(report):
    rows = noisy("f", 30, random.Random(3), **{f"s{at}": 1 for at in range(14)})
    pairs = report(rows).rows("pairs")
    assert len(pairs) == 91
    assert any(float(row["p"]) <= 0.05 for row in pairs)
    assert {row["verdict"] for row in pairs} == {"no clear difference"}


def test_a_leader_picked_from_very_many_is_corrected_for_all_pairs(report):
    pairs = report(noisy("f", 30, random.Random(4), **{f"s{at}": 1 for at in range(60)})).rows("pairs")
    assert 59 <= len(pairs) < 200
    assert {row["verdict"] for row in pairs} == {"no clear difference"}


@pytest.mark.parametrize("size", [6, 20, 50, 120, 700])
def test_the_figures_are_scipys_and_hodges_and_lehmanns(report, size):
    rows = noisy("f", size, random.Random(size), a=1, b=1.6)
    ours, theirs = (np.log([round(row["wall_s"], 9) for row in rows[side::2]]) for side in (0, 1))
    found = report(rows).row("pairs", strategy="a")
    assert float(found["p"]) == pytest.approx(scipy.stats.wilcoxon(theirs, ours, correction=True).pvalue)
    walsh = [(x + y) / 2 for x, y in itertools.combinations_with_replacement(theirs - ours, 2)]
    assert float(found["speedup"]) == pytest.approx(math.exp(np.median(walsh)))
    # Each end of the interval is where the test changes its mind.
    for end, inwards in (("speedup_low", 1), ("speedup_high", -1)):
        moved = (theirs - ours - math.log(float(found[end])) - inwards * step for step in (1e-7, -1e-7))
        inside, outside = (scipy.stats.wilcoxon(each, correction=True).pvalue for each in moved)
        assert outside <= 0.05 < inside


def test_the_correction_is_benjamini_and_hochbergs():
    adjusted = signed_rank.adjust(np.array([0.04, 0.001, 0.03, 0.8]), 4)
    assert adjusted == pytest.approx([0.16 / 3, 0.004, 0.16 / 3, 0.8])  # p × 4 / rank, or a later one if less


def test_microseconds_count_and_a_loss_in_total_is_said_too(report):
    rows = grid(
        auto=[2e-6] * 17 + [0.03, 0.04, None], dlx=[2e-5 + n * 1e-7 for n in range(17)] + [1e-3, 1e-3, None]
    )
    done = report(rows)
    said = " ".join(done.stdout.split())
    assert said.startswith("auto wins most instances on f, but loses in total to dlx.")
    assert "on 19 of 20 instances (ahead on 17, behind on 2" in said
    assert "but in total dlx is 29.8× faster on the 19 that both solve" in said  # 70.034 ms over 2.3536 ms
    assert done.row("pairs")["verdict"] == "faster, but loses in total"
    assert report(rows, "--versus", "dlx,auto").row("versus")["verdict"] == "slower, but wins in total"


def test_an_unsolved_run_is_worse_than_any_solve(report):
    rows = grid(slow=[9 - n / 10 for n in range(8)], quitter=[None] * 8)
    rows = [
        row | {"status": "node_limit", "wall_s": 1e-6} if row["strategy"] == "quitter" else row
        for row in rows
    ]
    done = report(rows)
    assert (done.row("winners")["winner"], done.row("pairs")["speedup"]) == ("slow", "")
    assert "slow is ahead of quitter on 8 instances" in done.row("winners")["reason"]


def test_unsolved_runs_give_a_bound_that_lies_in_its_interval(report):
    row = report(grid(a=[0.01, 0.02, 0.03] + [1] * 6, b=[5, 6, 7] + [None] * 6)).row("pairs")
    assert (row["speedup"], row["speedup_high"], row["only_first"]) == ("", "", "6")
    assert 10 <= float(row["speedup_low"]) <= float(row["speedup_at_least"]) < 500


def test_five_instances_give_a_figure_but_no_verdict(report):
    done = report(grid(a=[1] * 5, b=[8] * 5))
    assert done.stdout.startswith("Too few instances to name a winner.")
    assert done.row("winners")["winner"] == ""
    assert [done.row("pairs")[key] for key in ("speedup", "speedup_low", "p")] == ["8", "", ""]
    assert report(grid(a=[1] * 6, b=[8] * 6)).row("winners")["winner"] == "a"


def test_families_too_small_alone_are_judged_together(report):
    rows = [row for family in range(9) for row in grid(f"f{family}", a=[1], b=[2 + family])]
    assert report(rows).stdout.startswith("a wins over all instances.")


def random_results(chance):
    """Ties, stopped runs, missing runs, heavy tails, a sweep and an ablation."""
    names = ["plain", "t/x=1", "t/x=2", "t/x=3", "b/all", "b/none", "b/only-r", "b/no-r"]
    names = names[: chance.choice([2, 4, 8])]
    rows = []
    for family in range(chance.choice([1, 3])):
        habits = {name: (chance.choice([1, 1, 2, 30]), chance.choice([0.05, 0.5, 3])) for name in names}
        for at in range(chance.choice([1, 5, 7, 12, 30])):
            hardness = chance.lognormvariate(-3, 2)
            for name, (factor, spread) in habits.items():
                time = hardness * factor * chance.lognormvariate(0, spread)
                more = {"nodes": round(min(time, 10) * 20), "option_x": name[4:] * name.startswith("t/")}
                more |= {} if time < 10 else {"status": chance.choice(["timeout", "crashed", "unsupported"])}
                rows += [run(f"f{family}/{at}", name, time if time < 10 else None, **more)] * (
                    chance.random() > 0.02
                )
    return rows


SENTENCE = re.compile(
    r"(?P<doubt>(?i:no clear difference|too few instances for a test): )?(?P<one>\S+) (?:is|needs) "
    r"(?P<over>over )?(?P<ratio>[\d.,e+]+)× (?:\[\S+\] )?(?:faster|fewer nodes) than (?P<other>\S+) "
    r"on (?P<on>\d+) (?:of \d+ )?instances? "
    r"\(ahead on (?P<wins>\d+), behind on (?P<losses>\d+).*?\)(?P<rest>[^;]*)"
)


class Pairs:
    """tables/pairs.csv, and what follows from it."""

    def __init__(self, done):
        has_any = (done.folder / "tables/pairs.csv").exists()
        self.rows = {
            (r["family"], r["strategy"], r["against"]): r for r in (done.rows("pairs") if has_any else [])
        }

    def beats(self, family, one, other):
        row = self.rows.get((family, one, other))
        return bool(row and row["p_adjusted"] and float(row["p_adjusted"]) <= 0.05)

    def best_of(self, family, names):
        return [
            one for one in names if all(self.beats(family, one, other) for other in names if other != one)
        ]

    def check_rows(self):
        for key, row in self.rows.items():
            assert self.beats(*key) == bool(re.match("faster|fewer", row["verdict"]))
            assert int(row["instances"]) == sum(int(row[part]) for part in ("wins", "losses", "ties"))
            ratio = float(row["speedup"] or row["speedup_at_least"] or 1)
            assert float(row["speedup_low"] or 0) <= ratio <= float(row["speedup_high"] or "inf")
            assert ratio >= 1 and (not self.beats(*key) or float(row["speedup_low"]) >= 1)

    def check_sentence(self, family, words):
        said = SENTENCE.search(words)
        if said:
            row = self.rows[family, said["one"], said["other"]]
            assert bool(said["doubt"]) != self.beats(family, said["one"], said["other"])
            ratio = float(row["speedup_at_least" if said["over"] else "speedup"])
            assert float(said["ratio"].replace(",", "")) == pytest.approx(ratio, rel=0.006)
            assert (said["on"], said["wins"], said["losses"]) == (
                row["speedup_instances"],
                row["wins"],
                row["losses"],
            )
            ours, theirs = (float(row[key] or 0) for key in row if "_total_" in key)
            loses = (int(row["only_second"]), ours) > (int(row["only_first"]), theirs)
            assert said["rest"].startswith(", but") == loses
        return bool(said)


def check_sweeps_and_rules(done, pairs):
    for table in (name for name in ("sweeps", "ablation") if (done.folder / f"tables/{name}.csv").exists()):
        rows = done.rows(table)
        for row in rows if table == "sweeps" else []:
            values = [f"t/x={each['value']}" for each in rows if each["family"] == row["family"]]
            assert (row["verdict"] == "best") == (
                pairs.best_of(row["family"], values) == [f"t/x={row['value']}"]
            )
        for row in (each for each in rows if each.get("rule") == "r" and each["last_more_solved"]):
            sides = row["family"], "b/all", "b/no-r"
            ratio = float(next(row[key] for key in row if re.fullmatch("last_.*_ratio", key)) or "nan")
            assert (row["verdict"] == "pays") == pairs.beats(*sides)
            assert not row["verdict"].startswith("costs") or pairs.beats(row["family"], "b/no-r", "b/all")
            assert not (row["verdict"] == "pays" and ratio >= 1)
            assert not (row["verdict"].startswith("costs") and ratio <= 1)


@pytest.mark.parametrize("measure", ["wall", "nodes"])
def test_on_random_results_no_sentence_contradicts_a_table(report, measure):
    sentences = winners = 0
    for seed in range(30):
        done = report(random_results(random.Random(seed)), "--measure", measure)
        pairs, summary = Pairs(done), done.rows("summary")
        pairs.check_rows()
        check_sweeps_and_rules(done, pairs)
        won = []
        for row in done.rows("winners"):
            entries = [e for e in summary if e["family"] == row["family"] and e["strategy"] != "virtual best"]
            if len(entries) > 1:
                alone = [row["winner"]] if row["winner"] and "≈" not in row["winner"] else []
                assert pairs.best_of(row["family"], [each["strategy"] for each in entries]) == alone
                won += alone
            sentences += pairs.check_sentence(row["family"], row["reason"])
            for entry in entries:
                if pair := pairs.rows.get((row["family"], entry["strategy"], entry["baseline"])):
                    assert (entry["speedup"], entry["speedup_low"]) == (pair["speedup"], pair["speedup_low"])
        headline, lead = re.search(
            r"<h1>(.*?)</h1><p class=\"lead\">(.*?)</p>", done.text("report.html")
        ).groups()
        only = done.rows("winners")[0]["family"] if len(done.rows("winners")) == 1 else "all instances"
        sentences += pairs.check_sentence(only, lead.replace("&lt;", "<"))
        if claim := re.match(r"(\S+) wins (?:(\d+) of|every)?", headline):
            assert won.count(claim[1]) == int(claim[2] or len(won))
        winners += len(won)
    assert sentences > 40 and winners > 3
