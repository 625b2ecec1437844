# How the answer is known: knapsack, then tile.
problem: pack
reflect: true
maximize: worth
pieces:
  - {shape: "###", copies: 3, worth: 59}
  - {shape: "####", copies: 3, worth: 50}
  - {shape: "#####/##..#", copies: 1, worth: 78}
  - {shape: "#####/.#...", copies: 3, worth: 67}
  - {shape: "####/###.", copies: 2, worth: 103}
  - {shape: "####/###./#...", copies: 3, worth: 75}
  - {shape: "####/###./.#..", copies: 3, worth: 80}
  - {shape: "####/##../##..", copies: 2, worth: 117}
  - {shape: "####/##../.#..", copies: 2, worth: 64}
  - {shape: "####/#.#.", copies: 1, worth: 94}
  - {shape: "####./#..##", copies: 1, worth: 110}
  - {shape: "####/.#..", copies: 3, worth: 69}
  - {shape: "####/.##./.##.", copies: 3, worth: 83}
  - {shape: "###/#..", copies: 1, worth: 30}
  - {shape: "###/##.", copies: 1, worth: 64}
  - {shape: "###./####/.#..", copies: 3, worth: 91}
  - {shape: "###/###/##.", copies: 3, worth: 88}
  - {shape: "###/##./#..", copies: 1, worth: 73}
  - {shape: "###/##./.#.", copies: 2, worth: 62}
  - {shape: "###/#.#", copies: 2, worth: 56}
  - {shape: "###/.#.", copies: 1, worth: 46}
  - {shape: "###./.###/.#..", copies: 3, worth: 62}
  - {shape: "###./.###/..##", copies: 1, worth: 98}
  - {shape: "###./.##./..##/..#.", copies: 3, worth: 73}
  - {shape: "###./..##", copies: 3, worth: 88}
  - {shape: "###./..##/..##", copies: 2, worth: 55}
  - {shape: "##.#./.####/...#.", copies: 2, worth: 82}
  - {shape: "##/#.", copies: 2, worth: 18}
  - {shape: "##../####/.#..", copies: 1, worth: 94}
  - {shape: "##../####/.##.", copies: 1, worth: 106}
  - {shape: "##../####/.#../.#..", copies: 1, worth: 77}
  - {shape: "##./.##", copies: 2, worth: 78}
  - {shape: "##../.###/.##./.#..", copies: 3, worth: 78}
  - {shape: "##./.##/.#./.#.", copies: 3, worth: 61}
  - {shape: "##./.#./.##/.#.", copies: 3, worth: 84}
  - {shape: ".#../####/..#./..#./..#.", copies: 3, worth: 71}
board: 10x12
