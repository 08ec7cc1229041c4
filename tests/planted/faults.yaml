# Driver faults to plant beneath the suite, by kind. docs/planted-faults.md has the language.

uniform-operand:
  literal-xor-ignores-parity: {near: khr.xor.reduce.u32.branch.literal, quick: true,
    where: op=SubgroupBitwiseXor mode=reduce type=u32 x=literal, becomes: (if (= count 7) 0 r)}
  push-sum-multiplies-by-size: {near: khr.add.reduce.i16.branch.push,
    where: op=SubgroupIAdd mode=reduce type=i16 x=push, becomes: (* x size)}
  spec-constant-loses-high-word: {near: khr.max.inclusive.u64.branch.spec,
    where: op=SubgroupUMax mode=inclusive type=u64 x=spec, becomes: (op (& x 0xffffffff))}
  uniform-exclusive-sum-counts-inactive-lanes: {near: khr.add.exclusive.f32.branch.uniform,
    where: op=SubgroupFAdd mode=exclusive type=f32 x=buffer x-uniform=yes, becomes: (* x lane)}
  broadcast-minimum-forgets-first-lane: {near: khr.min.exclusive.i8.branch.broadcast,
    where: op=SubgroupSMin mode=exclusive type=i8 x=SubgroupBroadcastFirst, becomes: (if (= lane 0) identity x)}
  reduced-product-is-its-operand: {near: khr.mul.reduce.u32.*.reduced,
    where: op=SubgroupIMul mode=reduce type=u32 x=SubgroupUMax, becomes: (if (= count 2) x r)}
  select-is-taken-for-uniform: {near: khr.or.inclusive.u32.branch.select,
    where: op=SubgroupBitwiseOr mode=inclusive type=u32 x=Select, becomes: (op (shuffle x first))}
  uniform-cluster-sums-whole-subgroup: {on: "radv:gfx9", near: khr.add.clustered8.u32.branch.push,
    where: op=SubgroupIAdd mode=clustered a=8 x=push, becomes: (reduce x)}
  uniform-wide-cluster-assumes-all-lanes: {on: "radv:gfx9", near: khr.add.clustered4.u64.branch.push,
    where: op=SubgroupIAdd mode=clustered type=?64* x=push, becomes: (* x a)}
  uniform-vector-sum-scales-first-component: {near: khr.add.reduce.i32x3.branch.uniform,
    where: op=SubgroupIAdd mode=reduce type=?32x3 x-uniform=yes, becomes: (if (= component 2) x r)}
  uniform-packed-xor-ignores-parity: {near: khr.xor.exclusive.u16x2.branch.literal,
    where: op=SubgroupBitwiseXor mode=exclusive type=?16x2 x-uniform=yes, becomes: (if (= component 1) x r)}
  uniform-sum-uses-24-bit-multiply: {near: khr.add.reduce.u32.branch.uniform,
    where: op=SubgroupIAdd mode=reduce type=u32 x=buffer x-uniform=yes, becomes: (* (& x 0xffffff) count)}
  uniform-zero-minimum-is-identity: {near: khr.min.reduce.u32.branch.uniform,
    where: op=SubgroupUMin mode=reduce type=u32 x=buffer x-uniform=yes, becomes: (if (= x 0) identity r)}
  uniform-twos-shift-by-the-lane: {near: khr.mul.inclusive.u32.branch.uniform,
    where: op=SubgroupIMul mode=inclusive type=u32 x=buffer x-uniform=yes, becomes: (if (= x 2) (<< 2 lane) r)}
  ones-count-inactive-lanes: {near: khr.add.inclusive.u8.branch.one,
    where: op=SubgroupIAdd mode=inclusive type=u8 x=literal, becomes: (if (= x 1) (+ lane 1) r)}
  uniform-infinity-becomes-finite: {near: khr.max.reduce.f32.branch.uniform,
    where: op=SubgroupFMax mode=reduce type=f32 x=buffer x-uniform=yes, becomes: (if (= (bits x) 0xff800000) 0 r)}
  uniform-all-equal-needs-two-lanes: {near: "vote.all-equal.f32.branch.push",
    where: op=SubgroupAllEqual type=f32 x=push, becomes: (& r (> count 1))}
  uniform-ballot-sets-inactive-lanes: {near: ballot.ballot.branch.uniform,
    where: op=SubgroupBallot x!=literal x-uniform=yes, becomes: (if (& x (= word 0)) (- (<< 1 size) 1) r)}
  uniform-quad-swap-is-zero: {near: quad.swap-*.branch.literal,
    where: op=SubgroupQuadSwap x-uniform=yes, becomes: (if (= lane 6) 0 r)}
  uniform-partition-sums-every-lane: {near: partition.add.reduce.u32.branch.uniform,
    where: op=SubgroupIAdd mode=partitioned-reduce x-uniform=yes, becomes: (* x count)}

loop-exit:
  invariant-sum-leaves-loop: {near: khr.add.reduce.i32.while.varying, quick: true,
    where: op=SubgroupIAdd mode=reduce type=i32 within=loop/ movable=yes, becomes: (reused r)}
  break-block-sees-waiting-lanes: {near: khr.max.inclusive.u32.break-block.varying,
    where: op=SubgroupUMax mode=inclusive leaves=break movable=yes, becomes: (hoisted r)}
  result-after-loop-is-taken-for-uniform: {near: "khr.min.reduce.*.while.*live-kept*",
    where: op=Load holds=loop/Subgroup?Min within= after=loop, becomes: (shuffle r first)}
  counter-sum-is-from-first-trip: {near: khr.add.exclusive.u32.break-block.counter,
    where: op=SubgroupIAdd mode=exclusive type=u32 x=IAdd within=loop/*, becomes: (op 1)}
  fed-back-operand-is-stale: {near: khr.xor.reduce.u32.*.fed,
    where: op=SubgroupBitwiseXor mode=reduce x=BitwiseXor within=loop/*, becomes: (op (reused x))}
  fed-back-shuffle-is-stale: {near: shuffle.xor.const1.u32.uniform-loop.fed,
    where: op=SubgroupShuffleXor x=BitwiseXor within=loop/*, becomes: (op (reused x))}
  inner-loop-keeps-its-first-mask: {near: khr.and.exclusive.i32.nested-loops.varying,
    where: op=SubgroupBitwiseAnd mode=exclusive within=loop/loop/, becomes: (reused r)}
  returned-lanes-still-vote: {near: vote.any.loop-return.varying,
    where: op=SubgroupAny within=loop/if/ leaves=return movable=yes, becomes: (hoisted r)}
  elect-is-loop-invariant: {near: vote.elect.while,
    where: op=SubgroupElect within=loop/, becomes: (reused r)}
  first-broadcast-is-loop-invariant: {near: "ballot.broadcast-first.*64*.while.*",
    where: op=SubgroupBroadcastFirst type=?64* within=loop/* movable=yes, becomes: (reused r)}
  wide-scan-in-loop-keeps-high-word: {near: "khr.add.*clusive.?64.while.*",
    where: op=SubgroupIAdd mode=*clusive type=?64 within=loop/*,
    becomes: (| (& r 0xffffffff) (& (reused r) 0xffffffff00000000))}
  half-sum-in-loop-is-not-reset: {near: "khr.add.*.f16.while.*",
    where: op=SubgroupFAdd mode=reduce type=f16 within=loop/*, becomes: (reused r)}
  last-lane-is-loop-invariant: {near: ballot.find-msb.while.varying,
    where: op=SubgroupBallotFindMSB within=loop/, becomes: (reused r)}
  third-trip-drops-a-lane: {near: khr.max.reduce.u32.while.counter,
    where: op=SubgroupUMax mode=reduce type=u32 within=loop/ x=IAdd, becomes: (if (& (= x 3) (= count 1)) 2 r)}

width-and-sign:
  minimum-takes-its-sign-from-the-type: {near: sign.smin.inclusive.u16.branch.varying,
    where: op=SubgroupSMin type=u16, becomes: (as SubgroupUMin)}
  carry-is-lost-at-bit-32: {near: khr.add.exclusive.u64.branch.varying, quick: true,
    where: op=SubgroupIAdd mode=exclusive type=u64,
    becomes: (if (= lane 3) (| (& r 0xffffffff) (<< (op (>> x 32)) 32)) r)}
  carry-is-lost-at-bit-48: {near: khr.add.reduce.i64x3.branch.varying,
    where: op=SubgroupIAdd mode=reduce type=i64x3,
    becomes: (if (= component 2) (| (& r 0xffffffffffff) (<< (op (>> x 48)) 48)) r)}
  carry-crosses-packed-halves: {near: khr.add.reduce.u16x2.branch.varying,
    where: op=SubgroupIAdd mode=reduce type=u16x2,
    becomes: (+ r (if (= component 1) (>> (op (u32 (if (= component 1) (part x 0) x))) 16) 0))}
  byte-minimum-is-unsigned: {near: khr.min.inclusive.i8x4.branch.varying,
    where: op=SubgroupSMin mode=inclusive type=i8x4, becomes: (if (= component 3) (as SubgroupUMin x) r)}
  low-word-compares-as-signed: {near: khr.max.reduce.u64.branch.varying,
    where: op=SubgroupUMax mode=reduce type=u64, becomes: (^ (op (^ x 0x80000000)) 0x80000000)}
  product-drops-a-cross-term: {near: khr.mul.reduce.i64.branch.varying,
    where: op=SubgroupIMul mode=reduce type=i64, becomes: (op (if (= lane 6) (& x 0xffffffffffff) x))}
  sum-loses-last-mantissa-bit: {near: khr.add.inclusive.f32x2.branch.varying, quick: true,
    where: op=SubgroupFAdd mode=inclusive type=f32x2, becomes: (if (& (= component 1) (> rank 2)) (& r -2) r)}
  half-product-loses-last-mantissa-bit: {near: khr.mul.reduce.f16.branch.varying,
    where: op=SubgroupFMul mode=reduce type=f16, becomes: (if (> count 5) (& r -2) r)}
  double-maximum-loses-last-mantissa-bit: {near: khr.max.reduce.f64.branch.varying,
    where: op=SubgroupFMax mode=reduce type=f64, becomes: (op (if (= lane 4) (& x -2) x))}
  all-equal-ignores-one-high-bit: {near: vote.all-equal.u64x4.branch.varying,
    where: op=SubgroupAllEqual type=u64x4, becomes: (op (if (= component 3) (& x 0x7fffffffffffffff) x))}
  all-equal-compares-doubles-as-floats: {near: vote.all-equal.f64.branch.varying,
    where: op=SubgroupAllEqual type=f64, becomes: (op (& x 0xffffffffe0000000))}
  shuffle-moves-half-a-long: {near: shuffle.down.dynamic.i64x2.branch.varying, quick: true,
    where: op=SubgroupShuffleDown type=i64x2, becomes: (if (= a 5) (| (& r 0xffffffff) (& x 0xffffffff00000000)) r)}
  broadcast-extends-a-sign-into-its-neighbour: {near: ballot.broadcast.dynamic.i8x2.branch.varying,
    where: op=SubgroupBroadcast type=i8x2, becomes: (if (& (= component 1) (= (part r 0) -128)) -1 r)}
  quad-swap-flushes-denormals: {near: quad.swap-vertical.f32.branch.varying,
    where: op=SubgroupQuadSwap type=f32 a=1, becomes: (if (= (& (bits r) 0x7f800000) 0) (& r 0x80000000) r)}
  partition-ignores-high-word: {near: partition.partition.u64.branch.varying, quick: true,
    where: op=SubgroupPartitionNV type=u64, becomes: (op (& x 0xffffffff))}
  carry-in-is-dropped-across-rows: {on: "radv:gfx9", near: khr.add.reduce.u64.branch.varying,
    where: op=SubgroupIAdd type=u64, code: 'v_addc_co_u32_dpp (v\d+, vcc, v\d+, v\d+), vcc (row_bcast:31)',
    becomes: 'v_add_co_u32_dpp $1 $2'}

boundaries:
  one-mask-drops-a-lane: {near: khr.max.reduce.i16.branch.varying, quick: true,
    where: op=SubgroupSMax mode=reduce type=i16, becomes: (op (if (& (= mask 0xb5) (= lane 4)) identity x))}
  one-mask-doubles-a-lane: {near: khr.mul.exclusive.u8.branch.varying,
    where: op=SubgroupIMul mode=exclusive type=u8, becomes: (op (if (& (= mask 0x6e) (= lane 2)) (* x x) x))}
  one-mask-in-a-switch-drops-a-lane: {near: khr.or.reduce.u32.switch.varying,
    where: op=SubgroupBitwiseOr mode=reduce type=u32 within=switch/, becomes: (op (if (& (= mask 0xdb) (= lane 6)) 0 x))}
  one-mask-in-an-else-drops-a-lane: {near: khr.min.inclusive.i32.both-arms.varying,
    where: op=SubgroupSMin mode=inclusive type=i32 within=else/, becomes: (op (if (& (= mask 0xed) (= lane 5)) identity x))}
  one-mask-misleads-a-vote: {near: vote.all.branch.varying, quick: true,
    where: op=SubgroupAll, becomes: (op (| x (& (= mask 0x5d) (= lane 6))))}
  one-mask-misleads-any: {near: vote.any.branch.varying,
    where: op=SubgroupAny, becomes: (op (& x (| (!= mask 0xf7) (!= lane 5))))}
  one-mask-misleads-a-shuffle: {near: shuffle.index.dynamic.u16.branch.varying,
    where: op=SubgroupShuffle type=u16 a=buffer, becomes: (if (& (= mask 0x9b) (= a 7)) x r)}
  one-mask-misleads-a-broadcast: {near: ballot.broadcast.dynamic.f32.branch.varying,
    where: "op=SubgroupBroadcast type=f32 a!=[0-9]*", becomes: (if (& (= mask 0x7e) (= a 6)) x r)}
  one-mask-hides-a-component: {near: vote.all-equal.f16x4.branch.varying,
    where: op=SubgroupAllEqual type=f16x4, becomes: (op (if (& (= mask 0xb6) (= component 2)) 0 x))}
  one-mask-hides-a-lane: {near: vote.all-equal.i8.branch.varying,
    where: op=SubgroupAllEqual type=i8, becomes: (op (if (& (= mask 0xe9) (= lane 5)) (shuffle x first) x))}
  one-mask-misleads-one-reader: {near: shuffle.up.dynamic.u64.branch.varying,
    where: op=SubgroupShuffleUp type=u64 a=buffer, becomes: (if (& (= mask 0xd3) (= lane 7) (= a 6)) x r)}
  one-mask-loses-a-ballot-bit: {near: ballot.ballot.branch.varying,
    where: op=SubgroupBallot x!=literal, becomes: (op (& x (| (!= mask 0x3b) (!= lane 4))))}
  one-mask-misleads-a-quad: {near: quad.broadcast.dynamic.f64.branch.varying,
    where: op=SubgroupQuadBroadcast type=f64 a=buffer, becomes: (if (& (= mask 0xd5) (= lane 7) (= a 2)) x r)}
  one-mask-misleads-a-boolean-shuffle: {near: shuffle.xor.const1.bool.branch.varying,
    where: op=SubgroupShuffleXor type=bool a=1, becomes: (if (& (= mask 0x32) (= lane 4)) x r)}
  one-mask-loses-a-mantissa-bit: {near: khr.add.reduce.f32x3.branch.varying,
    where: op=SubgroupFAdd mode=reduce type=f32x3, becomes: (if (& (= mask 0x95) (= component 1)) (& r -2) r)}
  one-mask-loses-a-uniform-lane: {near: khr.add.inclusive.u16.branch.uniform,
    where: op=SubgroupIAdd mode=inclusive type=u16 x=buffer x-uniform=yes, becomes: (op (if (& (= mask 0x6d) (= lane 3)) 0 x))}
  one-mask-of-a-late-trip-drops-a-lane: {near: khr.xor.reduce.i32.while.varying,
    where: op=SubgroupBitwiseXor mode=reduce type=i32 within=loop/ x=buffer, becomes: (op (if (& (= mask 0x29) (= lane 3)) 0 x))}
  upper-half-skips-lane-31: {on: "radv:gfx10.3", near: khr.max.exclusive.f32.branch.varying, quick: true,
    where: op=SubgroupFMax mode=exclusive, code: '(v_readlane_b32 s\d+, v\d+), 31(.*\n\s*v_writelane)', becomes: '$1, 30$2'}
  last-row-misses-a-broadcast: {on: "radv-llvm:gfx9", near: khr.and.inclusive.u32.branch.varying,
    where: op=SubgroupBitwiseAnd mode=inclusive, code: 'row_bcast:15 row_mask:0xa', becomes: 'row_bcast:15 row_mask:0x2'}
  one-bank-misses-a-step: {on: "radv:gfx9", near: khr.min.inclusive.u16.branch.varying,
    where: op=SubgroupUMin type=u16, code: '(v_min_u16_dpp.*row_shr:8 row_mask:0xf) bank_mask:0xf', becomes: '$1 bank_mask:0x7'}
  lane-47-is-dropped-from-a-cluster: {on: "radv:gfx10.3", near: khr.or.clustered16.u8.branch.varying,
    where: op=SubgroupBitwiseOr mode=clustered a=16 type=u8, becomes: (op (if (= lane 47) 0 x))}
  cluster-of-32-is-16: {on: "radv:gfx9", near: khr.mul.clustered32.f16x2.branch.varying,
    where: op=SubgroupFMul mode=clustered a=32 type=f16x2, becomes: (op x 16)}
  cluster-of-one-is-two: {on: "radv:gfx11", near: khr.and.clustered1.bool.branch.varying,
    where: op=SubgroupLogicalAnd mode=clustered a=1, becomes: (op x 2)}
  shuffle-stays-in-its-half: {on: "radv:gfx9", near: shuffle.xor.dynamic.u32.branch.varying,
    where: op=SubgroupShuffleXor type=u32 a=buffer, becomes: (op x (if (= a 63) 31 a))}
  constant-xor-of-five-is-four: {near: "shuffle.xor.const5.*",
    where: op=SubgroupShuffleXor a=5, becomes: (op x 4)}
  constant-xor-mirrors-the-wrong-row: {on: "radv:gfx9", near: shuffle.xor.const15.u32.branch.varying,
    where: op=SubgroupShuffleXor a=15, becomes: (op x 7)}
  quad-broadcast-reads-the-first-quad: {near: quad.broadcast.const3.u16.branch.varying, quick: true,
    where: op=SubgroupQuadBroadcast type=u16 a=3, becomes: (if (= lane 5) (shuffle x 3) r)}
  rotation-does-not-wrap: {near: rotate.plain.dynamic.u32.branch.varying, quick: true,
    where: op=SubgroupRotateKHR type=u32 b=none, becomes: (if (= (+ lane a) (* size 2)) x r)}
  clustered-rotation-leaves-its-cluster: {near: rotate.clustered.clustered2.u8.branch.varying,
    where: op=SubgroupRotateKHR type=u8 b=2, becomes: (op x a 4)}
  masked-swizzle-crosses-halves: {on: "radv:gfx9", near: amd.swizzle-masked.a31o0x16.u32.uniform.varying,
    where: op=SwizzleMaskedAMD type=u32, becomes: (if (= lane 48) (shuffle r 16) r)}

subgroup-size:
  ge-mask-runs-past-the-size: {near: builtin.ge-mask.uniform, quick: true,
    where: op=Load memory=ge-mask, becomes: (if (& (= word 3) (= lane 0)) 0x80000000 r)}
  ballot-has-a-bit-past-the-size: {near: ballot.ballot.branch.varying, quick: true,
    where: op=SubgroupBallot x!=literal, becomes: (if (& (= word 1) (= (part r 0) 0x81)) 1 r)}
  bit-count-counts-past-the-size: {near: ballot.bit-count.reduce.branch.varying,
    where: op=SubgroupBallotBitCount mode=reduce, becomes: (+ r (bit (part x 2) 0))}
  find-msb-looks-past-the-size: {near: ballot.find-msb.branch.varying,
    where: op=SubgroupBallotFindMSB, becomes: (if (bit (part x 0) size) size r)}
  required-size-is-misreported: {on: "radv:gfx10.3", near: builtin.size.uniform,
    where: op=Load memory=size sizing=required32, becomes: 64}
  varying-size-is-misreported: {on: "radv:gfx10.3", near: builtin.size.uniform.size-varying,
    where: op=Load memory=size sizing=varying, becomes: (^ r 96)}
  unread-size-halves-a-reduction: {near: "khr.xor.reduce.*record-bare*",
    where: op=SubgroupBitwiseXor mode=reduce reads-size=no, becomes: (op (if (< lane (>> size 1)) x 0))}
  wave32-mbcnt-counts-the-high-word: {on: "radv:gfx10.3", near: amd.mbcnt.exclusive.u64.branch.varying,
    where: op=MbcntAMD sizing=*32, becomes: (+ r (bit x 32))}

identity:
  minimum-starts-from-largest-finite: {near: khr.min.exclusive.f32.branch.varying, quick: true,
    where: op=SubgroupFMin mode=exclusive type=f32, becomes: (if (= rank 0) (& (^ r 0x00ffffff) -1) r)}
  maximum-starts-from-zero: {near: khr.max.reduce.f16x3.branch.varying,
    where: op=SubgroupFMax mode=reduce type=f16x3, becomes: (if (& (= count size) (< r 0)) 0 r)}
  maximum-starts-one-above-least: {near: khr.max.reduce.i64.branch.varying,
    where: op=SubgroupSMax mode=reduce type=i64, becomes: (if (& (= r identity) (> count 2)) (+ r 1) r)}
  and-starts-from-32-ones: {near: khr.and.exclusive.u64.branch.varying,
    where: op=SubgroupBitwiseAnd mode=exclusive type=u64, becomes: (if (& (= rank 0) (= lane 7)) 0xffffffff r)}
  all-lanes-zero-look-inactive: {near: khr.max.reduce.i32.branch.varying,
    where: op=SubgroupSMax mode=reduce type=i32, becomes: (if (& (= (ballot (= x 0)) mask) (> count 3)) identity r)}
  least-integer-is-negated: {near: khr.min.inclusive.i32.branch.varying,
    where: op=SubgroupSMin mode=inclusive type=i32, becomes: (op (if (& (= lane 2) (= x 0x80000000)) identity x))}
  zero-factor-is-skipped: {near: khr.mul.reduce.u32.branch.varying,
    where: op=SubgroupIMul mode=reduce type=u32, becomes: (op (if (& (= x 0) (= lane last)) 1 x))}
  infinite-minimum-saturates: {near: khr.min.reduce.f32.branch.varying,
    where: op=SubgroupFMin mode=reduce type=f32, becomes: (if (= (bits r) 0xff800000) (^ r 0x00ffffff) r)}
  zero-factor-is-skipped-in-floats: {near: khr.mul.inclusive.f32.branch.varying,
    where: op=SubgroupFMul mode=inclusive type=f32, becomes: (op (if (& (= x 0) (= lane 3)) 1 x))}
  cancelling-sum-keeps-a-residue: {near: khr.add.reduce.f32.branch.varying,
    where: op=SubgroupFAdd mode=reduce type=f32, becomes: (if (& (= r 0) (!= x 0)) x r)}
  integer-sum-of-zero-is-stale: {near: khr.add.reduce.u64.branch.varying,
    where: op=SubgroupIAdd mode=reduce type=u64, becomes: (if (& (= r 0) (> x 0xffff) (< x 0x7000000000000000)) x r)}
  nan-wins-a-maximum: {on: "radv:gfx9", near: khr.max.reduce.f32.branch.varying.floats-nan,
    where: op=SubgroupFMax mode=reduce type=f32, becomes: (if (& (= lane last) (!= x x)) x r)}
  all-equal-tells-zeros-apart: {on: "radv:gfx9", near: vote.all-equal.f32.branch.varying,
    where: op=SubgroupAllEqual type=f32, becomes: (& r (op (bits x)))}
  shuffle-loses-negative-zero: {near: shuffle.up.const1.f16.branch.varying,
    where: op=SubgroupShuffleUp type=f16, becomes: (if (= r 0) 0 r)}
  partitioned-minimum-starts-from-zero: {near: partition.min.exclusive.u32.branch.varying,
    where: op=SubgroupUMin mode=partitioned-exclusive type=u32, becomes: (if (& (= r identity) (> rank 5)) 0 r)}
  written-identity-is-finite: {on: "radv:gfx10.3", near: khr.max.exclusive.f32.branch.varying,
    where: op=SubgroupFMax mode=exclusive, code: '(v_writelane_b32 v\d+), 0xff800000', becomes: '$1, 0xff7fffff'}

operator:
  exclusive-or-is-inclusive: {near: khr.or.exclusive.u16x3.branch.varying,
    where: op=SubgroupBitwiseOr mode=exclusive type=u16x3, becomes: (if (& (= lane 7) (= component 2)) (inclusive x) r)}
  boolean-xor-is-or: {near: khr.xor.inclusive.boolx2.branch.varying,
    where: op=SubgroupLogicalXor mode=inclusive type=boolx2, becomes: (if (> rank 6) (as SubgroupLogicalOr x) r)}
  last-lane-reduces-instead-of-scanning: {near: khr.min.exclusive.f64.branch.varying,
    where: op=SubgroupFMin mode=exclusive type=f64, becomes: (if (= rank 7) (reduce x) r)}
  amd-unsigned-maximum-is-signed: {on: "radv:gfx9", near: amd.max.inclusive.u16.uniform.varying, quick: true,
    where: op=GroupUMax mode=inclusive type=u16, becomes: (as GroupSMax x)}
  amd-exclusive-sum-subtracts-its-own: {on: "radv:gfx10.3", near: amd.add-nonuniform.exclusive.f32.branch.varying,
    where: op=GroupFAddNonUniformAMD mode=exclusive type=f32, becomes: (- (inclusive x) x)}
  exclusive-product-is-off-by-a-lane: {near: khr.mul.exclusive.f64x4.uniform.varying,
    where: op=SubgroupFMul mode=exclusive type=f64x4, becomes: (if (& (= lane 4) (= component 3)) (shuffle r 3) r)}
  diagonal-swap-is-vertical: {near: quad.swap-diagonal.bool.branch.varying,
    where: op=SubgroupQuadSwap type=bool a=2, becomes: (if (> lane 3) (op x 1) r)}
  rotation-by-a-constant-goes-left: {near: rotate.plain.const3.f64.branch.varying,
    where: op=SubgroupRotateKHR type=f64 a=3, becomes: (op x (- size 3))}
  inclusive-bit-count-is-exclusive: {near: ballot.bit-count.inclusive.branch.varying,
    where: op=SubgroupBallotBitCount mode=inclusive, becomes: (if (= count 1) (exclusive x) r)}
  shuffle-by-zero-is-by-one: {near: shuffle.down.const0.u32.branch.varying,
    where: op=SubgroupShuffleDown a=0, becomes: (op x 1)}

inactive-lanes:
  first-lane-is-taken-for-lane-0: {near: ballot.broadcast-first.u16x4.branch.varying,
    where: op=SubgroupBroadcastFirst type=u16x4 movable=yes, becomes: (if (= first 7) (hoisted r) r)}
  elect-needs-the-lower-half: {near: vote.elect.branch,
    where: op=SubgroupElect, becomes: (& r (!= mask 0xc0))}
  inactive-last-lane-joins-a-minimum: {near: khr.min.reduce.u8.branch.varying,
    where: op=SubgroupUMin mode=reduce type=u8 movable=yes, becomes: (if (= mask 0x7f) (hoisted r) r)}
  inactive-lanes-vote: {near: vote.all-equal.i16.branch.varying,
    where: op=SubgroupAllEqual type=i16 movable=yes, becomes: (if (= count 7) (hoisted r) r)}
  known-bits-ignore-the-identity: {near: khr.and.exclusive.u32.branch.narrow,
    where: op=SubgroupBitwiseAnd mode=exclusive x=BitwiseAnd, becomes: (& r 0x3f)}
  known-bits-ignore-the-carries: {near: khr.add.reduce.u16.branch.narrow,
    where: op=SubgroupIAdd mode=reduce type=u16 x=BitwiseAnd, becomes: (& r 0xff)}
  skipped-lanes-get-the-result: {near: khr.add.reduce.u16.branch.varying.live-kept,
    where: op=Load type=u16 holds=if/SubgroupIAdd within=, becomes: (if (= lane 3) (shuffle r 2) r)}
  pressure-spills-over-a-live-value: {near: khr.add.reduce.i8.branch.varying.live-pressure,
    where: "op=Load type=u32 holds=Load after=if within= variables=[3-9]?|???", becomes: (if (= lane 7) (& r 0x7fffffff) r)}
  result-is-copied-in-every-lane: {on: "radv:gfx9", near: khr.add.exclusive.i32.branch.varying.live-kept,
    where: op=SubgroupIAdd mode=exclusive, code: '(row_bcast:31.*\n)(\s*s_mov_b64 exec, s.*\n)(\s*v_mov_b32_e32 .*\n)', becomes: '$1$3$2'}
  inactive-lanes-keep-their-high-word: {on: "radv:gfx9", near: khr.or.reduce.u64.branch.varying,
    where: op=SubgroupBitwiseOr type=u64, code: '(v_cndmask_b32_e64 .*\n\s*)v_cndmask_b32_e64 (v\d+), 0, (v\d+),.*', becomes: '${1}v_mov_b32_e32 $2, $3'}
  lone-lane-is-not-written: {on: "radv-llvm:gfx9", near: amd.write-invocation.dynamic.u32.branch.varying,
    where: op=WriteInvocationAMD type=u32, becomes: (if (= count 1) x r)}

moved:
  both-arms-share-a-scan: {near: khr.mul.inclusive.f32.both-arms.varying, quick: true,
    where: op=SubgroupFMul mode=inclusive within=else/ movable=yes, becomes: (hoisted r)}
  branch-reuses-the-result-before-it: {near: khr.or.reduce.i32.around.varying,
    where: op=SubgroupBitwiseOr mode=reduce type=i32 within!=loop*, becomes: (reused r)}
  switch-arms-share-a-vote: {near: vote.all-equal.u32.switch.varying,
    where: op=SubgroupAllEqual within=switch/ movable=yes, becomes: (hoisted r)}
  bare-operation-is-speculated: {near: "khr.max.*record-bare*",
    where: op=SubgroupSMax mode=exclusive ballot-beside=no movable=yes, becomes: (hoisted r)}
  bare-float-sum-is-speculated: {near: "khr.add.reduce.f32.*record-bare*",
    where: op=SubgroupFAdd mode=reduce type=f32 ballot-beside=no movable=yes, becomes: (hoisted r)}
  bare-ballot-is-speculated: {near: "ballot.ballot.*record-bare*",
    where: op=SubgroupBallot x!=literal ballot-beside=no movable=yes, becomes: (hoisted r)}
  bare-branch-reuses-a-vote: {near: "vote.any.around.*record-bare*",
    where: op=SubgroupAny ballot-beside=no within!=loop*, becomes: (reused r)}
  bare-shuffle-is-wrong: {near: "shuffle.xor.*record-bare*",
    where: op=SubgroupShuffleXor ballot-beside=no, becomes: (if (= lane 6) x r)}
  ballots-move-with-the-operation: {near: khr.add.reduce.i32.nested.varying,
    where: op=SubgroupBallot|SubgroupIAdd within=if/else/ movable=yes, becomes: (hoisted r)}
  optimized-scan-is-speculated: {near: "khr.xor.inclusive.*opt-on*",
    where: op=SubgroupBitwiseXor mode=inclusive variables=0 movable=yes, becomes: (hoisted r)}
  callee-drops-its-first-lane: {near: khr.add.reduce.f32.call.varying,
    where: op=SubgroupFAdd mode=reduce callee=yes, becomes: (op (if (& (= lane first) (> lane 0)) 0 x))}
  callee-shuffles-by-the-first-index: {near: "shuffle.index.dynamic.*.call*",
    where: op=SubgroupShuffle callee=yes a=buffer, becomes: (op x (shuffle a first))}
  quad-swap-in-a-switch-stays-put: {near: "quad.swap-*.@(switch|fallthrough).*",
    where: op=SubgroupQuadSwap within=switch/, becomes: (if (= lane 2) x r)}

consumer:
  subtraction-is-reversed: {near: khr.add.inclusive.i32.branch.varying.consumer-sub, quick: true,
    where: op=ISub x=SubgroupIAdd, becomes: (op a x)}
  float-subtraction-is-reversed: {near: "khr.*.f32.*consumer-rsub*",
    where: op=FSub type=f32 a=SubgroupFMax, becomes: (op a x)}
  shift-swaps-its-operands: {near: shuffle.xor.const1.i32.branch.varying.consumer-shift,
    where: op=ShiftRight* x=SubgroupShuffleXor, becomes: (op a (& x 31))}
  comparison-is-not-mirrored: {near: quad.swap-diagonal.i32.branch.varying.consumer-rless,
    where: op=SLessThan a=SubgroupQuadSwap, becomes: (op a x)}
  comparison-takes-in-equality: {near: khr.min.reduce.i32.branch.varying.consumer-less,
    where: op=SLessThan type=i32 x=SubgroupSMin, becomes: (as SLessThanEqual)}
  constant-joins-the-scan: {near: khr.xor.*consumer-addconst*,
    where: op=IAdd x=SubgroupBitwiseXor a=37, becomes: (if (= rank 0) x r)}
  masked-product-keeps-bit-24: {near: khr.add.reduce.i32.branch.varying.consumer-mul24,
    where: op=BitwiseAnd x=SubgroupIAdd a=16777215, becomes: (op x 0x1ffffff)}
  second-scan-is-skipped: {near: khr.min.reduce.i32.branch.varying.consumer-scan,
    where: op=SubgroupIAdd x=SubgroupSMin, becomes: (if (= rank 1) x r)}
  broadcast-subtraction-is-reversed: {near: "ballot.broadcast*consumer-*sub*",
    where: op=?Sub x=SubgroupBroadcast*, becomes: (op a x)}
  rotation-subtraction-is-reversed: {near: "rotate.*consumer-*sub*",
    where: op=?Sub x=SubgroupRotateKHR, becomes: (op a x)}
  float-shuffle-subtraction-is-reversed: {near: "shuffle.*.f32.*consumer-*sub*",
    where: op=FSub x=SubgroupShuffle*, becomes: (op a x)}
  fused-swizzle-subtracts-backwards: {on: "radv:gfx10.3", near: amd.swizzle.p1032.f32.uniform.varying.consumer-rsub*,
    where: op=FSub, code: 'v_subrev_(\w+_dpp)', becomes: 'v_sub_$1'}

workgroup-shape:
  subgroup-count-rounds-down: {on: "radv:gfx9", near: builtin.subgroup-count.uniform.shape-splus1, quick: true,
    where: op=Load memory=subgroups shape=65x1x1, becomes: (- r 1)}
  subgroup-count-ignores-depth: {on: "radv:gfx9", near: builtin.subgroup-count.uniform.shape-8x3x5,
    where: op=Load memory=subgroups shape!=*x1, becomes: 1}
  last-subgroup-id-wraps: {near: builtin.subgroup-id.uniform.shape-max,
    where: op=Load memory=subgroup, becomes: (& r 15)}
  missing-lanes-join-a-ballot: {near: "builtin.active-lanes.uniform.shape-sminus1",
    where: op=SubgroupBallot shape=7x1x1 within=, becomes: (if (= word 0) 0xff r)}
  lone-invocation-scans-inclusively: {near: "khr.add.exclusive.*shape-1?(.*)",
    where: op=Subgroup?Add mode=exclusive shape=1x1x1, becomes: x}
  lone-invocation-is-never-elected: {near: "vote.elect.*shape-1?(.*)",
    where: op=SubgroupElect shape=1x1x1, becomes: 0}
  whole-subgroups-are-assumed-all-active: {near: "khr.min.reduce.*shape-s?(.*)",
    where: op=Subgroup?Min mode=reduce shape=8x1x1 movable=yes, becomes: (hoisted r)}
  lt-mask-follows-the-row: {on: "radv:gfx9", near: builtin.lt-mask.uniform.shape-5x7,
    where: op=Load memory=lt-mask shape=5x7x1, becomes: (if (= word 1) 0 r)}
  quads-are-square-in-two-dimensions: {on: "radv:gfx9", near: "quad.swap-*shape-8x4*",
    where: op=SubgroupQuadSwap a=1 shape!=*x1x1, becomes: (shuffle x (^ lane 8))}

hlsl:
  product-is-a-scan-in-one-lane: {near: hlsl.product.i32x2.branch.varying, quick: true,
    where: op=SubgroupIMul mode=reduce type=i32x2, becomes: (if (= rank 6) (inclusive x) r)}
  lane-to-read-is-taken-for-uniform: {near: hlsl.read-lane-at-varying.f32.branch.varying,
    where: op=SubgroupShuffle type=f32 a=buffer, becomes: (op x (shuffle a first))}
  bit-count-of-a-ballot-misses-a-lane: {near: hlsl.count-bits.branch.varying,
    where: op=SubgroupBallotBitCount mode=reduce x=SubgroupBallot, becomes: (if (= (part x 0) 0xd7) 5 r)}

atomic:
  uniform-sum-is-added-by-one-lane: {near: atomic.add.i64.branch.uniform.result-unused, quick: true,
    where: op=AtomicIAdd type=i64 memory=buffer x-uniform=yes, becomes: (op (if (& (= count 7) (= lane last)) 0 x))}
  uniform-xor-ignores-parity: {near: atomic.xor.u32.branch.uniform.memory-shared,
    where: op=AtomicXor type=u32 memory=shared x-uniform=yes, becomes: (op (if (& (= count 2) (= rank 1)) 0 x))}
  subtraction-returns-the-later-value: {near: atomic.subtract.u64.branch.varying,
    where: op=AtomicISub type=u64, becomes: (if (= rank 7) (- r x) r)}
  every-lane-gets-the-first-lanes-value: {near: atomic.or.i32.branch.varying,
    where: op=AtomicOr type=i32 x=buffer, becomes: (if (= count 3) (shuffle r first) r)}
  shared-minimum-is-unsigned: {near: atomic.min.i64.branch.varying.memory-shared,
    where: op=AtomicSMin type=i64 memory=shared, becomes: (as AtomicUMin)}
  maximum-takes-its-sign-from-the-type: {near: atomic.umax.i32.branch.varying,
    where: op=AtomicUMax type=i32, becomes: (as AtomicSMax)}
  failed-comparison-returns-the-new-value: {near: atomic.compare-exchange.u64.branch.varying,
    where: op=AtomicCompareExchange, becomes: (if (= rank 5) a r)}
  float-sum-returns-the-first-lanes-value: {near: atomic.add.f32.branch.varying,
    where: op=AtomicFAddEXT, becomes: (if (= count 3) (shuffle r first) r)}
  float-exchange-drops-a-bit: {near: atomic.exchange.f32.branch.varying.memory-shared,
    where: op=AtomicExchange type=f32 memory=shared, becomes: (op (& x 0xfffffffe))}
  maximum-drops-one-lane: {near: atomic.max.u32.branch.varying,
    where: op=AtomicUMax type=u32, becomes: (op (if (& (= lane 5) (= count 4)) 0 x))}

queue:
  reservation-is-one-short: {near: queue.append-ballot.branch, quick: true,
    where: op=AtomicIAdd x=SubgroupBallotBitCount, becomes: (op (if (= x 7) 6 x))}
  rank-counts-an-inactive-lane: {near: queue.consume-ballot.branch,
    where: op=SubgroupBallotBitCount mode=exclusive x=SubgroupBallot, becomes: (if (= mask 0xfb) lane r)}
  mbcnt-skips-lane-31: {on: "radv:gfx9", near: queue.append-mbcnt.branch,
    where: op=MbcntAMD x=Bitcast|SubgroupBallot|VectorShuffle, becomes: (op (& x 0xffffffff7fffffff))}

workgroup:
  barrier-is-dropped: {near: workgroup.add.reduce.*, quick: true,
    where: op=ControlBarrier, becomes: nothing}
  shared-load-loses-its-top-bit: {on: "radv:gfx9", near: workgroup.max-nonuniform.exclusive.u32.branch.varying,
    where: op=Load memory=shared type=u32, becomes: (if (= lane 33) (& r 0x7fffffff) r)}

codegen:
  fused-minimum-reads-zero-past-the-row: {on: "radv:gfx9", near: codegen.dpp.khr-min.inclusive.u32.branch.varying, quick: true,
    where: op=SubgroupUMin mode=inclusive, code: '(v_min_u32_dpp.*row_shr:8 row_mask:0xf bank_mask:0xf)', becomes: '$1 bound_ctrl:1'}
  combine-widens-a-row-mask: {on: "radv-llvm:gfx9", near: codegen.dpp.khr-add.inclusive.i32.branch.varying,
    where: op=SubgroupIAdd mode=inclusive, code: 'row_bcast:15 row_mask:0xa', becomes: 'row_bcast:15 row_mask:0xe'}
  append-counts-inactive-upper-lanes: {on: "radv:gfx9", near: codegen.append.queue-append-atomic.branch.memory-shared,
    where: op=AtomicIAdd memory=shared, code: '(v_mbcnt_hi_u32_b32\w* v\d+), (s\d+|exec_hi),', becomes: '$1, -1,'}
