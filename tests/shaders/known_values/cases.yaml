# Small shaders whose results were worked out from the specifications, without the oracle.
cases:
  - {shader: half-butterfly.comp, fill: index, sizes: [8, 32, 64], expect: {words: {values: 280, count: 8}}}
  - {shader: mbcnt-high-bits.comp, fill: index, sizes: [8, 32, 64], expect: {words: {values: 15, count: 8}}}
  - {shader: mirror-through-shared.comp, fill: index, sizes: [8, 32, 64], expect: {words: 107..100}}
  - {shader: next-lane.hlsl, fill: index, expect: {words: [1, 2, 3, 0]}}
  - {shader: selected-neighbour.comp, fill: index, sizes: [8, 32, 64], expect: {words: [1, 3, 5, 7, 9, 11, 13, 15]}}
  - {shader: shuffled-scan.comp, fill: index, sizes: [8, 32, 64], expect: {words: [1, 3, 6, 10, 15, 21, 28, 36]}}
  - {shader: min-of-prefix-and-own.comp, fill: index, sizes: [8, 32, 64], floats: preserved, expect: {words: 0x7f800000}}
  - {shader: repeated-xor.comp, fill: index, reconverge: maximal, expect: {words: [1, 14, 0, 0]}}

  # What a sensible driver gives, though no specification promises all of it.
  - {name: open.repeated-xor, shader: repeated-xor.comp, fill: index, expect: {words: [1, 14, 0, 0]}}
  - name: open.atomic-add-rounding
    shader: atomic-add-rounding.comp
    fill: index
    sizes: [8, 32, 64]
    expect: {words: {values: 0x4b800000, count: 8}}
  - name: open.atomic-min-of-nan
    shader: atomic-min-of-nan.comp
    fill: index
    sizes: [8, 32, 64]
    floats: preserved
    expect: {words: {values: 0x7fc00000, count: 8}}
  - name: open.sums-of-infinity
    shader: sums-of-infinity.comp
    fill: index
    sizes: [8, 32, 64]
    floats: preserved
    expect:
      words: 0
      words[1]: {values: 0x7f800000, count: 7}
      words[16]: 1
