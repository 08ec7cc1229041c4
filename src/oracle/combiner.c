#include "oracle/combiner.h"

uint64_t combiner_identity(Combiner combiner, Scalar scalar)
{
    bool is_float = scalar_is_float(scalar);
    switch (combiner_info[combiner].identity) {
    case IDENTITY_ONE:
        return is_float ? float_from_double(scalar, 1) : 1;
    case IDENTITY_ALL_ONES:
        return scalar_all_ones(scalar);
    case IDENTITY_GREATEST:
        return is_float ? float_from_double(scalar, INFINITY)
                        : scalar_all_ones(scalar) ^ order_bias(scalar);
    case IDENTITY_LEAST:
        return is_float ? float_from_double(scalar, -INFINITY) : order_bias(scalar);
    default:
        return 0;
    }
}
