# How the answer is known: tilebench 1.1, dlx, memo.
problem: tile
reflect: true
pieces:
  - {shape: "######", copies: 0..1}
  - {shape: "#####/#....", copies: 0..1}
  - {shape: "#####/.#...", copies: 0..1}
  - {shape: "#####/..#..", copies: 0..1}
  - {shape: "####/##..", copies: 0..1}
  - {shape: "####/#.#.", copies: 0..1}
  - {shape: "####/#..#", copies: 0..1}
  - {shape: "####/#.../#...", copies: 0..1}
  - {shape: "####/.##.", copies: 0..1}
  - {shape: "####/.#../.#..", copies: 0..1}
  - {shape: "####./...##", copies: 0..1}
  - {shape: "###/###", copies: 0..1}
  - {shape: "###/##./#..", copies: 0..1}
  - {shape: "###/##./.#.", copies: 0..1}
  - {shape: "###./#.##", copies: 0..1}
  - {shape: "###/#.#/#..", copies: 0..1}
  - {shape: "###./.###", copies: 0..1}
  - {shape: "###/.#./##.", copies: 0..1}
  - {shape: "###/.#./.#./.#.", copies: 0..1}
  - {shape: "###../..###", copies: 0..1}
  - {shape: "###./..##/..#.", copies: 0..1}
  - {shape: "###./..##/...#", copies: 0..1}
  - {shape: "###./..#./..##", copies: 0..1}
  - {shape: "##./###/.#.", copies: 0..1}
  - {shape: "##./###/..#", copies: 0..1}
  - {shape: "##../.###/.#..", copies: 0..1}
  - {shape: "##../.###/..#.", copies: 0..1}
  - {shape: "##../.###/...#", copies: 0..1}
  - {shape: "##./.##/##.", copies: 0..1}
  - {shape: "##./.##/.#./.#.", copies: 0..1}
  - {shape: "##../.##./..##", copies: 0..1}
  - {shape: "##./.#./.##/.#.", copies: 0..1}
  - {shape: "##./.#./.#./.##", copies: 0..1}
  - {shape: ".#../####/.#..", copies: 0..1}
  - {shape: ".#../####/..#.", copies: 0..1}
board: |
  ............
  .......#....
  .#.....#....
  ............
  ............
  #.......#...
  ............
  ...#......#.
  ......#..#..
  .........#..
  ..#.........
  ...........#
