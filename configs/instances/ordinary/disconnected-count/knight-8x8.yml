# How the answer is known: tilebench 1.1, memo, count-frontier.
problem: count
reflect: true
pieces:
  - "#../..#"
board: 8x8
