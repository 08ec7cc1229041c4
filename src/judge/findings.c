/* Keeps each case's worst finding, and of those the one with the fewest active lanes. */
#include "judge/recording.h"

#include "base/text.h"

#include <inttypes.h>

Evidence *score_finding(Arena *arena, CaseScore *score, Finding finding, unsigned trial,
                        LaneMask present)
{
    Verdict *verdict = &score->verdict;
    if (finding.status < verdict->status)
        return NULL;
    bool worse = finding.status > verdict->status;
    verdict->wrong_lanes = (worse ? 0 : verdict->wrong_lanes) + lanes_count(finding.wrong);
    if (worse)
        score->breakages.count = 0;
    if (finding.breakage.rule)
        breakages_add(arena, &score->breakages, finding.breakage);
    else
        diagnose_results(arena, finding.results, &score->breakages);
    if (!worse && lanes_count(finding.active) >= score->evidence_lanes)
        return NULL;
    verdict->status = finding.status;
    verdict->rule = finding.rule;
    score->evidence_lanes = lanes_count(finding.active);
    Evidence *evidence = &verdict->evidence;
    *evidence = (Evidence){trial, "", ARENA_NEW(arena, LaneRow, lanes_count(present)), 0};
    FOR_EACH_LANE (lane, present)
        evidence->rows[evidence->row_count++] = (LaneRow){
            lane, lanes_have(finding.active, lane), lanes_have(finding.wrong, lane), "", "", ""};
    return evidence;
}

Verdict score_verdict(Arena *arena, const CaseScore *score)
{
    Verdict verdict = score->verdict;
    verdict.symptoms = breakages_to_symptoms(arena, score->breakages);
    verdict.blame = verdict.status == STATUS_FAIL ? BLAME_DRIVER : BLAME_NONE;
    return verdict;
}

Evidence *note_finding(Judge *judge, size_t case_index, Finding finding)
{
    const Subgroup *subgroup = &judge->subgroup;
    return score_finding(judge->arena, &judge->scores[case_index], finding,
                         judge->chunk * judge->program->trials + subgroup->trial,
                         subgroup->present);
}

Evidence *note_shared_fault(Judge *judge, Finding finding, const char *where, const char *expected,
                            const char *actual)
{
    Evidence *evidence = NULL;
    for (size_t i = 0; i < judge->program->batch.count; i++) {
        judge->scores[i].verdict.lanes += lanes_count(finding.wrong);
        evidence = note_finding(judge, i, finding);
        for (size_t row = 0; evidence && row < evidence->row_count; row++) {
            evidence->where = where;
            evidence->rows[row].expected = evidence->rows[row].wrong ? expected : "";
            evidence->rows[row].actual = evidence->rows[row].wrong ? actual : "";
        }
    }
    return evidence;
}

bool reads_best_in_hex(const Operation *operation)
{
    return combiner_is_bitwise(operation->combiner) || !operation_takes_value(operation);
}

const char *format_lanes(Arena *arena, LaneMask lanes)
{
    uint64_t high = (uint64_t)(lanes >> 64);
    return high ? arena_printf(arena, "0x%" PRIx64 "%016" PRIx64, high, (uint64_t)lanes)
                : arena_printf(arena, "0x%" PRIx64, (uint64_t)lanes);
}

const char *format_place(const Judge *judge, unsigned site_number, unsigned visit)
{
    const Flow *flow = judge->program->setting.flow;
    const Site *site = &flow->sites[site_number];
    Text text = {0};
    text_printf(&text, "subgroup %u", judge->subgroup.id);
    if (flow->site_count > 1)
        text_printf(&text, ", site %u", site_number);
    visit -= site->first_visit;
    if (site->loop_depth > 1)
        text_printf(&text, ", outer iteration %u", visit / LOOP_TRIPS);
    if (site->loop_depth > 0)
        text_printf(&text, ", iteration %u", visit % LOOP_TRIPS);
    return text_finish(&text, judge->arena);
}

const char *format_values(Arena *arena, Scalar scalar, const LaneValues *values, unsigned lane,
                          unsigned first, unsigned count, bool hex)
{
    Text text = {0};
    char buffer[SCALAR_TEXT_SIZE];
    for (unsigned c = first; c < first + count; c++)
        text_printf(&text, "%s%s", c > first ? " " : "",
                    scalar_format(scalar, values->at[c][lane], hex, buffer));
    return text_finish(&text, arena);
}
