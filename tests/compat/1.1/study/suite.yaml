# results/ is what release 1.1 made of this suite.
name: study
depths: true
anytime: true
limits: {time: 20s, nodes: 300, memory: 256MiB}
strategies: [plain, {name: memo, table: [1MiB, 2MiB]}]
instances:
  - {name: tilings, problem: count, generate: {kind: rectangle, height: [2, 3], width: 6}, expect: [4, 8]}
  - {name: puzzles, problem: count, file: puzzles.yaml, strategies: [auto], limits: {nodes: none}}
  - name: notch
    problem: count
    file: notch.in
    expect: notch.out
    strategies: [bound, {name: theirs, command: [./solver.sh, judge]}]
  - name: packings
    problem: pack
    generate: {kind: random, size: 6, holes: 0.1}
    pieces: [{name: T4, worth: 3}, L3:2]
    strategies:
      - plain
      - {name: priced, use: bound, rules: [area, {name: prices, params: {iterations: 5}}]}
      - {name: "=slow, é", command: [./solver.sh, json], format: json, features: [worths], startup: 5s}
  - {name: fits, problem: tile, board: 4x4, pieces: [T4:4], strategies: [bitmask], expect: 1}
  - {name: rings, problem: frame, figures: [["111", "101", "111"], ["1"]], strategies: [plain], expect: 9}
