# How the answer is known: knapsack, then tile.
problem: pack
reflect: true
maximize: worth
pieces:
  - {shape: "###", copies: 3, worth: 46}
  - {shape: "####", copies: 3, worth: 41}
  - {shape: "####/#...", copies: 1, worth: 52}
  - {shape: "####/###.", copies: 2, worth: 69}
  - {shape: "####/###./..#.", copies: 3, worth: 95}
  - {shape: "####/.#..", copies: 1, worth: 40}
  - {shape: "###/#..", copies: 2, worth: 42}
  - {shape: "###/##.", copies: 3, worth: 56}
  - {shape: "###/###/##.", copies: 2, worth: 115}
  - {shape: "###/###/.#.", copies: 2, worth: 70}
  - {shape: "###/#.#/#..", copies: 2, worth: 47}
  - {shape: "###/#../#..", copies: 2, worth: 56}
  - {shape: "###/.#.", copies: 1, worth: 79}
  - {shape: "###./.###/.##.", copies: 1, worth: 119}
  - {shape: "###./..##", copies: 2, worth: 72}
  - {shape: "##/#.", copies: 3, worth: 21}
  - {shape: "##../####/..#.", copies: 2, worth: 96}
  - {shape: "##./###/.#.", copies: 1, worth: 96}
  - {shape: "##./###/.##", copies: 1, worth: 85}
  - {shape: "##./###/..#", copies: 2, worth: 47}
  - {shape: "##./.##", copies: 3, worth: 54}
  - {shape: "##./.##/.#.", copies: 1, worth: 37}
  - {shape: ".#.#./#####/.#...", copies: 3, worth: 99}
  - {shape: ".#../####/..#./..#.", copies: 2, worth: 96}
board: 8x10
