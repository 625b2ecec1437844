# How the answer is known: tilebench 1.1, CP-SAT, memo, pack-pincer.
problem: pack
reflect: true
pieces:
  - "#######/#######/#######"
board: 26x43
