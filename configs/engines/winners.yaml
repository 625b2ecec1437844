# A family for each engine, named after the engine that wins it, with its rivals beside it. See docs/engines.md.
name: engines-winners
seed: 1
limits: {time: 1s, memory: 2GiB}
instances:
  - name: dlx
    problem: tile
    strategies: [dlx, bitslice, tile-first-fit, tile-learning]
    generate: {kind: queens, size: [40, 60]}
    expect: [1, 1]
  - name: bitslice
    problem: count
    strategies: &count
      [dlx, bitslice, elimination, count-pieces, count-frontier, count-blocks, count-meet,
       count-tensor, count-determinant]
    board: 2x5x6
    pieces: ["pentominoes:1"]
    expect: 2112
  - name: elimination
    problem: count
    strategies: *count
    reflect: true
    generate: {kind: medley, size: [30, 45], outline: rooms, room: 2, smallest: 2, largest: 3, kinds: 3, keep: all}
  - name: count-pieces
    problem: count
    strategies: *count
    reflect: true
    gaps: true
    pieces: ["F5:1", "L5:1", "W5:1"]
    board: 14x14
  - name: count-frontier
    problem: count
    strategies: *count
    generate: {kind: rectangle, height: 10, width: [20, 40], pieces: [I5]}
  - name: count-blocks
    problem: count
    strategies: *count
    generate: {kind: rectangle, height: [15, 18], width: 16, pieces: [L3]}
  - name: count-meet
    problem: count
    strategies: *count
    reflect: true
    pieces: ["tetrominoes:1", "pentominoes:1"]
    board: 4x20
  - name: count-tensor
    problem: count
    strategies: *count
    reflect: true
    pieces: [tetrominoes]
    generate: {kind: rectangle, height: 10, width: [10, 12]}
  - name: count-determinant
    problem: count
    strategies: *count
    generate: {kind: rectangle, size: [24, 60], pieces: [I2]}
  - name: pack-dive
    problem: pack
    strategies: &pack [elimination, pack-dive, pack-matching, pack-bags, pack-sweep, pack-pincer]
    generate: {kind: random, size: [5, 6], holes: 0.1, pieces: [L3, T4]}
  - name: pack-matching
    problem: pack
    strategies: *pack
    generate: {kind: random, size: [60, 150], holes: 0.1, pieces: [I2]}
  - name: pack-bags
    problem: pack
    strategies: *pack
    reflect: true
    maximize: cells
    board: 14x15
    pieces: ["hexominoes:1"]
    expect: 204
  - name: pack-sweep
    problem: pack
    strategies: *pack
    reflect: true
    generate: {kind: random, height: [5, 7], width: 200, holes: 0.05, pieces: [T4, V5]}
  - name: pack-pincer
    problem: pack
    strategies: *pack
    reflect: true
    generate: {kind: random, size: 18, holes: 0.05, pieces: [T4, W5, Z5]}
  - name: stamp-learn
    problem: frame
    strategies: &frame [stamp-learn, stamp-sweep]
    generate: {kind: density, size: [250, 500], density: 0.5}
  - name: stamp-sweep
    problem: frame
    strategies: *frame
    generate: {kind: density, size: 1000, density: [0.005, 0.008]}
  - name: tile-first-fit
    problem: tile
    strategies: &tile
      [dlx, bitslice, tile-first-fit, tile-largest-first, tile-beam, tile-backtracking, tile-half-turn,
       tile-guillotine, tile-bricks, tile-repair, tile-packing, tile-rectangles, tile-learning]
    generate: {kind: random, size: [20, 60], holes: 0.1, pieces: [[I1, L3, T4]]}
  - name: tile-largest-first
    problem: tile
    strategies: *tile
    gaps: true
    board: 14x14
    pieces:
      - {shape: "###/###/###", copies: 1}
      - {shape: ".##./####/####/.##.", copies: 1}
      - {shape: ".###./#####/#####/#####/.###.", copies: 1}
      - {shape: ".####./######/######/######/######/.####.", copies: 1}
      - {shape: "..###../.#####./#######/#######/#######/.#####./..###..", copies: 1}
      - {shape: "..####../.######./########/########/########/########/.######./..####..", copies: 1}
    expect: 0
  - name: tile-rectangles
    problem: tile
    strategies: *tile
    gaps: true
    board: 17x17
    pieces:
      - {shape: "#", copies: 1}
      - {shape: "##/##", copies: 1}
      - {shape: "###/###/###", copies: 1}
      - {shape: "####/####/####/####", copies: 1}
      - {shape: "#####/#####/#####/#####/#####", copies: 1}
      - {shape: "######/######/######/######/######/######", copies: 1}
      - {shape: "#######/#######/#######/#######/#######/#######/#######", copies: 1}
      - {shape: "########/########/########/########/########/########/########/########", copies: 1}
      - {shape: "#########/#########/#########/#########/#########/#########/#########/#########/#########", copies: 1}
    expect: 0
  - name: tile-beam
    problem: tile
    strategies: *tile
    generate: {kind: cut, size: [14, 20], smallest: 6, largest: 9}
  - name: tile-backtracking
    problem: tile
    strategies: *tile
    reflect: true
    generate: {kind: rectangle, height: [9, 11], width: 25, pieces: [Y5]}
  - name: tile-half-turn
    problem: tile
    strategies: *tile
    reflect: true
    pieces: [{shape: "#####/.#..."}]
    generate: {kind: rectangle, height: 24, width: [23, 29]}
  - name: tile-guillotine
    problem: tile
    strategies: *tile
    reflect: true
    generate: {kind: rectangle, height: 500, width: 101, pieces: [Y5]}
  - name: tile-bricks
    problem: tile
    strategies: *tile
    board: 10x10x10
    pieces: [N5]
  - name: tile-repair
    problem: tile
    strategies: *tile
    reflect: true
    generate: {kind: random, size: 100, holes: 0.01, multiple: 3, pieces: [L3], count: 2}
  - name: tile-packing
    problem: tile
    strategies: *tile
    generate: {kind: random, size: 60, holes: 0.02, multiple: 2, pieces: [I2]}
  - name: tile-learning
    problem: tile
    strategies: *tile
    reflect: true
    generate: {kind: medley, size: 36, outline: disc, kinds: 1, smallest: 5, largest: 5, count: 4}
