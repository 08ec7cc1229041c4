producer:
  # min(-v) becomes -min(v), and max likewise, without swapping the operator.
  negation-pulled-out-of-min-max:
    inlined: true
    where: "op=Subgroup[SF]Min|Subgroup[SF]Max x.op=SNegate|FNegate"
    becomes: "(like x (op x.x))"
  # add(extend(v)) becomes extend(add(v)), and mul likewise, so it wraps at the narrow width.
  sum-done-before-widening:
    inlined: true
    where: "op=SubgroupIAdd|SubgroupIMul x.op=UConvert|SConvert"
    becomes: "(like x (op x.x))"
  # max(v * k) becomes max(v) * k for a uniform k, whatever its sign and though it may wrap.
  uniform-factor-pulled-out-of-min-max:
    inlined: true
    where: "op=Subgroup[SUF]Min|Subgroup[SUF]Max x.op=IMul|FMul|VectorTimesScalar x.a-uniform=yes x.x-uniform=no"
    becomes: "(like x (op x.x))"
  # ballot(!c) becomes ~ballot(c), which sets the bits of inactive lanes.
  ballot-of-not-is-complement:
    inlined: true
    where: "op=SubgroupBallot x.op=LogicalNot"
    becomes: "(| r (if (= word 0) (& (^ mask -1) (- (<< 1 size) 1)) 0))"
  # A phi of uniform values is taken as uniform though the branch diverges, so an idempotent operation is dropped.
  merge-of-uniform-values-is-uniform:
    inlined: true
    where: "op=Subgroup[SUF]Min|Subgroup[SUF]Max|SubgroupBitwiseAnd|SubgroupBitwiseOr|SubgroupBroadcast*|SubgroupShuffle* mode=reduce|inclusive|none x.op=Phi x.from=merged/ x.x-uniform=yes x.a-uniform=yes"
    becomes: "x"
  # An operation on one component of a vector loses the swizzle and reads component 0.
  component-selection-lost:
    inlined: true
    where: "op=SubgroupQuad*|SubgroupBroadcast*|SubgroupShuffle* x.op=CompositeExtract x.x.result=*x[234]"
    becomes: "(op (part x.x 0))"
  # A scan's result is taken as uniform like a reduction's, so reading it from another lane is dropped.
  scan-is-uniform-to-lane-reads:
    inlined: true
    where: "op=SubgroupBroadcast*|SubgroupShuffle* x.mode=inclusive|exclusive"
    becomes: "x"
  # add(int(f)) becomes int(add(f)), so the fractions are not dropped first.
  sum-done-before-float-to-int:
    inlined: true
    where: "op=SubgroupIAdd x.op=ConvertFToS|ConvertFToU"
    becomes: "(like x (as SubgroupFAdd x.x))"
lane-argument:
  # shuffle(v, lane ^ c) becomes a quad permute for any constant, which keeps only its low two bits.
  lane-xor-constant-is-a-quad-permute:
    inlined: true
    where: "op=SubgroupShuffle a.op=BitwiseXor a.x.memory=lane a.a.op=Constant"
    becomes: "(op x (like a a.x (& a.a 3)))"
  # shuffle(v, k - lane) is matched as if subtraction commuted, and becomes a rotation by -k.
  reversal-matched-as-offset:
    inlined: true
    where: "op=SubgroupShuffle a.op=ISub a.x-uniform=yes a.a.memory=lane"
    becomes: "(op x (& (- lane a.x) (- size 1)))"
  # An index made by shifting down or dividing the lane's id is taken as uniform, and read from the first lane.
  lane-divided-is-uniform:
    inlined: true
    where: "op=SubgroupShuffle a.from=*ShiftRight*/lane/*|*[US]Div/lane/*"
    becomes: "(op x (shuffle a first))"
  # A lane index that is the loop counter shares its register with the incremented counter.
  counter-read-after-its-increment:
    inlined: true
    where: "op=SubgroupBroadcast|SubgroupShuffle a.op=Phi a.from=carried/"
    becomes: "(op x (& (+ a 1) (- size 1)))"
  # Reading the lane at a ballot's lowest bit becomes broadcastFirst, whatever the ballot's predicate.
  lowest-ballot-bit-is-the-first-lane:
    inlined: true
    where: "op=SubgroupBroadcast|SubgroupShuffle a.op=SubgroupBallotFindLSB|FindILsb"
    becomes: "(op x first)"
  # An index chosen by a select or a branch is taken as uniform, without a look at the condition.
  chosen-index-is-uniform:
    inlined: true
    where: "op=SubgroupShuffle* a.op=Select|Phi a.from!=carried/"
    becomes: "(op x (shuffle a first))"
  # ballotBitExtract at an index computed from the lane's id becomes inverseBallot, the lane's own bit.
  bit-near-own-lane-is-inverse-ballot:
    inlined: true
    where: "op=SubgroupBallotBitExtract a.op!=Load a.from=*lane/*"
    becomes: "(op x lane)"
consumer-context:
  # An inclusive scan and its own operand in a subtraction become the exclusive scan, for any operator and either order.
  inclusive-minus-own-value-is-exclusive:
    inlined: true
    where: "op=Subgroup[IF]Add|Subgroup[IF]Mul|Subgroup[SUF]Min|Subgroup[SUF]Max|SubgroupBitwise* mode=inclusive user.op=ISub|FSub other.is=x"
    becomes: "(fused (exclusive x))"
  # A fixed permute is folded into a subtraction or comparison by swapping the operands, but the opcode is not reversed.
  permute-folded-into-second-operand-commutes:
    inlined: true
    where: "op=SubgroupQuadSwap|SubgroupQuadBroadcast|SubgroupShuffleXor a.op=Constant user.op=ISub|FSub|*LessThan*|*GreaterThan* side=a user.beside=yes"
    becomes: "(fused (like user r other))"
  # An address made from a shuffle's result is taken as uniform, like one from a broadcast.
  permuted-address-uses-a-scalar-access:
    inlined: true
    where: "op=SubgroupShuffle*|SubgroupQuad* feeds=*address/*"
    becomes: "(shuffle r first)"
  # A reduction that bounds a loop is dropped, as the loop runs until its last lane leaves anyway.
  reduced-loop-bound-dropped:
    inlined: true
    where: "op=Subgroup[SU]Min|Subgroup[SU]Max|SubgroupBitwiseOr mode=reduce feeds=*exit/*"
    becomes: "x"
  # A reduction that feeds an atomic is left to the atomic optimiser, which then passes over it.
  reduction-into-an-atomic-dropped:
    inlined: true
    where: "op=Subgroup[IF]Add|Subgroup[IF]Mul|Subgroup[SUF]Min|Subgroup[SUF]Max|SubgroupBitwise* mode=reduce feeds=*atomic/*"
    becomes: "x"
  # extend(add(v)) becomes add(extend(v)), and mul likewise, so it no longer wraps.
  widening-folded-into-the-sum:
    inlined: true
    where: "op=SubgroupIAdd|SubgroupIMul user.op=UConvert|SConvert user.beside=yes"
    becomes: "(fused (op (used x)))"
  # Range analysis takes a ballot's bit count to be below the subgroup size in comparisons, shifts and divisions.
  bit-count-is-below-the-size:
    inlined: true
    where: "op=SubgroupBallotBitCount mode=reduce|inclusive user.op=*Equal|*Than|ShiftRight*|[US]Div|[US]Mod|[US]Min|[US]Max"
    becomes: "(& r (- size 1))"
  # select(c, shuffle(v), w) is fused into one permuted select, which reads c from the source lane too.
  shuffle-sunk-below-a-select:
    inlined: true
    where: "op=SubgroupShuffle*|SubgroupQuadSwap type!=*x[234] user.op=Select side=a|b user.beside=yes"
    becomes: "(fused (like user (op user.x)))"
place:
  # A vote in a loop's header is merged with the loop's own test for live lanes, leaving each lane its own predicate.
  vote-in-a-loop-header-dropped:
    inlined: true
    where: "op=SubgroupAny|SubgroupAll loop-part=header"
    becomes: "x"
  # A function with several callers is specialised for a uniform argument, so an idempotent reduction is dropped.
  shared-function-assumes-a-uniform-argument:
    where: "op=Subgroup[SUF]Min|Subgroup[SUF]Max|SubgroupBitwiseAnd|SubgroupBitwiseOr mode=reduce copies!=1"
    becomes: "x"
  # After a barrier the identity is not set up again, so an exclusive scan gives its first lane that lane's operand.
  identity-register-lost-at-a-barrier:
    inlined: true
    where: "op=Subgroup[IF]Add|Subgroup[IF]Mul|Subgroup[SUF]Min|Subgroup[SUF]Max|SubgroupBitwise* mode=exclusive follows=*ControlBarrier/*"
    becomes: "(if (= rank 0) x r)"
  # In a switch that follows an if, a ballot is masked with the lanes saved for the if, and has bits of other cases.
  switch-after-an-if-keeps-the-full-mask:
    inlined: true
    where: "op=SubgroupBallot within=*switch/ after=if guard.op!=Constant"
    becomes: "(| r (if (= word 0) (& (^ mask -1) (- (<< 1 size) 1)) 0))"
  # Both arms of if (elect()) are taken to hold one lane, so reductions in the else arm are dropped.
  else-of-elect-has-one-lane:
    inlined: true
    where: "op=Subgroup[IF]Add|Subgroup[IF]Mul|Subgroup[SUF]Min|Subgroup[SUF]Max|SubgroupBitwise*|SubgroupAny|SubgroupAll|SubgroupBroadcastFirst mode=reduce|inclusive|none guard.op=SubgroupElect within=*else/"
    becomes: "x"
  # Value numbering ignores the mode, so an operation takes the result of an earlier one on the same operand in its block.
  neighbour-in-another-mode-merged:
    inlined: true
    where: "op=Subgroup[IF]Add|Subgroup[IF]Mul|Subgroup[SUF]Min|Subgroup[SUF]Max|SubgroupBitwise*|SubgroupBallotBitCount twin.op=Subgroup*"
    becomes: "twin"
  # A lane read in an inner loop is hoisted out of both loops, and keeps its first value.
  inner-loop-lane-read-hoisted-too-far:
    inlined: true
    where: "op=SubgroupBroadcast*|SubgroupShuffle*|SubgroupQuad* within=*loop/*loop/*"
    becomes: "(reused r)"
