# How the answer is known: tilebench 1.1, CP-SAT, memo.
problem: tile
reflect: true
gaps: true
pieces:
  - {shape: "#####", copies: 1}
  - {shape: "####/#...", copies: 1}
  - {shape: "####/.#..", copies: 1}
  - {shape: "###/##.", copies: 1}
  - {shape: "###/#.#", copies: 1}
  - {shape: "###/#../#..", copies: 1}
  - {shape: "###/.#./.#.", copies: 1}
  - {shape: "###./..##", copies: 1}
  - {shape: "##./.##/.#.", copies: 1}
  - {shape: "##./.##/..#", copies: 1}
  - {shape: "##./.#./.##", copies: 1}
  - {shape: ".#./###/.#.", copies: 1}
board: |
  #........
  ..#......
  ...#...#.
  #.......#
  #.#.#....
  ...#.#...
  .#.......
  ...#.....
  ##.#...#.
