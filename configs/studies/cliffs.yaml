# Is `auto` ever far behind another strategy? Random kinds of instance on every lattice; another `seed` gives new ones.
#
#   tilebench run configs/studies/cliffs.yaml -j 1
#   tilebench report results/cliffs --by problem --time-shift 0.0025
#
# With that shift, a ratio of up to 5 in the table `worst` means within 5 times the best other strategy plus 10 ms.
# The peers need `apt-get install cadical` and `scripts/peers/setup cpsat`.
name: cliffs
seed: 1
limits: {time: 500ms, memory: 1GiB}

# The strategies of each problem. Add a new one here.
x-count: &count
  problem: count
  reflect: true
  strategies:
    - auto
    - memo
    - dlx
    - bitslice
    - elimination
    - count-pieces
    - count-frontier
    - count-blocks
    - count-meet
    - count-tensor
    - count-determinant
x-tile: &tile
  problem: tile
  reflect: true
  strategies:
    - auto
    - memo
    - dlx
    - bitslice
    - elimination
    - tile-first-fit
    - tile-largest-first
    - tile-beam
    - tile-backtracking
    - tile-half-turn
    - tile-guillotine
    - tile-bricks
    - tile-repair
    - tile-packing
    - tile-rectangles
    - tile-learning
    - {name: cadical, command: [cadical, "--seed={seed}", "{input}"], format: cnf,
       version: [sh, -c, "echo CaDiCaL $(cadical --version)"]}
x-pack: &pack
  problem: pack
  reflect: true
  strategies:
    - auto
    - memo
    - elimination
    - pack-dive
    - pack-matching
    - pack-bags
    - pack-sweep
    - pack-pincer
    - name: cp-sat
      command: [../../scripts/peers/run, cpsat]
      version: [../../scripts/peers/run, cpsat, --version-if-any]
      format: json
      features: [worths]
      startup: 10s

instances:
  - name: count-square-outlines
    <<: *count
    generate: {kind: medley, size: 24, outline: [disc, ring, blob, rooms], breadth: 4, smallest: 3, largest: 4}
  - name: count-square-maze
    <<: *count
    generate: {kind: medley, size: 30, outline: rooms, room: [2, 3], smallest: 2, largest: 3, kinds: 3, keep: all}
  - name: count-square-holes
    <<: *count
    generate: {kind: medley, size: 20, holes: [0.2, 0.35], smallest: 1, largest: 3, keep: all}
  - name: count-square-supplies
    <<: *count
    generate: {kind: medley, size: 9, outline: disc, kinds: 5, copies: [bag, ranges], optional: [0, 0.2]}
  - name: count-square-distinct
    <<: *count
    distinct: true
    generate: {kind: medley, size: 12, outline: [disc, ring], smallest: 2, largest: 3, kinds: 3, keep: all}
  - name: count-square-large
    <<: *count
    generate: {kind: medley, size: 36, outline: disc, smallest: 7, largest: 10, kinds: [1, 4]}
  - name: count-square-scattered
    <<: *count
    generate: {kind: medley, size: 9, scatter: 0.4, smallest: 3, largest: 4, count: 2}
  - name: count-square-band
    <<: *count
    wrap: columns
    generate: {kind: medley, height: 4, width: [30, 200], smallest: 3, largest: 4, kinds: 3}
  - name: count-cube
    <<: *count
    lattice: cube
    generate: {kind: medley, size: 11, layers: 2, outline: [ring, blob, rooms], room: 3, breadth: 2, smallest: 4}
  - name: count-cube-bag
    <<: *count
    lattice: cube
    generate: {kind: medley, size: 4, layers: [2, 3], kinds: 8, smallest: 4, copies: bag}
  - name: count-hex
    <<: *count
    lattice: hex
    generate: {kind: medley, size: 17, outline: [disc, ring, blob, rooms], smallest: 4}
  - name: count-hex-gaps
    <<: *count
    lattice: hex
    gaps: true
    generate: {kind: medley, size: 10, outline: [disc, ring], breadth: 2, copies: bag, keep: all}
  - name: count-hex-torus
    <<: *count
    lattice: hex
    wrap: [rows, columns]
    generate: {kind: medley, size: 7, holes: [0, 0.2]}
  - name: count-triangle
    <<: *count
    lattice: triangle
    generate: {kind: medley, size: 16, outline: [disc, ring, blob, rooms], kinds: 3}
  - name: count-triangle-strip
    <<: *count
    lattice: triangle
    generate: {kind: medley, height: 3, width: 300, kinds: 3, optional: [0, 0.1]}
  - name: count-sphere
    <<: *count
    lattice: sphere
    generate: {kind: medley, size: 15, layers: 2, outline: [disc, ring, rooms], room: 3, kinds: 3, largest: 4}
  - name: count-sphere-bag
    <<: *count
    lattice: sphere
    generate: {kind: medley, size: 5, layers: 3, kinds: 6, largest: 4, copies: [bag, ranges]}

  - name: tile-square-outlines
    <<: *tile
    generate: {kind: medley, size: 48, outline: [disc, ring, blob, rooms], breadth: 6, room: 8, smallest: 4,
      flaws: [0, 1]}
  - name: tile-square-halls
    <<: *tile
    generate: {kind: medley, height: 20, width: 41, outline: rooms, room: 20, breadth: 2, kinds: 3,
      largest: 4, keep: all, count: 2}
  - name: tile-square-holes
    <<: *tile
    generate: {kind: medley, size: 60, holes: [0.02, 0.05, 0.1], kinds: 3, largest: 4, keep: all}
  - name: tile-square-supplies
    <<: *tile
    generate: {kind: medley, size: 20, outline: blob, kinds: 6, copies: [bag, ranges], optional: [0, 0.1]}
  - name: tile-square-large
    <<: *tile
    generate: {kind: medley, size: 50, outline: disc, smallest: 8, largest: 14, kinds: [1, 5]}
  - name: tile-square-gaps
    <<: *tile
    gaps: true
    generate: {kind: medley, size: 16, kinds: 12, smallest: 5, largest: 7, copies: bag, keep: all, count: 2}
  - name: tile-square-scattered
    <<: *tile
    generate: {kind: medley, size: 24, scatter: 0.4, smallest: 4, count: 2}
  - name: tile-square-strip
    <<: *tile
    generate: {kind: medley, height: 5, width: 1000, smallest: 4, flaws: [0, 1]}
  - name: tile-square-torus
    <<: *tile
    wrap: [rows, columns]
    generate: {kind: medley, size: 24, kinds: 1, smallest: 5, keep: [planted, all], optional: 0.05}
  - name: tile-cube
    <<: *tile
    lattice: cube
    generate: {kind: medley, size: 14, layers: 3, outline: [disc, ring, rooms], room: 4, kinds: 1, smallest: 5}
  - name: tile-cube-bag
    <<: *tile
    lattice: cube
    generate: {kind: medley, size: 5, kinds: 12, smallest: 5, largest: 7, copies: [bag, ranges]}
  - name: tile-hex
    <<: *tile
    lattice: hex
    generate: {kind: medley, size: 36, outline: [disc, ring, blob, rooms], breadth: 6, smallest: 4}
  - name: tile-triangle
    <<: *tile
    lattice: triangle
    generate: {kind: medley, size: 32, outline: [disc, ring, blob, rooms], breadth: 6, smallest: 5, largest: 7}
  - name: tile-triangle-flawed
    <<: *tile
    lattice: triangle
    generate: {kind: medley, size: 30, outline: disc, kinds: 3, flaws: 1, count: 2}
  - name: tile-hex-flawed
    <<: *tile
    lattice: hex
    generate: {kind: medley, size: 40, outline: blob, kinds: 3, largest: 4, flaws: 1, count: 2}
  - name: tile-sphere
    <<: *tile
    lattice: sphere
    generate: {kind: medley, size: 20, layers: 3, outline: [disc, ring, rooms], room: 4, smallest: 4}
  - name: tile-sphere-band
    <<: *tile
    lattice: sphere
    wrap: columns
    generate: {kind: medley, height: 3, width: 200, layers: 3, largest: 4, flaws: [0, 1]}

  - name: pack-square-outlines
    <<: *pack
    generate: {kind: medley, size: 20, outline: [disc, ring, blob, rooms], kinds: 1, smallest: 4, keep: all}
  - name: pack-square-maze
    <<: *pack
    generate: {kind: medley, size: 40, outline: rooms, room: [2, 3], smallest: 4, keep: all, worth: 9}
  - name: pack-square-holes
    <<: *pack
    generate: {kind: medley, size: 28, holes: [0.25, 0.4], keep: all, worth: 9}
  - name: pack-square-inventory
    <<: *pack
    generate: {kind: medley, size: [7, 10], kinds: 14, largest: 7, copies: bag, keep: all, worth: 20}
  - name: pack-square-large
    <<: *pack
    generate: {kind: medley, size: 18, outline: disc, smallest: 10, largest: 16, kinds: [1, 3], keep: all}
  - name: pack-square-scattered
    <<: *pack
    generate: {kind: medley, size: 13, scatter: 0.4, kinds: 1, smallest: 4, keep: all, count: 2}
  - name: pack-square-band
    <<: *pack
    wrap: columns
    generate: {kind: medley, height: 4, width: [30, 200], holes: 0.1, smallest: 4, keep: all, worth: 9}
  - name: pack-cube
    <<: *pack
    lattice: cube
    generate: {kind: medley, size: 11, layers: 2, outline: [disc, ring, rooms], room: 2, breadth: 2,
      holes: 0.2, kinds: 1, smallest: 5, keep: all}
  - name: pack-cube-inventory
    <<: *pack
    lattice: cube
    generate: {kind: medley, size: 3, layers: [3, 4], kinds: 8, copies: bag, keep: all, worth: 20}
  - name: pack-hex
    <<: *pack
    lattice: hex
    generate: {kind: medley, size: 21, outline: [disc, ring, blob, rooms], room: 3, holes: 0.1, kinds: 1,
      smallest: 5, keep: all}
  - name: pack-hex-torus
    <<: *pack
    lattice: hex
    wrap: [rows, columns]
    generate: {kind: medley, size: 8, holes: [0.1, 0.3], smallest: 4, keep: all, worth: 9}
  - name: pack-triangle
    <<: *pack
    lattice: triangle
    generate: {kind: medley, size: 15, outline: [disc, ring, blob, rooms], room: 3, holes: 0.1, smallest: 5,
      largest: 7, keep: all, worth: 9}
  - name: pack-triangle-pairs
    <<: *pack
    lattice: triangle
    generate: {kind: medley, size: 40, holes: 0.15, kinds: 1, smallest: 2, largest: 2, keep: all}
  - name: pack-sphere
    <<: *pack
    lattice: sphere
    generate: {kind: medley, size: 15, layers: 2, outline: [disc, ring, rooms], room: 3, holes: 0.1,
      kinds: 1, smallest: 4, largest: 4, keep: all}
