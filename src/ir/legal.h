/* The one judge of what may be generated, on any device: no undefined behaviour, and no variant
 * that means nothing. */
#pragma once

#include "ir/variant.h"

/* Why the variant is not legal, or NULL. Only the `known` axes are read, and only rules that
 * involve a `changed` one are applied, so a search can test each choice as it makes it. */
const char *variant_validation_error(const Variant *variant, AxisSet known, AxisSet changed);

/* The same for a case of any number of steps. */
const char *case_validation_error(const Case *subject);
