# Where the operand comes from: the last expression of a row is the operand (docs/contexts.md).
#
# LLVM moves a lane read through the unary operation, cast or binary operation that feeds it, where
# the other side is uniform. NIR turns a scan of a uniform value, or of a select between two, into
# arithmetic on a ballot's bit count, and its divergence analysis says which values those are. ACO
# folds negations, absolute values and byte or word extracts into the instruction that reads them.

numbers always:
  negation: -x
  sum-with-uniform: x + u
  bool: T(x < y)
  select-of-uniforms: mix(u, T(3), c)
  lane: T(lane)
  reduction: subgroupAdd(x)

numbers:
  sum: x + y
  sum-with-constant: x + T(3)
  sum-with-lane: x + T(lane)
  difference: x - y
  constant-minus: T(5) - x
  minus-uniform: x - u
  product: x * y
  product-with-constant: x * T(3)
  product-with-uniform: x * u
  square: x * x
  multiply-add: x * y + u
  quotient: x / T(4)
  minimum: min(x, y)
  maximum-with-constant: max(x, T(1))
  minimum-with-uniform: min(x, u)
  clamp: clamp(x, T(0), T(1))

  select: mix(x, y, c)
  select-or-zero: "c ? x : T(0)"
  select-of-constants: mix(T(2), T(5), c)
  select-or-uniform: mix(u, x, c)
  select-by-uniform: mix(x, y, (k & 2u) != 0u)
  select-by-lane: mix(y, x, lane < 3u)
  negated-bool: -T(c)

  constant: T(3)
  specialization: T(specialized) * x
  uniform-product: u * T(3)
  lane-times-uniform: T(lane) * u
  local-index: T(index)
  subgroup-id: T(gl_SubgroupID + 1u)

  component: T3 w = T3(y, x, u); w = w + w.yzx; w.y
  chosen-component: T4 w = T4(u, T(1), T(6), u + u); w[control >> 4 & 3u]
  struct-member:
    - struct own_Pair { T first; T second; };
    - own_Pair pair = own_Pair(u, x); pair.second
  local-array: T w[4] = T[4](u, T(2), T(7), T(1)); w[control >> 4 & 3u]
  gather: ys[group + (control >> 8 & 31u)]
  load-by-lane: ys[group + lane]
  push-constant: T(int(pushed * 8.0))
  uniform-buffer: T(int(table[control >> 4 & 7u].y))
  shared:
    - shared T own_values[gl_WorkGroupSize.x];
    - own_values[index] = x; barrier(); own_values[index ^ 3u]
  call:
    - T own_pick(T p, bool q) { return mix(p, T(1), q); }
    - own_pick(u, c)

  merge: T w = y; if (c) w = x + y; w
  merge-of-uniforms: T w; if (c) w = u; else w = T(3); w
  uniform-merge: T w = u; if ((k & 2u) != 0u) w = x; w
  switch-merge: "T w = u; switch (lane_rounds) { case 0u: w = T(1); break; case 1u: w = T(4); break; } w"
  loop-counter: uint i = 0u; while (i < lane_rounds) i++; T(i)
  loop-sum: T w = u; for (uint i = 0u; i < lane_rounds; i++) w += T(2); w
  uniform-loop-sum: T w = u; for (uint i = 0u; i < rounds; i++) w += x; w
  reduction-in-branch: T w = u; if (c) w = subgroupMax(x); w

  maximum-reduction: subgroupMax(x)
  inclusive-scan: subgroupInclusiveAdd(x)
  exclusive-scan: subgroupExclusiveAdd(x)
  scan-of-uniform: subgroupInclusiveAdd(u)
  cluster: subgroupClusteredAdd(x, 2u)
  broadcast-first: subgroupBroadcastFirst(x)
  broadcast: subgroupBroadcast(x, 1u)
  shuffle: subgroupShuffle(x, control >> 16 & size - 1u)
  shuffle-xor: subgroupShuffleXor(x, 3u)
  quad-swap: subgroupQuadSwapHorizontal(x)
  quad-broadcast: subgroupQuadBroadcast(x, 2u)
  ballot-count: T(subgroupBallotExclusiveBitCount(subgroupBallot(c)))

# One lane of the result is open, and so would be a whole reduction.
numbers lanewise inexact:
  shuffle-up: subgroupShuffleUp(x, 1u)
  shuffle-down: subgroupShuffleDown(x, 1u)

signed floats:
  absolute: abs(x)
  negated-absolute: -abs(x)
  sign: sign(x)
  product-with-negative: x * T(-2)

integers always:
  not: ~x

integers:
  and: x & y
  low-bits: x & T(0xff)
  low-bit: x & T(1)
  or: x | y
  or-with-constant: x | T(0x11)
  xor: x ^ y
  xor-with-constant: x ^ T(0x55)
  xor-with-uniform: x ^ u
  left-shift: x << 3
  shift-by-lane: T(1) << (lane & BITS - 1u)
  shifted-by: x << (control >> 8 & 7u)
  int-of-float: T(int(loaded_f32))

unsigned:
  logical-shift: x >> 4
  high-half: x >> BITS / 2u
  remainder: x % T(7)

signed:
  arithmetic-shift: x >> 4

u32:
  bit-count: uint(bitCount(x))
  reversed-bits: bitfieldReverse(x)
  signed-cast: uint(loaded_i32)
  float-bits: floatBitsToUint(loaded_f32)
  high-word: unpackUint2x32(loaded_u64).y
  atomic: atomicAdd(cell, 1u)
  zero-extended-byte: uint(loaded_u8)

i32:
  top-bit: findMSB(x)
  unsigned-cast: int(loaded_u32)
  truncated-float: int(loaded_f32)
  sign-extended-byte: int(loaded_i8)

u32 i32:
  bit-field: bitfieldExtract(x, 8, 8)
  truncated-long: T(loaded_i64)
  sign-extended-short: T(loaded_i16)

u32 i32 u64:
  zero-extended-short: T(loaded_u16)

u64 i64:
  zero-extended-word: T(loaded_u32)
  sign-extended-word: T(loaded_i32)

u64:
  packed-words: packUint2x32(uvec2(loaded_u32, u_u32))

u8 u16 i16:
  truncated-word: T(loaded_u32)

floats:
  half: x * T(0.5)
  fused-multiply-add: fma(x, y, u)
  floor: floor(x)
  fraction: fract(x)
  float-of-int: T(loaded_i32 >> 24)
  float-of-uint: T(loaded_u32 & 0xffu)

f32 inexact:
  root: sqrt(abs(x) + 1.0)
  power: exp2(x * 0.03125)
  reciprocal: 1.0 / (abs(x) + 1.0)

f32:
  widened-half: float(loaded_f16)
  narrowed-double: float(loaded_f64)
  int-bits: uintBitsToFloat(loaded_u32 & 0x807c0000u | 0x3f800000u)

f16 f64:
  resized-float: T(loaded_f32)

bool:
  not: "!x"
  and: x && c
  or: x || c
  xor: x != c
  and-with-uniform: x && u
  or-with-uniform: x || u
  select: mix(x, y, c)
  less: loaded_u32 < y_u32
  signed-less: loaded_i32 < 0
  at-least-uniform: loaded_u32 >= u_u32
  equal: (loaded_u32 & 3u) == (y_u32 & 3u)
  zero: loaded_u32 == 0u
  nonzero: loaded_u32 != 0u
  float-less: loaded_f32 < y_f32
  float-not-less: "!(loaded_f32 < 0.0)"
  float-unequal: loaded_f32 != u_f32
  long-less: loaded_i64 < y_i64
  "true": "true"
  "false": "false"
  uniform: u
  first-lane: lane == 0u
  low-lanes: lane < 3u
  lanes-below-uniform: lane < one_lane
  all-but-one-lane: lane != one_lane
  odd-lanes: (lane & 1u) != 0u
  merge: bool w = y; if (c) w = x; w
  merge-of-constants: bool w = false; if (x) w = true; w
  loop-exit: uint i = 0u; while (i < lane_rounds) i++; i == 2u
  elect: subgroupElect()
  any: subgroupAny(x)
  all: subgroupAll(x)
  all-equal: subgroupAllEqual(x)
  scan: subgroupInclusiveOr(x)
  shuffle-xor: subgroupShuffleXor(x, 1u)
  inverse-ballot: subgroupInverseBallot(uvec4(k, k >> 3, k >> 5, k >> 7))
  equal-to-first: loaded_u32 == subgroupBroadcastFirst(loaded_u32)
  equal-to-maximum: loaded_u32 == subgroupMax(loaded_u32)
