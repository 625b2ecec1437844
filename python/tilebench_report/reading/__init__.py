"""From result folders to data frames.

`load.load_runs` gives runs.csv as it is, for a program of your own. `results.read_results` feeds a report.
"""
