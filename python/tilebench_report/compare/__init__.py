"""What changed between two runs of a suite, and whether that is a regression."""
