# Classic puzzles on each lattice, with published counts. See docs/lattices.md.
# "Puzzler" is David Goodger's Polyform Puzzler.
name: lattices
limits: {time: 60s}
strategies: [auto]
instances:
  # Puzzler
  - {name: soma, problem: count, board: 3x3x3, pieces: [soma], distinct: true, expect: 240}
  - {name: pentominoes-3x4x5, problem: count, board: 3x4x5, pieces: [pentominoes:1], distinct: true, expect: 3940}
  - {name: pentominoes-2x5x6, problem: count, board: 2x5x6, pieces: [pentominoes:1], distinct: true, expect: 264}
  - name: hexiamonds-4x9
    problem: count
    lattice: triangle
    board: 4x9
    pieces: [hexiamonds:1]
    reflect: true
    distinct: true
    expect: 74
  - name: trihexes-and-tetrahexes
    problem: count
    lattice: hex
    board: |
      #  . . . .
        . . . . .
       . . . . . .
      . . . . . . .
       . . . . . .
        . . . . .
         . . . .
    pieces: [trihexes:1, tetrahexes:1]
    reflect: true
    distinct: true
    expect: 12290

  # The puzzle's well-known count
  - {name: bedlam, problem: count, board: 4x4x4, pieces: [bedlam], distinct: true, expect: 19186}
  # Herbert Kociemba's 1264, each in 48 positions
  - {name: 25-Y, problem: count, board: 5x5x5, pieces: [Y5], expect: 60672}

  # As BurrTools counts them
  - name: conway
    problem: count
    board: 5x5x5
    pieces: ["####/####:13", "##/##//##/##:1", O4:1, I3:3]
    distinct: true
    expect: 572
  - name: pyramid
    problem: count
    lattice: sphere
    board:
      - "####.####/###.#.###/##.#.#.##/#.#.#.#.#/.#.#.#.#./#.#.#.#.#/##.#.#.##/###.#.###/####.####"
      - "#########/####.####/###.#.###/##.#.#.##/#.#.#.#.#/##.#.#.##/###.#.###/####.####/#########"
      - "#########/#########/####.####/###.#.###/##.#.#.##/###.#.###/####.####/#########/#########"
      - "#########/#########/#########/####.####/###.#.###/####.####/#########/#########/#########"
      - "#########/#########/#########/#########/####.####/#########/#########/#########/#########"
    pieces: [L3:1, I4:1, L4:1, O4:1, L5:1, N5:1, P5:1, U5:1, V5:1, W5:1, X5:1, Y5:1]
    distinct: true
    expect: 306

  # OEIS A028454
  - {name: dominoes-6x4x4, problem: count, board: 6x4x4, pieces: [I2], expect: 932814464901633}
  # OEIS A253678
  - {name: torus-14x8, problem: count, board: 14x8, wrap: [rows, columns], pieces: [I2], expect: 442299574618756}
  # OEIS A008793: the plane partitions in a 7x7x7 box
  - name: lozenges-7
    problem: count
    lattice: triangle
    board: |
      ######^v^v^v^v^v^v^v^
           ^v^v^v^v^v^v^v^v^
          ^v^v^v^v^v^v^v^v^v^
         ^v^v^v^v^v^v^v^v^v^v^
        ^v^v^v^v^v^v^v^v^v^v^v^
       ^v^v^v^v^v^v^v^v^v^v^v^v^
      ^v^v^v^v^v^v^v^v^v^v^v^v^v^
      v^v^v^v^v^v^v^v^v^v^v^v^v^v
       v^v^v^v^v^v^v^v^v^v^v^v^v
        v^v^v^v^v^v^v^v^v^v^v^v
         v^v^v^v^v^v^v^v^v^v^v
          v^v^v^v^v^v^v^v^v^v
           v^v^v^v^v^v^v^v^v
            v^v^v^v^v^v^v^v
    pieces: [diamonds]
    expect: 39405996318420160
