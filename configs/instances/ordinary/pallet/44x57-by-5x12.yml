# How the answer is known: tilebench 1.1, CP-SAT, pack-pincer.
problem: pack
reflect: true
pieces:
  - "############/############/############/############/############"
board: 44x57
