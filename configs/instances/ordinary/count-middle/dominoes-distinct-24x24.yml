# Only bounds are known.
problem: count
reflect: true
distinct: true
pieces:
  - {shape: "##"}
board: 24x24
