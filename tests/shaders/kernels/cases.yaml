cases:
  - shader: compact.comp
    groups: 4
    buffers: {values: 0..255, count: 0}
    expect: {count: 86}

  - shader: retry.comp
    buffers: {product: 1}
    expect: {product: 3793632897} # 3^32, modulo 2^32

  - shader: bindings.comp
    includes: lib
    defines: {TIMES: 100}
    groups: [1, 2, 2]
    constants: {3: 2, NEGATE: true}
    push: {offset: 7000, scale: 0.25}
    buffers:
      2.1: 1..8
      terms[0]: 3
      5[1]: {range: [20, 20]}
      sums: {fill: zero, count: 10}
    expect: {scaled: 2.5, sums: [-7321..-7328, 0, 0]}

  - shader: addresses.comp
    push: {destination: sums}
    buffers: {source: [1, 10, 100, 1000], sums: {count: 4}}
    expect: {sums: [1, 11, 111, 1111]}

  - {shader: widths.comp, groups: 2}
  - {shader: softmax.comp, groups: 2}
  - {name: softmax-optimized, shader: softmax.comp, groups: 2, opt: on}
  - {shader: double.spvasm, buffers: {0: 21}, expect: {0: 42}}

  - shader: inline.comp
    source: |
      #version 450
      #extension GL_KHR_shader_subgroup_arithmetic : require
      layout(local_size_x = 5, local_size_y = 3) in;
      layout(binding = 0) buffer Bytes { uint word[]; };
      void main() { word[gl_LocalInvocationIndex] = subgroupExclusiveAdd(word[gl_LocalInvocationIndex]); }
    buffers: {word: {type: u8, range: [0, 3], count: 60}}
