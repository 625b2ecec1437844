# How the answer is known: tilebench 1.1, CP-SAT, tile-beam.
problem: tile
reflect: true
gaps: true
pieces:
  - {shape: "##/##", copies: 95}
  - {shape: "###/###/###", copies: 5}
board: 21x21
