# What 1.1 added to instances, under every rung and option of the ladder.
limits: {nodes: 20000}
strategies:
  - plain
  - bitmask
  - {name: bound, order: [narrow, given, constrained]}
  - {name: all-rules, use: memo, rules: [area, dead-cells, colouring, regions, prices, parity], table: 1MiB}
instances:
  - {name: ranges, problem: count, board: 4x5, pieces: ["L3:1..3", "I2:2..", "T4:0..1"]}
  - {name: gaps, problem: count, board: 3x4, pieces: [L3:2], gaps: true}
  - {name: distinct, problem: count, board: 4x4, pieces: [I2], distinct: true, strategies: [{name: theirs, command: [cat]}]}
  - {name: placed, problem: tile, board: "AA.../A..../.....", pieces: [L3, I3]}
  - {name: set, problem: tile, board: 3x20, pieces: [pentominoes:1], reflect: true}
  - {name: worths, problem: pack, board: 5x5, pieces: [{name: T4, worth: 5}, {name: L3, worth: 3, copies: 2}]}
  - {name: most-cells, problem: pack, board: 5x5, pieces: [S4, I3:1], maximize: cells, rotate: false}
  - {name: mirrored, problem: frame, figures: [["110", "011"], ["10", "11", "10"]], reflect: true}
