"""The table of each strategy's worst instance, against the best of the others."""

from synthetic import grid, run


def worst(done, strategy, *keys, family="f"):
    row = done.row("worst", family=family, strategy=strategy)
    return [row[key] for key in keys]


def test_the_worst_ratio_names_its_instance_and_the_best_rival(report):
    done = report(grid(a=[1, 6, 8], b=[2, 3, 4], c=[4, 2, None]), "--time-shift", "0")
    assert worst(done, "a", "ratio", "instance", "rival", "rival_cost_s") == ["3", "f/2", "c", "2"]
    assert worst(done, "b", "ratio", "instance", "rival") == ["2", "f/1", "a"]


def test_a_stopped_run_gives_a_bound_and_what_no_rival_solved_is_left_out(report):
    done = report(grid(a=[None, None, 1], b=[2, None, None]), "--time-shift", "0")
    assert worst(done, "a", "ratio", "ratio_at_least", "instances", "unsolved") == ["", "5", "1", "1"]
    assert "≥ 5" in done.text("tables/worst.md")


def test_the_shift_keeps_tiny_times_from_being_the_worst(report):
    done = report(grid(a=[0.001, 3], b=[0.00001, 1]), "--time-shift", "1")
    assert worst(done, "a", "ratio", "instance") == ["2", "f/2"]


def test_all_instances_have_a_row_and_a_wrong_strategy_is_no_rival(report):
    rows = [*grid(a=[2], b=[1]), *grid("g", a=[8], c=[2]), run("g/1", "liar", 0.1, verdict="wrong")]
    done = report(rows, "--time-shift", "0")
    assert worst(done, "a", "ratio", "instance", "rival", family="all instances") == ["4", "g/1", "c"]
