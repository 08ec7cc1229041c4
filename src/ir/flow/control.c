#include "ir/flow/control.h"

#include <string.h>

#define HOLDS(name, test)                                                                          \
    static LaneMask name(const FlowState *state __attribute__((unused)), LaneMask lanes)           \
    {                                                                                              \
        LaneMask found = 0;                                                                        \
        COLLECT_LANES(found, lane, lanes, ((void)lane, test))                                      \
        return found;                                                                              \
    }
#define CONTROL state->control[lane]

HOLDS(in_mask, (CONTROL & CONTROL_MASK))
HOLDS(in_a, (CONTROL & CONTROL_A))
HOLDS(in_b, (CONTROL & CONTROL_B))
HOLDS(is_odd, lane % 2 == 1)
HOLDS(is_first, lane == 0)
HOLDS(is_third, lane % 3 == 0)
HOLDS(is_low, lane < (CONTROL >> CONTROL_LIMIT_SHIFT & 255))
HOLDS(subgroup_chosen, (CONTROL & CONTROL_SUBGROUP))
HOLDS(workgroup_chosen, state->workgroup % 4 != 3)
HOLDS(is_done, state->iteration >= control_trips(CONTROL, state->depth))
HOLDS(wins_coin, CONTROL >> (CONTROL_COIN_SHIFT + state->iteration) & 1)

const Condition conditions[] = {
    {"mask", "(${control} & 1u) != 0u", in_mask},
    {"a", "(${control} & 2u) != 0u", in_a},
    {"b", "(${control} & 4u) != 0u", in_b},
    {"odd", "(${lane} & 1u) != 0u", is_odd},
    {"first", "${lane} == 0u", is_first},
    {"third", "${lane} % 3u == 0u", is_third},
    {"low", "${lane} < (${control} >> 16 & 255u)", is_low},
    {"subgroup", "(${control} & 8u) != 0u", subgroup_chosen, AGREE_SUBGROUP},
    {"workgroup", "(${workgroup} & 3u) != 3u", workgroup_chosen, AGREE_WORKGROUP},
    {"done", "${iteration} >= ${trips}", is_done, .needs_loop = true},
    {"coin", "(${control} >> ${iteration} & 16u) != 0u", wins_coin, .needs_loop = true},
};
const size_t condition_count = COUNT_OF(conditions);

const Condition *condition_named(const char *name)
{
    for (size_t i = 0; i < condition_count; i++)
        if (strcmp(conditions[i].name, name) == 0)
            return &conditions[i];
    return NULL;
}
