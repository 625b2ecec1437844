# How the answer is known: a loop over pairs.
problem: count
reflect: true
gaps: true
pieces:
  - {shape: ".##/##./.#.", copies: 1}
  - {shape: "####/#...", copies: 1}
  - {shape: "#../##./.##", copies: 1}
board: 20x20
