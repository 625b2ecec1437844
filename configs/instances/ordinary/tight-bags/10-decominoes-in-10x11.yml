# Only bounds are known.
problem: tile
reflect: true
gaps: true
pieces:
  - {shape: "####/###./###.", copies: 1}
  - {shape: "####/###./.###", copies: 1}
  - {shape: "####../.#####/.....#", copies: 1}
  - {shape: "###./####/.##./.#..", copies: 1}
  - {shape: "###../.####/..#../..#../..#..", copies: 1}
  - {shape: "###./.##./..#./.###/.#..", copies: 1}
  - {shape: "##.../#####/.##../.#...", copies: 1}
  - {shape: "##.../.####/..##./...##", copies: 1}
  - {shape: ".##.../######/..##..", copies: 1}
  - {shape: ".#.../#####/.###./..#..", copies: 1}
board: 10x11
