/* What the files of this folder share: one chunk's recording, read one subgroup at a time. */
#pragma once

#include "judge/finding.h"
#include "stimulus/program.h"

typedef struct {
    unsigned id, size;
    unsigned count; /* of subgroups in its workgroup */
    unsigned workgroup, trial;
    LaneMask present;
    uint32_t invocation[MAX_LANES]; /* each present lane's `id` */
    uint32_t control[MAX_LANES];
    Prediction prediction;
} Subgroup;

/* Lanes that were seen to run a site together. Where nothing is promised, they may have come from
 * different iterations, so each has its own visit. */
typedef struct {
    unsigned site;
    LaneMask lanes;
    uint8_t visit[MAX_LANES];
    bool one_visit; /* known to be the same for all */
} ObservedTangle;

static inline ObservedTangle observed_as_expected(const ExpectedTangle *expected_tangle)
{
    ObservedTangle observed = {expected_tangle->site, expected_tangle->lanes, .one_visit = true};
    memset(observed.visit, (int)expected_tangle->visit, sizeof observed.visit);
    return observed;
}

/* One lane's part in an operation that reaches beyond its subgroup. */
typedef struct {
    uint64_t operand, result;
    uint32_t workgroup;
    uint16_t subgroup;
    uint8_t lane, site, visit, address;
} LogEntry;

/* A step's entries from the current subgroup, workgroup or dispatch, as far as the step reaches. */
typedef struct {
    LogEntry *entries; /* NULL for a lane-wise step */
    size_t count;
} AccessLog;

/* Each has room for any access log's entries. */
typedef struct {
    Orderer *orderer;
    const LogEntry **entries;
    Access *accesses;
    uint64_t *values;
} Scratch;

typedef struct Judge {
    Arena *arena;
    const Program *program;
    unsigned chunk;
    const uint8_t *input, *output;
    CaseScore *scores;

    /* One workgroup's lanes by subgroup, and their invocations by subgroup and lane. */
    unsigned indexed_workgroup;
    LaneMask *present;
    uint32_t *members;

    Subgroup subgroup;
    ObservedTangle *observed_tangles;
    size_t observed_count;

    AccessLog *access_logs; /* one for each step */
    Scratch scratch;        /* empty if all steps are lane-wise */
    bool lost_workgroup;    /* its ids made no sense, so the chunk's access logs lack its entries */
} Judge;

static inline AccessLog *access_log_of(const Judge *judge, const PlacedStep *placed)
{
    return &judge->access_logs[placed - judge->program->steps];
}

static inline WaySet workgroup_ways(const Judge *judge)
{
    const Subgroup *subgroup = &judge->subgroup;
    bool partial = subgroup->count * subgroup->size > judge->program->group_invocations;
    return partial ? WAY(PARTIAL_SUBGROUP) : 0;
}

static inline size_t output_index(const Judge *judge, unsigned plane, unsigned lane)
{
    return (size_t)plane * judge->program->invocations + judge->subgroup.invocation[lane];
}

/* One plane of an output, as a column that Subgroup.invocation indexes. */
static inline Column plane_of(const Judge *judge, Column column, unsigned plane)
{
    column.offset += (size_t)plane * judge->program->invocations * type_stride(column.type);
    return column;
}

static inline uint32_t read_word(const uint8_t *buffer, Column column, size_t index)
{
    uint32_t word;
    memcpy(&word, buffer + column.offset + index * sizeof word, sizeof word);
    return word;
}

/* identity.c. Checks the ids that a workgroup recorded and counts its subgroups; 0 if they make no
 * sense. Then load_subgroup makes one current, and is false if it has no lanes. It may be of
 * an earlier workgroup whose ids made sense. */
unsigned check_identities(Judge *judge, unsigned workgroup, unsigned *highest_id);
bool load_subgroup(Judge *judge, unsigned workgroup, unsigned id, unsigned count);

/* tangles.c. Finds who met whom in the current subgroup, and checks it against the promises. */
void find_observed_tangles(Judge *judge);

/* operands.c. Holds what a Tangle points to. */
typedef struct {
    Tangle tangle;
    LaneValues loaded, operand, other;
    uint32_t argument[MAX_LANES];
    uint64_t returned[MAX_LANES];
} Operands;

void load_operands(const Judge *judge, const PlacedStep *placed, Operands *operands);
/* Completes the tangle for these lanes. */
void gather_operands(const Judge *judge, const PlacedStep *placed, const ObservedTangle *observed,
                     Operands *operands);

/* feed.c. The shader's `fed` sum as this lane reaches the step in this visit. */
uint32_t earlier_results(const Judge *judge, const PlacedStep *placed, unsigned visit,
                         unsigned lane);
/* Whether the step's operand may take in an undefined result in the current subgroup. */
bool operand_is_open(const Judge *judge, const PlacedStep *placed);

/* access_log.c */
void start_access_logs(Judge *judge);
/* Adds the current subgroup's lanes to the access logs. */
void enter_subgroup(Judge *judge);
/* Checks and empties the access logs that reach this far. */
void close_access_logs(Judge *judge, Scope scope);
/* Completes a workgroup operation's tangle from an access log that holds the whole workgroup. */
void add_other_subgroups(const Judge *judge, const PlacedStep *placed,
                         const ObservedTangle *observed, Tangle *tangle);

/* cells.c. Checks the current subgroup's cells against the step's access log. It may leave another
 * subgroup that shares them current. */
void check_cells(Judge *judge, const PlacedStep *placed);

/* clobber.c. Checks what must be unchanged in the current subgroup. */
void check_clobbers(Judge *judge, const PlacedStep *placed, const Operands *operands);
void check_pressure(Judge *judge);
LaneMask site_visitors(const Judge *judge, unsigned site_number);
/* The lanes for which this visit gives the result variable its final value. */
LaneMask last_visitors(const Judge *judge, const PlacedStep *placed,
                       const ObservedTangle *observed);

/* findings.c */
/* score_finding, for a case and the current subgroup. */
Evidence *note_finding(Judge *judge, size_t case_index, Finding finding);
/* A fault in what all cases share. Each wrong lane's row gets the two texts. Returns what
 * note_finding does for the last case. */
Evidence *note_shared_fault(Judge *judge, Finding finding, const char *where, const char *expected,
                            const char *actual);
const char *format_place(const Judge *judge, unsigned site, unsigned visit);

/* regrouping.c. Turns a failure into a warning if nothing is promised at the site, and the wrong
 * lanes are right for another set of the lanes that reach it. */
typedef struct {
    unsigned component;
    LaneMask recorded;
    const uint64_t *actual;
} Mismatch;

void excuse_regrouping(const Judge *judge, const PlacedStep *placed, const ObservedTangle *observed,
                       const Mismatch *mismatch, Finding *finding);

static inline void expect_step(const Step *step, const Tangle *tangle, Expected *expected)
{
    expected_reset(expected);
    step->operation->oracle(tangle, expected);
    if (step->consumer->oracle)
        step->consumer->oracle(tangle, expected);
}

/* expected_outputs.c */
typedef struct {
    Column column;
    unsigned plane, lane, component;
} OutputPlace;

#define UNTOUCHED_BITS (SENTINEL_BYTE * (UINT64_MAX / 255))
#define EVERY_LANE (~(LaneMask)0)

ExpectedOutput *note_expected_output(Judge *judge, Evidence *evidence, OutputPlace place,
                                     uint64_t bits);
/* Where many values are right, and the one that was stored is not. */
void note_ruled_out(Judge *judge, Evidence *evidence, OutputPlace place);
/* `status` is what a miss earned. */
void note_expected_result(Judge *judge, Evidence *evidence, OutputPlace place,
                          const Expected *expected, Status status);
/* The ballot's bits under the mask. Does nothing if there is no evidence. */
void note_expected_ballot(Judge *judge, Evidence *evidence, OutputPlace place, LaneMask mask,
                          LaneMask bits, bool premise);

/* results.c. Compares one step's results for one observed tangle. */
void check_results(Judge *judge, const PlacedStep *placed, const ObservedTangle *observed,
                   const Tangle *tangle);
