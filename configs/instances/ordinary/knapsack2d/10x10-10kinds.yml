# How the answer is known: tilebench 1.1, CP-SAT with NoOverlap2D, CP-SAT, memo, pack-pincer.
problem: pack
reflect: true
maximize: worth
pieces:
  - {shape: "#######/#######/#######/#######", copies: 1, worth: 82}
  - {shape: "####/####/####", copies: 2, worth: 22}
  - {shape: "#####/#####/#####", copies: 3, worth: 16}
  - {shape: "#######/#######/#######/#######/#######", copies: 3, worth: 77}
  - {shape: "###/###/###", copies: 1, worth: 21}
  - {shape: "######/######/######/######/######/######", copies: 1, worth: 103}
  - {shape: "#######/#######/#######/#######/#######/#######", copies: 2, worth: 47}
  - {shape: "######/######", copies: 1, worth: 21}
  - {shape: "##/##", copies: 1, worth: 6}
  - {shape: "######/######/######", copies: 2, worth: 33}
board: 10x10
