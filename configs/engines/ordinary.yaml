# Ordinary instances of 18 kinds, which were written without regard to any engine. A family has one problem, so a kind
# that mixes problems has a family for each. Each instance's file says how its answer is known.
name: engines-ordinary
limits: {time: 3s, memory: 1GiB}
strategies: [auto]
instances:
  # Many kinds of piece, each with a worth and a few copies.
  - name: inventory
    problem: pack
    file: "../instances/ordinary/inventory/*.yml"
    expect:
      - 695 # 6x8-14kinds
      - 1172 # 8x10-24kinds
      - 1858 # 10x12-36kinds
      - 3238 # 14x16-60kinds
  # Rectangles with worths and caps.
  - name: knapsack2d
    problem: pack
    file: "../instances/ordinary/knapsack2d/*.yml"
    expect:
      - 250 # 10x10-10kinds
      - 734 # 15x20-10kinds
      - 1027..1060 # 20x20-15kinds
      - 2288 # 30x30-10kinds
  # One rectangle, as often as it fits.
  - name: pallet
    problem: pack
    file: "../instances/ordinary/pallet/*.yml"
    expect:
      - 34 # 22x32-by-4x5
      - 53 # 26x43-by-3x7
      - 41 # 44x57-by-5x12
      - 56 # 52x86-by-7x11
  # Pieces of 10 to 28 cells.
  - name: big-pieces
    problem: pack
    file: "../instances/ordinary/big-pieces/*.yml"
    expect:
      - 22 # 16x16-1x10cells
      - 24 # 18x18-3x12cells
      - 17 # 20x20-1x16cells
      - 14 # 26x26-1x28cells
  # Unequal squares; the perfect dissections are by Moroń (1925) and Duijvestijn (1978).
  - name: squares
    problem: tile
    file: "../instances/ordinary/squares/*.yml"
    expect:
      - 0 # 1to12-in-26x26
      - 1 # 1to15-in-23x55
      - 1 # 1to17-in-39x46
      - 1 # duijvestijn-112
      - 1 # moron-47x65
  # Discs with a planted tiling.
  - name: irregular-yes
    problem: tile
    file: "../instances/ordinary/irregular-yes/*.yml"
    expect:
      - 1 # disc40-T4
      - 1 # disc60-Y5
      - 1 # disc80-I3
      - 1 # disc120-L4
  # Large boards with a few holes.
  - name: holes-tile
    problem: tile
    file: "../instances/ordinary/holes-tile/*.yml"
    expect:
      - 0 # 50-Y5-2pc
      - 1 # 60-L3
      - 0 # 70-L4-8pc
      - 1 # 100-L3-7pc
      - 1 # 100-P5+L5+Y5
  # Boards that fail for a local reason.
  - name: local-no
    problem: tile
    file: "../instances/ordinary/local-no/*.yml"
    expect:
      - 0 # L3-stub-30
      - 0 # L3-stub-100
      - 0 # L4+T4-closet-100
      - 0 # bag-cross-16
      - 0 # two-halls-P5+U5
  # Bags that barely fit, with gaps.
  - name: tight-bags
    problem: tile
    file: "../instances/ordinary/tight-bags/*.yml"
    expect:
      - 0..1 # 10-decominoes-in-10x11
      - 1 # O4+3x3-in-21x21
      - 1 # X5+O4-in-13x13
      - 1 # pentominoes-in-9x9-holes
  # Ranges of copies.
  - name: ranges
    problem: tile
    file: "../instances/ordinary/ranges/*.yml"
    expect:
      - 1 # L3+I3+X5-50x50
      - 1 # T4-and-few-I1-30x30
      - 1 # hexominoes-0to1-12x12
      - 1 # tetrominoes-18to22-20x20
  # Pieces that are not connected.
  - name: disconnected-tile
    problem: tile
    file: "../instances/ordinary/disconnected-tile/*.yml"
    expect:
      - 1 # gapped-L-24x24
      - 1 # gapped-bar-40x40
  - name: disconnected-count
    problem: count
    file: "../instances/ordinary/disconnected-count/*.yml"
    expect:
      - ../instances/ordinary/disconnected-count/gapped-pair-32x32.out
      - 2849759680 # knight-8x8
  - name: disconnected-pack
    problem: pack
    file: "../instances/ordinary/disconnected-pack/*.yml"
    expect:
      - 62 # gapped-bar-14x15
  # Pieces that may not turn.
  - name: no-rotation-tile
    problem: tile
    file: "../instances/ordinary/no-rotation-tile/*.yml"
    expect:
      - 1 # 8kinds-40x40
  - name: no-rotation-pack
    problem: pack
    file: "../instances/ordinary/no-rotation-pack/*.yml"
    expect:
      - 504 # 3kinds-24x24
      - 503 # O4-50x50-holes
  - name: no-rotation-count
    problem: count
    file: "../instances/ordinary/no-rotation-count/*.yml"
    expect:
      - 380354154974693023261973528475645641 # 5kinds-30x30
  # Limited pieces, gaps and distinct counts on boards of middling size.
  - name: count-middle
    problem: count
    file: "../instances/ordinary/count-middle/*.yml"
    expect:
      - 7600735976 # 3-pentominoes-in-20x20
      - 15046987768 # battleships-10x10
      - "?" # dominoes-distinct-24x24
      - "?" # pentominoes-gaps-8x8
      - "?" # tetrominoes-x5-10x10
  # Strips of 500 to 4,000 columns.
  - name: long-thin-pack
    problem: pack
    file: "../instances/ordinary/long-thin-pack/*.yml"
    expect:
      - 14164..14229 # 3kinds-6x2000-holes
      - 2772 # L4-3x4000-holes
      - 3232..3233 # caps-4x500
  - name: long-thin-tile
    problem: tile
    file: "../instances/ordinary/long-thin-tile/*.yml"
    expect:
      - 1 # Y5+U5-6x3000
  - name: long-thin-count
    problem: count
    file: "../instances/ordinary/long-thin-count/*.yml"
    expect:
      - ../instances/ordinary/long-thin-count/I2+L3-3x4000.out
  # Mazes.
  - name: maze-count
    problem: count
    file: "../instances/ordinary/maze-count/*.yml"
    expect:
      - ../instances/ordinary/maze-count/I1+I2-w1-20.out
      - ../instances/ordinary/maze-count/I2+L3-w2-10.out
      - ../instances/ordinary/maze-count/I2+L3-w2-20.out
      - ../instances/ordinary/maze-count/I3+L3-w3-8.out
  # Mazes.
  - name: maze-pack
    problem: pack
    file: "../instances/ordinary/maze-pack/*.yml"
    expect:
      - 2124 # L3-w1-60
      - 287 # S4-w3-12
      - 541 # T4-w2-20
  - name: maze-tile
    problem: tile
    file: "../instances/ordinary/maze-tile/*.yml"
    expect:
      - 0 # L4+T4-w2-25
  # Wide boards with few tilings.
  - name: count-few
    problem: count
    file: "../instances/ordinary/count-few/*.yml"
    expect:
      - "?" # F5+W5-40x40
      - "?" # T4-60x60
      - 532224000 # Y5-disc50
      - 8 # jigsaw-12x12
  # Boards of which 20% to 35% is holes.
  - name: hole-ridden-pack
    problem: pack
    file: "../instances/ordinary/hole-ridden-pack/*.yml"
    expect:
      - 3271..3274 # 3kinds-50-25pc
      - 2233..2237 # L3-100-30pc
      - 665..670 # T4-60-20pc
  - name: hole-ridden-count
    problem: count
    file: "../instances/ordinary/hole-ridden-count/*.yml"
    expect:
      - ../instances/ordinary/hole-ridden-count/I1+I2-50-35pc.out
