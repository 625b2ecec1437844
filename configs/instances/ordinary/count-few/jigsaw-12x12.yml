# How the answer is known: tilebench 1.1, dlx, memo, count-frontier.
problem: count
reflect: true
pieces:
  - {shape: "#########/####...../#........", copies: 1}
  - {shape: "########/##.###..", copies: 1}
  - {shape: "#######./....####/.....##.", copies: 1}
  - {shape: "#####/####./#####", copies: 1}
  - {shape: "#####.../..####../....####", copies: 1}
  - {shape: "####../######/###...", copies: 1}
  - {shape: "####./#####/####./..#..", copies: 1}
  - {shape: "####/####/###./.#../.#..", copies: 1}
  - {shape: "###./####/####/.#.#", copies: 1}
  - {shape: "###.../####../.####./....##", copies: 1}
  - {shape: ".##./.##./.##./####/.#..", copies: 1}
board: 12x12
