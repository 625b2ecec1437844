# tilebench beside general solvers. Install them first with scripts/peers/setup; see docs/peers.md.
name: peers
repeats: 1
limits: {time: 5s, memory: 2GiB}
strategies:
  - auto
  - memo
  - name: cp-sat
    command: [../../scripts/peers/run, cpsat]
    version: [../../scripts/peers/run, cpsat, --version-if-any]
    problems: [pack]
    format: json
    features: [worths]
    startup: 10s
  - name: highs
    command: [../../scripts/peers/run, highs]
    version: [../../scripts/peers/run, highs, --version-if-any]
    problems: [pack]
    format: json
    features: [worths]
    startup: 10s
  - name: scip
    command: [../../scripts/peers/run, scip]
    version: [../../scripts/peers/run, scip, --version-if-any]
    problems: [pack]
    format: json
    features: [worths]
    startup: 10s
  - name: scipy-fft
    command: [../../scripts/peers/run, fft]
    version: [../../scripts/peers/run, fft, --version-if-any]
    problems: [frame]
    format: json
    startup: 10s
instances:
  - {name: pack-judge, problem: pack, file: ../instances/pack-judge.in, expect: ../instances/pack-judge.out}
  - {name: pack-medium, problem: pack, file: ../instances/pack-medium.in, expect: ../instances/pack-medium.out}
  - {name: frame-judge, problem: frame, file: ../instances/frame-judge.in, expect: ../instances/frame-judge.out}
