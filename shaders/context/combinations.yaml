# Patterns with a producer and a consumer, or with several operations: each row has the operation as
# OP, and its last expression is stored (docs/contexts.md).
#
# NIR makes one shuffle of a select between two, and splits vectors into components or packs them
# into words. LLVM drops the components of a lane read that nothing uses, and a read of a read.

any:
  twice: OP(T(OP(x)))
  beside-itself: V(OP(x)) + V(2) * V(OP(y))
  select-of-two: mix(OP(x), OP(y), c)

numbers same:
  sum-of-two: OP(x) + OP(y)
  difference-of-two: OP(x) - OP(y)
  minimum-of-two: min(OP(x), OP(y))
  beside-reduction: OP(x) - subgroupAdd(x)
  beside-scan: subgroupInclusiveAdd(x) - OP(x)
  beside-maximum: OP(x) + subgroupMax(x)
  negations: -OP(-x)
  offset: OP(x - u) + u
  butterfly: x += OP(x); x += OP(x); x

integers same:
  complements: ~OP(~x)
  xor-of-two: OP(x) ^ OP(y)

numbers same vector:
  vector-component: OP(T3(y, x, u)).y
  last-component: OP(T4(y, u, T(1), x)).w
  mixed-vector: T3 w = OP(T3(u, x, T(2))); w.x + w.y * T(2) + w.z * T(4)
  swizzled-vector: T2 w = OP(T2(x, y).yx).yx; w.x - w.y * T(2)
  repeated-component: T2 w = OP(T2(x)); w.x + w.y * T(2)

u16 f16 same vector:
  packed-pair: T2 w = T2(x, y); w += OP(w); w.x - w.y

# A NaN in one lane, which NMin and NMax pass over.
f32 same always preserved inexact:
  nan-minimum: x = mix(x, uintBitsToFloat(0x7fc00000u), lane == 0u); nan_min(OP(x), x)
  nan-maximum: x = mix(x, uintBitsToFloat(0x7fc00000u), lane == 0u); nan_max(OP(x), x)
