# The names that rows may use (docs/contexts.md). A shader declares only those that it mentions.
# One that is listed under types exists for each of them: `y` has the row's type, `y_i16` another.

aliases:
  once:
    lane: gl_SubgroupInvocationID
    size: gl_SubgroupSize
    index: gl_LocalInvocationIndex
    group: gl_WorkGroupID.x * gl_WorkGroupSize.x
    some_lane: (control >> 8 & size - 1u)
    one_lane: (k >> 8 & size - 1u)
    rounds: (1u + (k >> 4 & 3u))
    lane_rounds: (control >> 4 & 3u)
  numbers:
    # Each case of a batch loads and stores its own part of these, so no compiler can merge them.
    loaded: xs[OFFSET id]
    result: results[OFFSET id]
    cell: cells[OFFSET group]
    fed: v
  bool:
    loaded: (loaded_u32 & 1u) != 0u
    fed: (v_u32 & 8u) != 0u

locals:
  once:
    id: uint id = gl_GlobalInvocationID.x;
    control: uint control = controls[id];
    # The same in the whole workgroup, like `u`.
    k: uint k = controls[group];
    # True in all lanes of a trial, in half of them, or in a few.
    masked: bool masked = (control & 1u) != 0u;
    c: bool c = (control & 2u) != 0u;
    d: bool d = (control & 4u) != 0u;
  numbers:
    y: T y = ys[id];
    u: T u = ys[group];
    # What a random program carries from one statement to the next.
    v: T v = loaded;
  bool:
    y: bool y = (control & 8u) != 0u;
    u: bool u = (k & 8u) != 0u;

globals:
  once:
    controls: layout(binding = BINDING) buffer BLOCK { uint controls[]; };
    pushed: layout(push_constant) uniform BLOCK { float pushed; };
    specialized: layout(constant_id = 0) const int specialized = 3;
    table: layout(binding = BINDING) uniform BLOCK { vec4 table[8]; };
    nan_min: spirv_instruction(set = "GLSL.std.450", id = 79) float nan_min(float p, float q);
    nan_max: spirv_instruction(set = "GLSL.std.450", id = 80) float nan_max(float p, float q);
  numbers:
    xs: layout(binding = BINDING) buffer BLOCK { T xs[]; };
    ys: layout(binding = BINDING) buffer BLOCK { T ys[]; };
    results: layout(binding = BINDING) buffer BLOCK { T results[]; };
    cells: layout(binding = BINDING) buffer BLOCK { T cells[]; };
    # glslang 12 has no function for OpGroupNonUniformRotateKHR.
    rotated: >-
      spirv_instruction(extensions = ["SPV_KHR_subgroup_rotate"], capabilities = [6026], id = 4431)
      T rotated(uint scope, T value, uint delta);
    cluster_rotated: >-
      spirv_instruction(extensions = ["SPV_KHR_subgroup_rotate"], capabilities = [6026], id = 4431)
      T cluster_rotated(uint scope, T value, uint delta, uint cluster);
