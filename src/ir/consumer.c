#include "ir/consumer.h"

#include "oracle/operations/oracles.h"

const Consumer consumers[] = {
    {"none", "${r}", NULL, ANY_SCALAR},
    {"sub", "${r} - ${y}", consume_subtract, NUMBERS, .takes_other = true},
    {"rsub", "${y} - ${r}", consume_reverse_subtract, NUMBERS, .takes_other = true},
    {"shift", "${r} >> (${y} & ${T}(${bits} - 1))", consume_shift, INTEGERS, .takes_other = true},
    {"rshift", "${y} << (${r} & ${T}(${bits} - 1))", consume_reverse_shift, INTEGERS,
     .takes_other = true},
    {"less", "${less}(${r}, ${y})", consume_less, NUMBERS, RESULT_BOOLS, .takes_other = true},
    {"rless", "${less}(${y}, ${r})", consume_reverse_less, NUMBERS, RESULT_BOOLS,
     .takes_other = true},
    {"mul24", "(${r} & ${T}(0xffffff)) * (${y} & ${T}(0xffffff))", consume_multiply24,
     WIDE_INTEGERS, .takes_other = true},
    {"rmul24", "(${y} & ${T}(0xffffff)) * (${r} & ${T}(0xffffff))", consume_multiply24,
     WIDE_INTEGERS, .takes_other = true},
    {"addconst", "${r} + ${T}(37)", consume_add_constant, INTEGERS},
    {"raddconst", "${T}(37) + ${r}", consume_add_constant, INTEGERS},
    {"scan", "subgroupInclusiveAdd(${r})", consume_inclusive_add, INTEGERS,
     .needs = NEEDS(ARITHMETIC), .crosses_lanes = true},
};
const size_t consumer_count = COUNT_OF(consumers);

const Consumer *consumer_named(const char *name)
{
    for (size_t i = 0; i < consumer_count; i++)
        if (strcmp(consumers[i].name, name) == 0)
            return &consumers[i];
    return NULL;
}
