# Where the lane argument comes from: the last expression of a row (docs/contexts.md).
#
# NIR and ACO recognise arithmetic on the lane's number, and turn the shuffle into a rotation, a quad
# swap or a DPP pattern. One that they find uniform becomes a lane read. LLVM drops the bits of the
# argument that the subgroup's size can't use.

any varying:
  own: lane
  xor-one: lane ^ 1u
  xor-three: lane ^ 3u
  xor-half: lane ^ size / 2u
  xor-uniform: lane ^ one_lane
  xor-varying: lane ^ some_lane
  or-one: lane | 1u
  pair-start: lane & ~1u
  quad-start: lane & ~3u
  quad-member: lane & ~3u | 2u
  quad-rotation: lane & ~3u | lane + 1u & 3u
  quad-choice: lane & ~3u | control >> 8 & 3u
  row-start: lane / 16u * 16u
  next-masked: lane + 1u & size - 1u
  previous-masked: lane - 1u & size - 1u
  next-modulo: (lane + 1u) % size
  next-of-four: (lane + 1u) % 4u
  plus-uniform: lane + one_lane & size - 1u
  plus-varying: lane + some_lane & size - 1u
  next-clamped: min(lane + 1u, size - 1u)
  previous-clamped: uint(max(int(lane) - 1, 0))
  mirrored: size - 1u - lane
  inverted: ~lane & size - 1u
  doubled: lane << 1 & size - 1u
  strided: lane * 3u + 1u & size - 1u
  local-index: index + 1u & size - 1u
  select: mix(lane, lane ^ 1u, c)
  byte: uint(uint8_t(some_lane))
  float: uint(float(some_lane))
  rank: subgroupBallotExclusiveBitCount(subgroupBallot(c))
  scan: subgroupExclusiveAdd(uint(c))
  running-maximum: subgroupInclusiveMax(mix(0u, lane, c))
  shuffled: subgroupShuffleXor(some_lane, 1u)
  quad-broadcast: subgroupQuadBroadcast(some_lane, 0u)
  xor-counter: V s = V(0); for (uint i = 1u; i < size; i *= 2u) s += V(OP(x, lane ^ i)); s
  plus-counter: V s = V(0); for (uint i = 0u; i < rounds; i++) s += V(OP(x, lane + i & size - 1u)); s
  two-chosen: mix(OP(x, lane ^ 1u), OP(x, some_lane), c)
  two-chosen-operands: mix(OP(x, lane ^ 1u), OP(y, some_lane), c)

# These leave the subgroup in a lane or two, whose results are open.
any edge inexact:
  next: lane + 1u
  previous: lane - 1u
  minus-uniform: lane - (k >> 8 & 3u)

any distance:
  low-bit: lane & 1u
  low-bits: lane & 3u
  halved: lane >> 1
  loaded: control >> 8 & 3u
  select-of-constants: mix(1u, 2u, c)
  bool: uint(c)
  merge: uint w = 1u; if (c) w = 2u; w
  loop-exit: uint i = 0u; while (i < lane_rounds) i++; i

any uniform:
  zero: 0u
  three: 3u
  specialization: uint(specialized)
  uniform: one_lane
  uniform-sum: (k >> 8 & 1u) + 1u
  last: size - 1u
  half: size / 2u
  subgroup-id: gl_SubgroupID & 3u
  broadcast-first: subgroupBroadcastFirst(some_lane)
  minimum: subgroupMin(some_lane)
  first-active: subgroupBallotFindLSB(subgroupBallot(true))
  last-active: subgroupBallotFindMSB(subgroupBallot(true))
  first-chosen: subgroupMin(mix(subgroupMax(lane), lane, c))
  count: subgroupBallotBitCount(subgroupBallot(c)) & size - 1u
  counter: V s = V(0); for (uint i = 0u; i < rounds; i++) s += V(OP(x, i)); s
  unrolled-counter: V s = V(0); for (uint i = 0u; i < 3u; i++) s += V(OP(x, i)); s
  doubling-counter: V s = V(0); for (uint i = 1u; i < size; i <<= 1) s += V(OP(x, i)); s
  two-lanes: V(OP(x, 1u)) + V(OP(x, 2u)) * V(2)
  chained: OP(T(OP(x, 1u)), 2u)
  chained-twice: OP(T(OP(x, 1u)), 1u)

# Constants that reach past a quad, and past a row of 16.
any varying size8 inexact:
  xor-four: lane ^ 4u
  xor-seven: lane ^ 7u
  or-six: lane | 6u
  low-three-bits: lane & 7u
  plus-five: lane + 5u

any varying size32 inexact:
  xor-eight: lane ^ 8u
  xor-seventeen: lane ^ 17u
  constant-minus: 31u - lane
  row-rotation: lane & ~15u | lane + 3u & 15u

any uniform size8 inexact:
  five: 5u

any uniform size32 inexact:
  sixteen: 16u
  thirty-one: 31u
