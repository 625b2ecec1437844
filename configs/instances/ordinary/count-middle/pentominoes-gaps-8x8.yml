# Only bounds are known.
problem: count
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
board: 8x8
