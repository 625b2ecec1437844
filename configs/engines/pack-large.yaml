# Packing on sides of 20 to 36. Some cases end at the limit, with a packing and a bound.
name: engines-pack-large
limits: {time: 5s, memory: 2GiB}
strategies: [pack-sweep, auto]
instances:
  - {name: pack-large, problem: pack, file: ../instances/pack-large.in, expect: ../instances/pack-large.out}
