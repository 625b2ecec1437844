# Exact covers in Knuth's DLX format, with secondary items, colours and ranges. See docs/covers.md.
name: covers
limits: {time: 2s}
strategies: [plain, bitmask, bound, memo, dlx, auto]
instances:
  - name: count
    problem: count
    file: "covers/*.dlx"
    # cubic-graphs-6, langford-6, langford-7, latin-4, matchings-8, petersen-colourings, queens-8
    expect: [70, 0, 52, 576, 764, 120, 92]
  - {name: tile, problem: tile, file: "covers/langford-*.dlx", expect: [0, 1]}
