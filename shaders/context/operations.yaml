# The operations that are put into each context (docs/contexts.md). In `code`, x is the operand and
# a the lane argument.

add-reduce: {code: subgroupAdd(x), types: numbers}
add-inclusive: {code: subgroupInclusiveAdd(x), types: numbers}
add-exclusive: {code: subgroupExclusiveAdd(x), types: numbers}
mul-reduce: {code: subgroupMul(x), types: numbers, without: scan}
mul-inclusive: {code: subgroupInclusiveMul(x), types: numbers sampled, without: scan}
mul-exclusive: {code: subgroupExclusiveMul(x), types: numbers sampled, without: scan}
min-reduce: {code: subgroupMin(x), types: numbers signs}
min-inclusive: {code: subgroupInclusiveMin(x), types: numbers signs sampled}
min-exclusive: {code: subgroupExclusiveMin(x), types: integers signs sampled}
max-reduce: {code: subgroupMax(x), types: numbers signs}
max-inclusive: {code: subgroupInclusiveMax(x), types: numbers signs sampled}
max-exclusive: {code: subgroupExclusiveMax(x), types: integers signs sampled}
and-reduce: {code: subgroupAnd(x), types: integers bool}
and-inclusive: {code: subgroupInclusiveAnd(x), types: integers bool sampled}
and-exclusive: {code: subgroupExclusiveAnd(x), types: integers bool sampled}
or-reduce: {code: subgroupOr(x), types: integers bool}
or-inclusive: {code: subgroupInclusiveOr(x), types: integers bool sampled}
or-exclusive: {code: subgroupExclusiveOr(x), types: integers bool sampled}
xor-reduce: {code: subgroupXor(x), types: integers bool}
xor-inclusive: {code: subgroupInclusiveXor(x), types: integers bool sampled}
xor-exclusive: {code: subgroupExclusiveXor(x), types: integers bool sampled}
# The first lane gets an infinity, which nothing promises without a float control.
fmin-exclusive: {code: subgroupExclusiveMin(x), types: floats sampled, defined: "!subgroupElect()", without: [feedback, butterfly, scan, around-barrier]}
fmax-exclusive: {code: subgroupExclusiveMax(x), types: floats sampled, defined: "!subgroupElect()", without: [feedback, butterfly, scan, around-barrier]}
add-clustered: {code: "subgroupClusteredAdd(x, 4u)", types: numbers}
max-clustered: {code: "subgroupClusteredMax(x, 2u)", types: integers signs sampled}
or-clustered: {code: "subgroupClusteredOr(x, 4u)", types: bool sampled}

broadcast-first: {code: subgroupBroadcastFirst(x), types: any}
broadcast: {code: "subgroupBroadcast(x, 2u)", types: numbers}
broadcast-dynamic:
  {code: "subgroupBroadcast(x, a)", types: integers uniform, argument: one_lane, needs: subgroupBroadcastDynamicId}
shuffle: {code: "subgroupShuffle(x, a)", types: any lanewise varying distance uniform edge, argument: some_lane}
shuffle-xor: {code: "subgroupShuffleXor(x, a)", types: numbers lanewise varying distance uniform, argument: 1u}
shuffle-up: {code: "subgroupShuffleUp(x, a)", types: numbers lanewise distance uniform, argument: 1u, defined: "lane >= a", without: last-round}
shuffle-down: {code: "subgroupShuffleDown(x, a)", types: numbers lanewise distance uniform sampled, argument: 2u, defined: lane + a < size, without: [last-round, twice, around-barrier]}
quad-broadcast: {code: "subgroupQuadBroadcast(x, 1u)", types: any}
quad-broadcast-dynamic:
  code: subgroupQuadBroadcast(x, a & 3u)
  types: integers uniform lanes-only
  argument: one_lane
  needs: subgroupBroadcastDynamicId
quad-horizontal: {code: subgroupQuadSwapHorizontal(x), types: numbers lanewise}
quad-vertical: {code: subgroupQuadSwapVertical(x), types: floats lanewise sampled}
quad-diagonal: {code: subgroupQuadSwapDiagonal(x), types: integers lanewise sampled}
rotate: {code: "rotated(3u, x, a)", types: integers lanewise scalar uniform sampled, argument: 1u}
rotate-clustered: {code: "cluster_rotated(3u, x, a, 4u)", types: floats scalar uniform sampled, argument: 3u}

all: {code: subgroupAll(x), types: bool, result: bool}
any: {code: subgroupAny(x), types: bool, result: bool}
all-equal: {code: subgroupAllEqual(x), types: any, result: bool, without: [quotient, root, power, reciprocal]}
elect: {code: subgroupElect(), types: bool, result: bool}
ballot: {code: subgroupBallot(x), types: bool, result: ballot}
ballot-word: {code: subgroupBallot(x).x, types: bool, result: uint}
count-reduce: {code: subgroupBallotBitCount(subgroupBallot(x)), types: bool, result: uint}
count-inclusive: {code: subgroupBallotInclusiveBitCount(subgroupBallot(x)), types: bool, result: uint}
count-exclusive: {code: subgroupBallotExclusiveBitCount(subgroupBallot(x)), types: bool, result: uint}
find-lsb: {code: subgroupBallotFindLSB(subgroupBallot(x)), types: bool, result: uint, defined: subgroupAny(x), without: "false"}
find-msb: {code: subgroupBallotFindMSB(subgroupBallot(x)), types: bool sampled, result: uint, defined: subgroupAny(x), without: "false"}
inverse-ballot: {code: subgroupInverseBallot(subgroupBallot(x)), types: bool, result: bool}
bit-extract:
  code: subgroupBallotBitExtract(subgroupBallot(x), a)
  types: bool varying distance uniform
  result: bool
  argument: some_lane

amd-add-exclusive: {code: addInvocationsExclusiveScanNonUniformAMD(x), types: u32 sampled}
amd-swizzle: {code: "swizzleInvocationsAMD(x, uvec4(1, 3, 0, 2))", types: u32 f32 scalar sampled}
amd-mbcnt: {code: mbcntAMD(packUint2x32(subgroupBallot(x).xy)), types: bool, result: uint}
