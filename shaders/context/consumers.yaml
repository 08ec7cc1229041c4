# What the result r goes into: the last expression of a row is stored (docs/contexts.md). Here T is
# the result's type, and x the operand if it has that type.
#
# NIR makes an inclusive scan of an exclusive one that meets its own operand, and one atomic of a
# subgroup's. ACO and LLVM fold a lane move into the arithmetic, comparison or select that reads it,
# with its operands swapped if need be, and a sum into mbcnt. Both narrow whatever they can bound.

numbers always:
  sum-with-own: r + x
  minus-own: r - x
  product-with-own: r * x
  minimum-with-own: min(r, x)
  maximum-with-own: max(x, r)
  last-lane: subgroupShuffle(r, size - 1u)

numbers:
  own-minus: x - r
  equal-to-own: r == x
  less-than-own: r < x
  sum: y + r
  difference: r - y
  reversed-difference: y - r
  product: r * y
  minimum: min(y, r)
  maximum: max(r, y)
  sum-with-constant: r + T(100)
  minus-one: r - T(1)
  constant-minus: T(7) - r
  product-with-constant: r * T(5)
  product-with-uniform: u * r
  multiply-add: r * y + x
  addend: x * y + r
  quotient: r / T(4)
  negation: -r
  clamp: clamp(r, T(0), T(1))
  two-uses: mix(r + y, r * T(2), c)

  less: r < y
  reversed-at-least: y >= r
  zero: r == T(0)
  nonzero: r != T(0)
  positive: r > T(0)
  below-constant: r < T(3)

  true-arm: "c ? r : y"
  false-arm: mix(r, y, c)
  arm-beside-zero: mix(T(0), r, lane >= 1u)
  arm-beside-own: mix(x, r, (lane & 1u) != 0u)
  condition: mix(y, x, r > y)
  component: T2 w = T2(y, r) * T(2); w.x + w.y
  argument:
    - T own_twice(T p, T q) { return p + p - q; }
    - own_twice(r, y)

  branch: T w = y; if (r > u) w = x + y; w
  branch-with-reduction: T w = y; if (r > u) w = subgroupMax(y); w
  use-in-branch: T w = y; if (c) w = r + x; w
  use-in-loop: T w = y; for (uint i = 0u; i < lane_rounds; i++) w += r; w
  elected-lane: T w = y; if (subgroupElect()) w = r; w
  shared:
    - shared T own_values[gl_WorkGroupSize.x];
    - own_values[index] = r; barrier(); own_values[index ^ 3u]

  reduction: subgroupAdd(r)
  minimum-reduction: subgroupMin(r)
  scan: subgroupExclusiveAdd(r)
  broadcast-first: subgroupBroadcastFirst(r)
  broadcast: subgroupBroadcast(r, 3u)
  shuffle: subgroupShuffle(r, control >> 16 & size - 1u)
  shuffle-xor: subgroupShuffleXor(r, 2u)
  all-equal: subgroupAllEqual(r)
  vote: subgroupAny(r > u)
  ballot: subgroupBallotBitCount(subgroupBallot(r > u))

numbers inexact:
  shuffle-up: subgroupShuffleUp(r, 1u)

signed floats:
  absolute: abs(r)
  negative: r < T(0)

integers always:
  and-with-own: r & x
  or-with-own: x | r
  xor-with-own: r ^ x

integers:
  not: ~r
  and: r & y
  xor: y ^ r
  low-bit: r & T(1)
  low-bits: r & T(0x1f)
  high-bits: r & ~T(0xff)
  or-with-constant: r | T(5)
  left-shift: r << 5
  high-bits-of-sum: r + T(1000) >> 6
  shift-distance: y << (r & T(7))
  shifted-by: r >> (control >> 8 & 7u)

  load-address: ys[group + (uint(r) & 31u)]
  uniform-buffer-address: T(int(table[uint(r) & 7u].z))
  chosen-component: T4(x, y, u, T(1))[uint(r) & 3u]
  store-address: T w[2] = T[2](y, u); w[uint(r) & 1u] = x; w[0] - w[1]
  shared-address:
    - shared T own_values[gl_WorkGroupSize.x];
    - own_values[index] = y; barrier(); own_values[index & ~3u | uint(r) & 3u]
  lane-argument: subgroupShuffle(y, uint(r) & size - 1u)
  selector: "T w = y; switch (uint(r) & 3u) { case 0u: w = x; break; case 2u: w += u; break; } w"
  loop-bound: T w = y; for (uint i = 0u; i < (uint(r) & 3u); i++) w = w * T(3) + x; w
  loop-exit: uint i = 0u; for (; i < 4u; i++) if (i == (uint(r) & 7u)) break; i

unsigned:
  logical-shift: r >> 3
  top-byte: r >> BITS - 8u
  remainder: r % T(7)
  divisor: y / (r | T(1))

signed:
  arithmetic-shift: r >> 3

u32:
  short-product: (r & 0xffffffu) * (y & 0xffffffu)
  high-product: uint high, low; umulExtended(r, y, high, low); high
  carry: uint carry; uint w = uaddCarry(r, y, carry); w + carry
  bit-count: bitCount(r)
  low-set-bit: findLSB(r)
  signed-comparison: int(r) < int(y)
  float-bits: floatBitsToUint(-uintBitsToFloat(r & 0x807fffffu | 0x3f800000u))
  atomic-add: atomicAdd(cell, r); y
  atomic-add-returned: atomicAdd(cell, r)
  atomic-xor: atomicXor(cell, r); y
  atomic-address: atomicAdd(cells[OFFSET group + (r & 7u)], y); y
  elected-atomic: if (subgroupElect()) atomicAdd(cell, r); y
  atomic-exchange: atomicExchange(cells[OFFSET id], r) + y
  compare-exchange: atomicExchange(cells[OFFSET id], y); atomicCompSwap(cells[OFFSET id], mix(y, r, c), r + 1u)
  shared-atomic:
    - shared uint own_total;
    - if (index == 0u) own_total = 0u; barrier(); atomicAdd(own_total, r); barrier(); own_total
  byte: uint8_t(r)
  short: uint16_t(r)

u32 inexact:
  small-float: floatBitsToUint(float(r))

u32 i32:
  atomic-maximum: atomicMax(cell, r); y
  bit-field: bitfieldExtract(r, 8, 8)
  long: uint64_t(r) * uint64_t(3) >> 16

u32 i32 inexact:
  float: floatBitsToUint(float(r >> 8))

i32:
  signed-short: int16_t(r)

u8 i8 u16 i16:
  word: int(r) >> 4

u64 i64:
  low-word: uint(r)
  high-word: r >> 32

floats:
  fused-multiply-add: fma(r, y, x)
  half: r * T(0.5)
  floor: floor(r)
  int: int(r)

f32:
  bits: floatBitsToUint(r) >> 20 & 0x7ffu
  narrowed: float16_t(r)
  widened: double(r) * 0.25lf
  atomic-add: atomicAdd(cell, r); y

f32 inexact:
  divisor: x / (abs(r) + 1.0)
  exponent: exp2(clamp(x - r, -8.0, 8.0))

f16:
  float: float(r) * 0.125

bool always:
  and-with-own: r && x
  or-with-own: x || r
  xor-with-own: r != x

bool:
  not: "!r"
  and: r && c
  or: c || r
  equal: r == c
  condition: "r ? y_u32 : u_u32"
  arm: mix(y, r, c)
  sum: y_u32 + uint(r)
  mask: -uint(r)
  branch: uint w = y_u32; if (r) w += 3u; w
  branch-with-reduction: uint w = y_u32; if (r) w = subgroupAdd(y_u32); w
  branch-with-broadcast: uint w = y_u32; if (!r) w = subgroupBroadcastFirst(y_u32); w
  use-in-branch: bool w = y; if (c) w = r; w
  loop-exit: uint i = 0u; for (; i < 3u; i++) if (r) break; i
  load-address: ys_u32[group + (uint(r) & 1u)]
  guarded-atomic: if (r) atomicAdd(cell_u32, y_u32); y
  any: subgroupAny(r)
  all: subgroupAll(r)
  all-equal: subgroupAllEqual(r)
  ballot: subgroupBallotBitCount(subgroupBallot(r))
  counted: subgroupAdd(uint(r))
  broadcast-first: subgroupBroadcastFirst(r)
  shuffle-xor: subgroupShuffleXor(r, 1u)

# The sign of a zero is open.
bool inexact:
  float-condition: floatBitsToUint(mix(y_f32, u_f32, r))
  float: floatBitsToUint(float(r))

ballot:
  words: r.x + r.y * 3u + r.z * 5u + r.w * 7u
  own-word: r[lane / 32u]
  own-bit: r[lane / 32u] >> lane % 32u & 1u
  empty: r == uvec4(0)
  low-word-set: r.x != 0u
  full: r == subgroupBallot(true)
  long: uint(packUint2x32(r.xy) >> 2)
  bit-count: bitCount(r.x) + bitCount(r.y)
  bit-count-below: uvec4 w = bitCount(r & gl_SubgroupLtMask); w.x + w.y + w.z + w.w
  bit-count-through: bitCount(r.x & gl_SubgroupLeMask.x)
  low-set-bit: findLSB(r.x)
  high-set-bit: findMSB(r.x)
  count-below: subgroupBallotBitCount(r & gl_SubgroupLtMask)
  count-through: subgroupBallotBitCount(r & gl_SubgroupLeMask)
  count-above: subgroupBallotBitCount(r & gl_SubgroupGtMask)
  count-of-complement: subgroupBallotBitCount(~r & subgroupBallot(true))
  count-of-intersection: subgroupBallotExclusiveBitCount(r & subgroupBallot(c))
  count-of-union: subgroupBallotInclusiveBitCount(r | subgroupBallot(c))
  count-of-difference: subgroupBallotBitCount(r ^ subgroupBallot(c))
  next-set-lane: subgroupBallotFindLSB(r & gl_SubgroupGtMask | subgroupBallot(lane == subgroupMax(lane)))
  last-set-lane: subgroupBallotFindMSB(r & gl_SubgroupLeMask | subgroupBallot(subgroupElect()))
  own-extract: subgroupBallotBitExtract(r, lane)
  inverse-of-complement: subgroupInverseBallot(~r)
  inverse-of-shifted: subgroupInverseBallot(r << 1)
  inverse-in-branch: bool w = y; if (c) w = subgroupInverseBallot(r); w
  count-in-branch: uint w = 0u; if (c) w = bitCount(r.x); w
  select: mix(r, subgroupBallot(c), bvec4(d)).x
  branch: uint w = y_u32; if (r.x != 0u) w += 3u; w
  walk: uint w = 0u; for (uint rest = r.x & 0xfu; rest != 0u; rest &= rest - 1u) w = w * 5u + findLSB(rest); w
