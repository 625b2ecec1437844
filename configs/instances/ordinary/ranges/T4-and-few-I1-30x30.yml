# How the answer is known: posed as pack.
problem: tile
reflect: true
pieces:
  - "###/.#."
  - {shape: "#", copies: 0..4}
board: 30x30
