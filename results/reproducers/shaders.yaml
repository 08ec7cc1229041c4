# Faults that need a whole shader. The records in ../bugs say what each breaks, and where.
format: 1
cases:
  - name: pinned.half-from-the-last-lane
    shader: half.comp
    source: |
      #version 450
      #extension GL_KHR_shader_subgroup_arithmetic : require
      #extension GL_KHR_shader_subgroup_shuffle : require
      #extension GL_EXT_shader_subgroup_extended_types_float16 : require
      layout(local_size_x = 128) in;
      layout(binding = 0) buffer Inputs { float16_t inputs[]; };
      layout(binding = 1) buffer Results { float16_t results[]; };
      void main() {
          float16_t x = inputs[gl_GlobalInvocationID.x];
          results[gl_GlobalInvocationID.x] = x + subgroupShuffle(subgroupInclusiveMax(x), gl_SubgroupSize - 1u);
      }
    buffers: {inputs: 1..128}

  - name: pinned.vote-on-a-merged-bool
    shader: vote.comp
    opt: on
    source: |
      #version 450
      #extension GL_KHR_shader_subgroup_vote : require
      layout(binding = 0) buffer Inputs { uint inputs[]; };
      layout(binding = 1) buffer Results { uint results[]; };
      void main() {
          bool first = inputs[0] != 0u, later = inputs[1] != 0u;
          for (uint i = 0u; i < inputs[2]; i++) {
              results[i] = uint(subgroupAllEqual(first));
              first = later;
          }
      }
    buffers: {inputs: [0, 1, 2]}

  - name: pinned.minimum-of-a-negated-short
    shader: negated.comp
    source: |
      #version 450
      #extension GL_KHR_shader_subgroup_arithmetic : require
      #extension GL_EXT_shader_subgroup_extended_types_int16 : require
      layout(local_size_x = 32) in;
      layout(binding = 0) buffer Inputs { int16_t inputs[]; };
      layout(binding = 1) buffer Results { int16_t results[]; };
      void main() {
          int16_t x = inputs[gl_GlobalInvocationID.x];
          results[gl_GlobalInvocationID.x] = x + subgroupMin(-x);
      }
    buffers: {inputs: {values: [0, 0, -32768, 0], count: 32}}

  - name: pinned.scan-in-a-counted-loop
    shader: counted.comp
    source: |
      #version 450
      #extension GL_KHR_shader_subgroup_arithmetic : require
      layout(local_size_x = 2) in;
      layout(binding = 0) buffer Results { uint results[]; };
      uint twice(uint p, uint unused) {
          return p + p - 1u;
      }
      void main() {
          uint v = 1u;
          for (uint round = 0u; round < 3u; round++) {
              v = twice(subgroupExclusiveAnd(v), 1u);
              uint x = 1u;
              uint w[4] = uint[4](1u, 1u, 1u, 1u);
              x = w[3u];
          }
          results[gl_GlobalInvocationID.x] = v;
      }

  - name: pinned.select-after-a-counted-loop
    shader: select.comp
    source: |
      #version 450
      #extension GL_KHR_shader_subgroup_arithmetic : require
      layout(binding = 0) buffer Values { uint values[]; };
      layout(binding = 1) buffer Controls { uint controls[]; };
      layout(binding = 2) buffer Others { int others[]; };
      layout(binding = 3) buffer Results { uint results[]; };
      void main() {
          uint id = gl_GlobalInvocationID.x;
          uint v = values[id];
          uint control = controls[id];
          bool y = (control & 8u) != 0u;
          int unused = others[id];
          v += mix(1u, gl_SubgroupInvocationID, (control & 2u) != 0u);
          for (uint round = 0u; round < 3u; round++) {
              uint r = subgroupInclusiveAnd(1u);
          }
          bool x = (v & 8u) != 0u;
          if ((v & 4u) != 0u) x = y;
          results[id] = uint(x);
      }
    buffers: {values: 0xffffffff, controls: 0x5af92f37}

  - name: pinned.bits-of-a-reduced-float
    shader: bits.comp
    source: |
      #version 450
      #extension GL_KHR_shader_subgroup_arithmetic : require
      layout(local_size_x = 64) in;
      layout(binding = 0) buffer Inputs { float inputs[]; };
      layout(binding = 1) buffer Results { uint results[]; };
      void main() {
          uint id = gl_GlobalInvocationID.x;
          results[id] = floatBitsToUint(subgroupAdd(inputs[id])) >> 20 & 0x7ffu;
      }
    buffers: {inputs: 1..64}

  - name: pinned.mask-after-a-byte-shift
    shader: mask.comp
    source: |
      #version 450
      #extension GL_EXT_shader_explicit_arithmetic_types_int8 : require
      layout(binding = 0) buffer Inputs { int8_t inputs[]; };
      layout(binding = 1) buffer Results { int8_t results[]; };
      void main() {
          results[0] = inputs[1] >> 4 & int8_t(0x1f);
      }
    buffers: {inputs: [0, -1, 0, 0]}

  - name: pinned.constant-scan-under-elect
    shader: elect.comp
    source: |
      #version 450
      #extension GL_KHR_shader_subgroup_arithmetic : require
      #extension GL_EXT_shader_explicit_arithmetic_types_int64 : require
      layout(binding = 0) buffer Inputs { int64_t inputs[]; };
      layout(binding = 1) buffer Results { int64_t results[]; };
      void main() {
          int64_t v = inputs[1];
          if (subgroupElect())
              v += subgroupInclusiveMax(1u);
          results[1] = v;
      }

  - name: pinned.all-equal-of-a-uniform-nan
    shader: nan.comp
    floats: preserved
    source: |
      #version 450
      #extension GL_KHR_shader_subgroup_vote : require
      layout(local_size_x = 2) in;
      layout(binding = 0) buffer Inputs { float inputs[]; };
      layout(binding = 1) buffer Results { uint results[]; };
      void main() {
          results[gl_GlobalInvocationID.x] = uint(subgroupAllEqual(inputs[0]));
      }
    buffers: {inputs: nan}

  - name: pinned.broadcast-in-nested-loops
    shader: nested.comp
    reconverge: maximal
    source: |
      #version 450
      #extension GL_KHR_shader_subgroup_arithmetic : require
      #extension GL_KHR_shader_subgroup_ballot : require
      layout(local_size_x = 113, local_size_y = 1, local_size_z = 1) in;
      layout(binding = 1) buffer Out_u32 { uint out_u32[]; };
      layout(binding = 2) readonly buffer In_u32x4 { uvec4 in_u32x4[]; };
      #define settled(x) ((x) & (subgroupBallot(true) | ~(gl_SubgroupLtMask | gl_SubgroupGeMask)))
      layout(binding = 0) readonly buffer In_u32 { uint in_u32[]; };
      layout(binding = 3) buffer Out_u32x4 { uvec4 out_u32x4[]; };
      void main() {
          uint id = gl_WorkGroupID.x + gl_LocalInvocationIndex;
          uint control = in_u32[gl_SubgroupInvocationID];
          uvec4 x0 = in_u32x4[gl_SubgroupInvocationID];
          uint fed0 = 0u;
          uint r0_0 = 1u;
          uint x1 = in_u32[656u + gl_SubgroupInvocationID];
          uint r1_0 = 1u;
          uint r1_1 = control >> 24 & 63u;
          uvec4 x2 = in_u32x4[198u + gl_SubgroupInvocationID];
          uint r2_1 = control >> 24 & 63u;
          uint x3 = in_u32[1312u + gl_SubgroupInvocationID];
          r0_0 = subgroupBallotFindLSB(settled(x0));
          out_u32[id] = 1u;
          r1_0 = subgroupBroadcastFirst(x1);
          fed0 = r1_0;
          fed0 += subgroupInclusiveAdd(x3);
          for (uint i0 = 0u; i0 < (control >> 8 & 3u); i0++) {
              for (uint i1 = 0u; i1 < in_u32[0] >> 30; i1++) {
                  r1_1 = subgroupBroadcastFirst(x1 ^ fed0);
                  r2_1 = subgroupBallotFindMSB(settled(x2));
                  out_u32[id] = r2_1;
                  out_u32[id] = subgroupInclusiveAdd(x3);
              }
          }
          out_u32[id] = r0_0;
          out_u32[id] = control >> 24;
          out_u32x4[id] = x0;
          out_u32[id] = r1_0;
          out_u32[id] = r1_1;
          out_u32[113u + id] = r2_1;
          out_u32x4[id] = x2;
      }
    fill: zero
    buffers:
      in_u32: {values: [0], count: 1440}
      in_u32[0]: [0xff000000, 0xff000000, 0xff000000, 0xff000000, 0xff000300]
      in_u32[656]: [1]

  - name: pinned.first-float-to-int
    shader: first.comp
    source: |
      #version 450
      #extension GL_KHR_shader_subgroup_ballot : require
      layout(local_size_x = 2) in;
      layout(binding = 0) buffer Inputs { float inputs[]; };
      layout(binding = 1) buffer Results { float results[]; };
      void main() {
          uint id = gl_GlobalInvocationID.x;
          results[id] = int(subgroupBroadcastFirst(inputs[id] + 1.0)) >> 28;
      }
    buffers: {inputs: 0}
