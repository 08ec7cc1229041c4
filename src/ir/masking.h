/* Values that keep other axes from mattering. In a workgroup of one no flow diverges, so such a
 * case says nothing about its flow beside its operand, say. */
#pragma once

#include "ir/variant.h"

/* The axes that make no difference beside the variant's value on this axis. */
AxisSet axes_masked_by(Axis axis, const Variant *variant);
/* Whether the values on the two axes can matter, as far as those on the `deciding` axes go. The two
 * may mask each other, since no other case could have their pair. */
bool pair_matters(const Variant *variant, Axis a, Axis b, AxisSet deciding);
