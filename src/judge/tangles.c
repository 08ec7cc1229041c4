/* Which lanes ran each site together. Where the specification promises it, the ballots must match
 * the prediction. Elsewhere correct drivers differ, so the ballots are believed, as long as they
 * agree with each other and with the path that each lane had to take. */
#include "judge/recording.h"

static LaneMask read_ballot(const Judge *judge, Column column, unsigned visit, unsigned lane)
{
    size_t first = output_index(judge, visit, lane) * column.type.width;
    LaneMask ballot = 0;
    for (unsigned word = 0; word < column.type.width; word++)
        ballot |= (LaneMask)read_word(judge->output, column, first + word) << (32 * word);
    return ballot;
}

/* What a wrong lane's ballots should have held: these bits, under the mask. */
typedef struct {
    const char *text;
    LaneMask mask, bits;
} Wanted;

static void note_ballots(Judge *judge, const ExpectedTangle *expected_tangle, LaneMask wrong,
                         LaneMask actual, Wanted wanted, const char *rule, const char *rule_name)
{
    bool missing =
        column_untouched(judge->program->before, judge->output,
                         output_index(judge, expected_tangle->visit, lanes_first(wrong)));
    Breakage breakage = {.rule = rule_name, .ways = workgroup_ways(judge)};
    if (missing)
        breakage.ways |= WAY(ABSENT);
    else if (!(expected_tangle->lanes & ~actual))
        breakage.ways |= WAY(JOINED);
    else if (!(actual & ~expected_tangle->lanes))
        breakage.ways |= WAY(PARTED);
    Evidence *evidence = note_shared_fault(
        judge, (Finding){STATUS_FAIL, rule, expected_tangle->lanes, wrong, breakage},
        format_place(judge, expected_tangle->site, expected_tangle->visit), wanted.text,
        missing ? "never got here"
                : arena_printf(judge->arena, "ballot %s", format_lanes(judge->arena, actual)));
    const Column columns[] = {judge->program->before, judge->program->after};
    FOR_EACH_LANE (lane, wrong)
        for (size_t i = 0; i < COUNT_OF(columns); i++)
            note_expected_ballot(judge, evidence,
                                 (OutputPlace){columns[i], expected_tangle->visit, lane},
                                 wanted.mask, wanted.bits, false);
}

/* The quick test for the usual outcome. */
static bool all_ballots_match(const Judge *judge, const ExpectedTangle *expected_tangle)
{
    Column before = plane_of(judge, judge->program->before, expected_tangle->visit);
    Column after = plane_of(judge, judge->program->after, expected_tangle->visit);
    uint32_t differences = 0;
    for (unsigned word = 0; word < before.type.width; word++) {
        uint32_t wanted = (uint32_t)(expected_tangle->lanes >> 32 * word);
        FOR_EACH_LANE (lane, expected_tangle->lanes) {
            size_t index = (size_t)judge->subgroup.invocation[lane] * before.type.width + word;
            differences |= (read_word(judge->output, before, index) ^ wanted) |
                           (read_word(judge->output, after, index) ^ wanted);
        }
    }
    return !differences;
}

/* The lanes of an expected tangle whose ballots differ from it in the same way as the first that
 * does. */
static LaneMask dissenters(const Judge *judge, const ExpectedTangle *expected_tangle,
                           LaneMask *ballot)
{
    LaneMask found = 0;
    FOR_EACH_LANE (lane, expected_tangle->lanes) {
        LaneMask seen = read_ballot(judge, judge->program->before, expected_tangle->visit, lane);
        if (seen == expected_tangle->lanes)
            seen = read_ballot(judge, judge->program->after, expected_tangle->visit, lane);
        if (seen != expected_tangle->lanes && (!found || seen == *ballot)) {
            found |= lane_bit(lane);
            *ballot = seen;
        }
    }
    return found;
}

static void add_tangle(Judge *judge, const ExpectedTangle *expected_tangle)
{
    judge->observed_tangles[judge->observed_count++] = observed_as_expected(expected_tangle);
}

/* A lane's earliest unclaimed visit to the site with this ballot; MAX_VISITS if there is none. */
static unsigned claim_visit(const Judge *judge, const Site *site, LaneMask *unclaimed,
                            unsigned lane, LaneMask ballot)
{
    for (unsigned visit = site->first_visit; visit < site->first_visit + site->visit_count; visit++)
        if (lanes_have(unclaimed[visit], lane) &&
            read_ballot(judge, judge->program->before, visit, lane) == ballot) {
            unclaimed[visit] &= ~lane_bit(lane);
            return visit;
        }
    return MAX_VISITS;
}

static const char ballot_rule[] =
    "A ballot holds the lane itself, and only lanes that run the same instruction with it and get "
    "the same ballot (SPIR-V 3.3.24, OpGroupNonUniformBallot).";

/* Follows one lane's ballot to the other lanes in it. Returns false if it can't be right. */
static bool gather_by_ballot(Judge *judge, unsigned site, LaneMask *unclaimed, unsigned visit)
{
    const Program *program = judge->program;
    unsigned leader = lanes_first(unclaimed[visit]);
    LaneMask ballot = read_ballot(judge, program->before, visit, leader);
    ObservedTangle *observed = &judge->observed_tangles[judge->observed_count];
    *observed = (ObservedTangle){site, ballot};
    bool possible = lanes_have(ballot, leader), steady = true;
    FOR_EACH_LANE (lane, ballot) {
        unsigned own =
            claim_visit(judge, &program->setting.flow->sites[site], unclaimed, lane, ballot);
        observed->visit[lane] = (uint8_t)own;
        possible = possible && own != MAX_VISITS;
        steady = steady && possible && read_ballot(judge, program->after, own, lane) == ballot;
    }
    if (!possible)
        note_ballots(judge,
                     &(ExpectedTangle){site, visit, judge->subgroup.prediction.visitors[visit]},
                     lane_bit(leader), ballot,
                     (Wanted){"a ballot that its lanes share",
                              ~site_visitors(judge, site) | lane_bit(leader), lane_bit(leader)},
                     ballot_rule, "ballot");
    /* If lanes joined or left between the ballots, which is allowed, nothing can be judged. */
    judge->observed_count += possible && steady;
    return possible;
}

/* A second ballot that differs excuses a lane from judgement, so it must be a ballot at least. */
static void check_second_ballots(Judge *judge, unsigned site, unsigned visit)
{
    ExpectedTangle expected_tangle = {site, visit, judge->subgroup.prediction.visitors[visit]};
    FOR_EACH_LANE (lane, expected_tangle.lanes) {
        LaneMask ballot = read_ballot(judge, judge->program->after, visit, lane);
        Wanted wanted = {"a ballot with this lane", ~judge->subgroup.present | lane_bit(lane),
                         lane_bit(lane)};
        if ((ballot & wanted.mask) != wanted.bits)
            note_ballots(judge, &expected_tangle, lane_bit(lane), ballot, wanted, ballot_rule,
                         "ballot");
    }
}

static void gather_site_by_ballots(Judge *judge, unsigned site_number)
{
    const Site *site = &judge->program->setting.flow->sites[site_number];
    LaneMask unclaimed[MAX_VISITS];
    memcpy(unclaimed, judge->subgroup.prediction.visitors, sizeof unclaimed);
    for (unsigned visit = site->first_visit; visit < site->first_visit + site->visit_count;
         visit++) {
        while (unclaimed[visit])
            if (!gather_by_ballot(judge, site_number, unclaimed, visit))
                return;
        check_second_ballots(judge, site_number, visit);
    }
}

static void check_absentees(Judge *judge, unsigned site_number)
{
    const Subgroup *subgroup = &judge->subgroup;
    const Site *site = &judge->program->setting.flow->sites[site_number];
    for (unsigned visit = site->first_visit; visit < site->first_visit + site->visit_count;
         visit++) {
        ExpectedTangle expected_tangle = {site_number, visit, subgroup->prediction.visitors[visit]};
        Column ballots = plane_of(judge, judge->program->before, visit);
        FOR_EACH_LANE (lane, column_touched(ballots, judge->output, subgroup->invocation,
                                            subgroup->present & ~expected_tangle.lanes))
            note_ballots(judge, &expected_tangle, lane_bit(lane),
                         read_ballot(judge, judge->program->before, visit, lane),
                         (Wanted){"not here", EVERY_LANE, SENTINEL_BYTE * (EVERY_LANE / 255)},
                         "An invocation runs only the path that its own conditions choose "
                         "(SPIR-V 2.11, Structured Control Flow).",
                         "wrong-path");
    }
}

static const char *const promises[RECONVERGE_COUNT] = {
    "Lanes that take the same path stay together, and rejoin after a construct that the whole "
    "workgroup entered (SPIR-V 2.2.5, Control Flow).",
    "Lanes that take the same path stay together, and rejoin after a construct that the whole "
    "subgroup entered (SPV_KHR_subgroup_uniform_control_flow).",
    "Lanes stay together until their paths differ, and rejoin at each merge, continue target and "
    "return, no earlier and no later (SPV_KHR_maximal_reconvergence).",
};

static void gather_site(Judge *judge, unsigned site)
{
    const Setting *setting = &judge->program->setting;
    const Prediction *prediction = &judge->subgroup.prediction;
    Reconvergence rules = binding_reconvergence(setting);
    bool promised = setting->flow->sites[site].promise[rules] != PROMISE_NOTHING &&
                    (!judge->program->splits_lanes || lanes_rejoin(setting, site));
    size_t earlier = judge->observed_count;
    for (unsigned i = 0; i < prediction->tangle_count; i++) {
        const ExpectedTangle *expected_tangle = &prediction->tangles[i];
        if (expected_tangle->site != site)
            continue;
        if (setting->bare || all_ballots_match(judge, expected_tangle)) {
            add_tangle(judge, expected_tangle);
        } else if (promised) {
            LaneMask ballot = 0, wrong = dissenters(judge, expected_tangle, &ballot);
            note_ballots(judge, expected_tangle, wrong, ballot,
                         (Wanted){arena_printf(judge->arena, "ballot %s",
                                               format_lanes(judge->arena, expected_tangle->lanes)),
                                  EVERY_LANE, expected_tangle->lanes},
                         promises[rules], "reconvergence");
        } else {
            judge->observed_count = earlier;
            gather_site_by_ballots(judge, site);
            return;
        }
    }
}

void find_observed_tangles(Judge *judge)
{
    judge->observed_count = 0;
    for (unsigned site = 0; site < judge->program->setting.flow->site_count; site++) {
        gather_site(judge, site);
        if (!judge->program->setting.bare)
            check_absentees(judge, site);
    }
}
