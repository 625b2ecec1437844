# How the answer is known: tilebench 1.1, count-frontier.
problem: count
reflect: true
pieces:
  - {shape: "#.#"}
board: 32x32
