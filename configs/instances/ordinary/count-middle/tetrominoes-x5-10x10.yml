# Only bounds are known.
problem: count
reflect: true
pieces:
  - {shape: "####", copies: 4}
  - {shape: "###/#..", copies: 6}
  - {shape: "###/.#.", copies: 6}
  - {shape: "##/##", copies: 6}
  - {shape: "##./.##", copies: 3}
board: 10x10
