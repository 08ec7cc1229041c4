#include "suite/control.h"

#include <string.h>

#define HOLDS(name, test)                                                                          \
    static bool name(const LaneState *state)                                                       \
    {                                                                                              \
        return test;                                                                               \
    }

HOLDS(in_mask, (state->control & CONTROL_MASK))
HOLDS(in_a, (state->control & CONTROL_A))
HOLDS(in_b, (state->control & CONTROL_B))
HOLDS(is_odd, state->lane % 2 == 1)
HOLDS(is_first, state->lane == 0)
HOLDS(is_third, state->lane % 3 == 0)
HOLDS(is_low, state->lane < (state->control >> CONTROL_LIMIT_SHIFT & 255))
HOLDS(subgroup_chosen, (state->control & CONTROL_SUBGROUP))
HOLDS(workgroup_chosen, state->workgroup % 4 != 3)
HOLDS(is_done, state->iteration >= control_trips(state->control, state->depth))
HOLDS(wins_coin, state->control >> (CONTROL_COIN_SHIFT + state->iteration) & 1)

const Condition conditions[] = {
    {"mask", "(control & 1u) != 0u", in_mask},
    {"a", "(control & 2u) != 0u", in_a},
    {"b", "(control & 4u) != 0u", in_b},
    {"odd", "(${lane} & 1u) != 0u", is_odd},
    {"first", "${lane} == 0u", is_first},
    {"third", "${lane} % 3u == 0u", is_third},
    {"low", "${lane} < (control >> 16 & 255u)", is_low},
    {"subgroup", "(control & 8u) != 0u", subgroup_chosen, AGREE_SUBGROUP},
    {"workgroup", "(${workgroup} & 3u) != 3u", workgroup_chosen, AGREE_WORKGROUP},
    {"done", "${iteration} >= ${trips}", is_done, .needs_loop = true},
    {"coin", "(control >> ${iteration} & 16u) != 0u", wins_coin, .needs_loop = true},
};
const size_t condition_count = COUNT_OF(conditions);

const Condition *condition_named(const char *name)
{
    for (size_t i = 0; i < condition_count; i++)
        if (strcmp(conditions[i].name, name) == 0)
            return &conditions[i];
    return NULL;
}
