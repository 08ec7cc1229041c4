/* Where no reconvergence is promised, lanes may join or part between a ballot and the operation
 * beside it (SPIR-V 2.2.5 neither allows nor forbids it). NVIDIA's driver does so in a loop's break
 * block. A result that is right for some other set of the site's lanes is therefore a warning. */
#include "judge/recording.h"

#include "oracle/compare.h"

/* The search tries every union of the others, so their number is bounded. */
enum { MOST_PARTS = 13 };

/* Lanes that took the same path to the site, which nothing would separate. */
typedef struct {
    LaneMask lanes;
    unsigned visit;
} Part;

typedef struct {
    const Judge *judge;
    const PlacedStep *placed;
    const Mismatch *mismatch;
    Part parts[MOST_PARTS]; /* the first is the one being explained */
    unsigned part_count;
    bool overflowed; /* some parts were left out, so a search that fails proves nothing */
    ObservedTangle guess;
    Operands operands;
    Expected expected;
} RegroupingSearch;

static LaneMask same_path(const Judge *judge, const ExpectedTangle *expected_tangle,
                          unsigned leader)
{
    const Subgroup *subgroup = &judge->subgroup;
    LaneMask lanes = expected_tangle->lanes;
    if (flow_has(judge->program->setting.flow, NODE_SWITCH))
        FOR_EACH_LANE (lane, expected_tangle->lanes)
            if (control_key(subgroup->control[lane]) != control_key(subgroup->control[leader]))
                lanes &= ~lane_bit(lane);
    for (size_t i = 0; i < judge->observed_count; i++) {
        const ObservedTangle *seen = &judge->observed_tangles[i];
        LaneMask here = 0;
        FOR_EACH_LANE (lane, seen->site == expected_tangle->site ? seen->lanes & lanes : 0)
            here |= seen->visit[lane] == expected_tangle->visit ? lane_bit(lane) : 0;
        lanes &= lanes_have(here, leader) ? here : ~here;
    }
    return lanes;
}

static void find_parts(RegroupingSearch *search, unsigned lane, unsigned visit)
{
    const Prediction *prediction = &search->judge->subgroup.prediction;
    search->part_count = 1;
    for (unsigned i = 0; i < prediction->tangle_count; i++) {
        const ExpectedTangle *expected_tangle = &prediction->tangles[i];
        for (LaneMask rest = expected_tangle->site == search->guess.site ? expected_tangle->lanes
                                                                         : 0;
             rest;) {
            Part part = {same_path(search->judge, expected_tangle, lanes_first(rest)),
                         expected_tangle->visit};
            if (part.visit == visit && lanes_have(part.lanes, lane))
                search->parts[0] = part;
            else if (search->part_count < MOST_PARTS)
                search->parts[search->part_count++] = part;
            else
                search->overflowed = true;
            rest &= ~part.lanes;
        }
    }
}

static bool guess_explains(RegroupingSearch *search)
{
    const Mismatch *mismatch = search->mismatch;
    const Step *step = search->placed->step;
    unsigned component = mismatch->component;
    gather_operands(search->judge, search->placed, &search->guess, &search->operands);
    expect_step(step, &search->operands.tangle, &search->expected);
    LaneMask compared = mismatch->recorded & ~search->expected.undefined[component];
    FOR_EACH_LANE (lane, search->parts[0].lanes & compared)
        if (compare_lane(&search->expected, step_result_type(step).scalar, component, lane,
                         mismatch->actual[lane])
                .status == STATUS_FAIL)
            return false;
    return true;
}

/* Larger unions come first, since lanes that join at all usually all do. */
static bool some_union_explains(RegroupingSearch *search, unsigned next, LaneMask lanes)
{
    if (next == search->part_count) {
        search->guess.lanes = lanes;
        return guess_explains(search);
    }
    const Part *part = &search->parts[next];
    if (!(part->lanes & lanes)) {
        FOR_EACH_LANE (lane, part->lanes)
            search->guess.visit[lane] = (uint8_t)part->visit;
        if (some_union_explains(search, next + 1, lanes | part->lanes))
            return true;
    }
    return next > 0 && some_union_explains(search, next + 1, lanes);
}

void excuse_regrouping(const Judge *judge, const PlacedStep *placed, const ObservedTangle *observed,
                       const Mismatch *mismatch, Finding *finding)
{
    const Setting *setting = &judge->program->setting;
    const Site *site = &setting->flow->sites[observed->site];
    if (site->promise[binding_reconvergence(setting)] != PROMISE_NOTHING)
        return;
    RegroupingSearch search = {judge, placed, mismatch, .guess.site = observed->site};
    load_operands(judge, placed, &search.operands);
    for (LaneMask rest = finding->wrong; rest; rest &= ~search.parts[0].lanes) {
        find_parts(&search, lanes_first(rest), observed->visit[lanes_first(rest)]);
        if (some_union_explains(&search, 0, 0))
            continue;
        if (search.overflowed) {
            finding->status = STATUS_WARN;
            finding->breakage.rule = "regrouping";
            finding->rule = "The result is wrong for the lanes that the ballots saw. Other lanes "
                            "may have joined them (SPIR-V 2.2.5), in more ways than can be tried.";
        }
        return;
    }
    finding->status = STATUS_WARN;
    finding->breakage.rule = "regrouping";
    finding->rule = "The operation ran with other lanes than the ballots on both sides of it saw. "
                    "Only maximal reconvergence rules that out here (SPIR-V 2.2.5; "
                    "SPV_KHR_maximal_reconvergence).";
}
