# How the answer is known: tilebench 1.1, count-frontier.
problem: count
reflect: true
gaps: true
pieces:
  - {shape: "#####", copies: 1}
  - {shape: "####", copies: 1}
  - {shape: "###", copies: 2}
  - {shape: "##", copies: 1}
board: 10x10
