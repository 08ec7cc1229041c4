/* Follows the sum that `fed` operands mix in. */
#include "judge/recording.h"

#include "ir/feed.h"

/* Taken from the recording, so that one wrong result is blamed once and not again downstream. */
static uint32_t recorded_word(const Judge *judge, const PlacedStep *placed, unsigned visit,
                              unsigned lane)
{
    LaneValues result;
    column_read_lanes(placed->result, judge->output, output_index(judge, visit, lane), 1, &result);
    return fed_word(placed->result.type.scalar, result.at[0][0]);
}

uint32_t earlier_results(const Judge *judge, const PlacedStep *placed, unsigned visit,
                         unsigned lane)
{
    const Prediction *prediction = &judge->subgroup.prediction;
    const Program *program = judge->program;
    const PlacedStep *first = placed;
    while (first > program->steps && first[-1].case_index == placed->case_index)
        first--;
    const PlacedStep *end = first + program->batch.items[placed->case_index]->step_count;
    uint32_t sum = 0;
    for (unsigned i = 0; i < prediction->tangle_count; i++) {
        const ExpectedTangle *expected_tangle = &prediction->tangles[i];
        if (!lanes_have(expected_tangle->lanes, lane))
            continue;
        for (const PlacedStep *other = first; other < end; other++) {
            if (expected_tangle->visit == visit && other == placed)
                return sum;
            if (other->step->sites >> expected_tangle->site & 1 && step_feeds(other->step))
                sum += recorded_word(judge, other, expected_tangle->visit, lane);
        }
    }
    return sum;
}

/* Whether the first component is open in some lane, other than for an inactive source. */
static bool result_is_open(const Step *step, Tangle tangle)
{
    Expected expected;
    expect_step(step, &tangle, &expected);
    LaneMask open = expected.undefined[0] | expected.advisory[0];
    if (!open || !step->operation->source)
        return open != 0;
    /* Moved as integers, values are undefined for no other reason. */
    tangle.type.scalar = SCALAR_U64;
    expected_reset(&expected);
    step->operation->oracle(&tangle, &expected);
    return (open & ~expected.undefined[0]) != 0;
}

static bool feeds_open_result(const Judge *judge, const PlacedStep *placed)
{
    Operands operands;
    load_operands(judge, placed, &operands);
    for (size_t i = 0; i < judge->observed_count; i++) {
        const ObservedTangle *observed = &judge->observed_tangles[i];
        if (!(placed->step->sites >> observed->site & 1))
            continue;
        gather_operands(judge, placed, observed, &operands);
        if (result_is_open(placed->step, operands.tangle))
            return true;
    }
    return false;
}

bool operand_is_open(const Judge *judge, const PlacedStep *placed)
{
    const Program *program = judge->program;
    for (size_t i = 0; placed->step->origin->feeds_back && i < program->step_count; i++) {
        const PlacedStep *other = &program->steps[i];
        if (other->case_index == placed->case_index && step_may_feed_undefined(other->step) &&
            feeds_open_result(judge, other))
            return true;
    }
    return false;
}
