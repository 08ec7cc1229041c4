# The kernel family: real algorithms, each a file that the whole-shader oracle judges.
format: 1
cases:
  - name: kernel.butterfly
    shader: shaders/kernels/butterfly.comp
    types: [u8, i16, u32, i64, f16, f32, f64]
    groups: 12
    fill: patterns
  - name: kernel.butterfly-scan
    shader: shaders/kernels/butterfly-scan.comp
    types: [u8, i16, u32, i64, f16, f32, f64]
    groups: 12
    fill: patterns
  - name: kernel.shuffle-scan
    shader: shaders/kernels/shuffle-scan.comp
    types: [u8, i16, u32, i64, f16, f32, f64]
    groups: 12
    fill: patterns
  - name: kernel.workgroup-scan
    shader: shaders/kernels/workgroup-scan.comp
    types: [u8, i16, u32, i64, f16, f32, f64]
    groups: 12
    fill: patterns
  - name: kernel.segmented-scan
    shader: shaders/kernels/segmented-scan.comp
    types: [i8, u16, i32, u32, u64, f16, f32, f64]
    groups: 12
    fill: patterns
  - name: kernel.compaction
    shader: shaders/kernels/compaction.comp
    types: [i8, u16, i32, u32, u64, f16, f32, f64]
    groups: 12
    fill: patterns
    buffers: {count: 0}
  - name: kernel.radix-rank
    shader: shaders/kernels/radix-rank.comp
    types: [u8, u16, u32, i32, u64]
    groups: 12
    fill: patterns
  - name: kernel.histogram
    shader: shaders/kernels/histogram.comp
    types: [u8, u16, u32, i32, u64]
    groups: 12
    fill: patterns
    buffers: {bins: {fill: zero}}
  - name: kernel.softmax
    shader: shaders/kernels/softmax.comp
    types: [f16, f32]
    groups: 12
    fill: patterns
    buffers: {source: {count: 6144, fill: random}, target: {count: 6144}}
  - name: kernel.transpose
    shader: shaders/kernels/transpose.comp
    types: [u8, i16, u32, i64, f16, f32, f64]
    groups: 12
    fill: patterns
    sizes: [4, 8, 16, 32, 64, 128]
    buffers: {source: {count: 6144}, target: {count: 6144}}
  - name: kernel.bitonic-sort
    shader: shaders/kernels/bitonic-sort.comp
    types: [i8, u16, i32, u32, u64, f16, f32, f64]
    groups: 12
    fill: patterns
  - name: kernel.argmax
    shader: shaders/kernels/argmax.comp
    types: [i8, u16, i32, u32, u64, f16, f32, f64]
    groups: 12
    fill: patterns
  - name: kernel.shared-exchange
    shader: shaders/kernels/shared-exchange.comp
    types: [u8, i16, u32, i64, f16, f32, f64]
    groups: 12
    fill: patterns
  - name: kernel.buffer-exchange
    shader: shaders/kernels/buffer-exchange.comp
    types: [u8, i16, u32, i64, f16, f32, f64]
    groups: 12
    fill: patterns
