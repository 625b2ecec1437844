# Families of exact covers, from milliseconds to seconds. See docs/covers.md.
# The counts are from the On-Line Encyclopedia of Integer Sequences, https://oeis.org.
name: cover-families
limits: {time: 20s}
strategies: [dlx, auto]
instances:
  - name: queens          # A000170
    problem: count
    generate: {kind: queens, size: {from: 8, to: 14}}
    expect: [92, 352, 724, 2680, 14200, 73712, 365596]
  - name: langford        # twice A014552, which counts a sequence and its reversal once
    problem: count
    generate: {kind: langford, size: {from: 7, to: 12}}
    expect: [52, 300, 0, 0, 35584, 216288]
  - name: skolem          # twice A059106, likewise
    problem: count
    generate: {kind: langford, size: {from: 8, to: 12}, offset: 0}
    expect: [504, 2656, 0, 0, 455936]
  - name: many-queens
    problem: tile
    generate: {kind: queens, size: [20, 40, 60]}
    expect: [1, 1, 1]
  - name: planted         # each has the solution that was planted
    problem: tile
    generate: {kind: random-cover, items: [60, 70], options: 600, length: 5, planted: 1, count: 3}
    expect: [1, 1, 1, 1, 1, 1]
  - name: random          # from no solutions to many; the strategies check each other
    problem: count
    generate: {kind: random-cover, items: 60, options: {from: 100, to: 400, step: 100}, length: 4, count: 2}
