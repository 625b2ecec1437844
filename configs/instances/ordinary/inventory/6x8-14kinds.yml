# How the answer is known: tilebench 1.1, memo, pack-sweep, pack-pincer.
problem: pack
reflect: true
maximize: worth
pieces:
  - {shape: "#####", copies: 1, worth: 72}
  - {shape: "####/###./..#.", copies: 2, worth: 102}
  - {shape: "####/##../.#..", copies: 2, worth: 70}
  - {shape: "####./...##", copies: 1, worth: 45}
  - {shape: "###/###/##.", copies: 3, worth: 112}
  - {shape: "###/.#.", copies: 3, worth: 34}
  - {shape: "###./.###", copies: 3, worth: 62}
  - {shape: "###./..##", copies: 1, worth: 84}
  - {shape: "##/#.", copies: 2, worth: 45}
  - {shape: "##./.##", copies: 1, worth: 71}
  - {shape: "##../.##./..#./..##", copies: 1, worth: 97}
  - {shape: ".##./####/.#..", copies: 3, worth: 79}
  - {shape: ".#../####/..#.", copies: 2, worth: 86}
  - {shape: ".#./###/.#.", copies: 3, worth: 39}
board: 6x8
