# Packing on sides of 10 to 18, with up to a tenth of the cells blocked.
name: engines-pack-medium
repeats: 3
limits: {time: 5s, memory: 2GiB}
strategies: [pack-sweep, pack-pincer, auto]
instances:
  - {name: pack-medium, problem: pack, file: ../instances/pack-medium.in, expect: ../instances/pack-medium.out}
