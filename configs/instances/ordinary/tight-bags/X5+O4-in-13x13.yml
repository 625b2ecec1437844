# How the answer is known: tilebench 1.1, CP-SAT.
problem: tile
reflect: true
gaps: true
pieces:
  - {shape: ".#./###/.#.", copies: 22}
  - {shape: "##/##", copies: 6}
board: 13x13
