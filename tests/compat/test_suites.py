"""Suites of earlier releases give the same instances, by their hashes, and the same rows."""

from release import assert_runs_as_released, build_plugins, since_1_1


def test_every_key_and_generator_means_what_it_did(tilebench):
    build_plugins(tilebench)
    assert_runs_as_released(tilebench, "suites/every-key.yaml", "every-key")


def test_a_frozen_suite_runs(tilebench):
    assert_runs_as_released(tilebench, "frozen/suite.yaml", "frozen")


def test_a_frozen_suite_can_be_frozen_again(tilebench):
    tilebench("generate", "frozen/suite.yaml", "-o", "again")
    assert_runs_as_released(tilebench, "again/suite.yaml", "frozen")


@since_1_1
def test_puzzles_keep_their_hashes_and_the_ladder_its_nodes(tilebench):
    assert_runs_as_released(tilebench, "suites/features.yaml", "features")
