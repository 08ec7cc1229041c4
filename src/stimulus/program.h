/* A batch laid out for one device and subgroup size: where each value lives in the two buffers.
 * The shader, the trial data and the judge all follow it.
 *
 * Inputs are indexed by `at`, trial * lanes + lane, where a subgroup's trial comes from its
 * workgroup and subgroup ids. Outputs are indexed by `id`, the invocation's number, because
 * nothing ties an invocation to a lane. The trials run in chunks, one dispatch each. */
#pragma once

#include "cases/batch.h"
#include "ir/support.h"
#include "stimulus/trial.h"

/* Fills the output buffer before a dispatch, so that a missing or stray write shows. */
enum { SENTINEL_BYTE = 0xa5 };

/* An array in a buffer. An output has a plane of invocations for each visit or rank. */
typedef struct {
    ValueType type;
    size_t offset;
} Column;

void column_read_lanes(Column column, const uint8_t *buffer, size_t first, unsigned lanes,
                       LaneValues *values);
void column_write_lanes(Column column, uint8_t *buffer, size_t first, unsigned lanes,
                        const LaneValues *values);
uint64_t column_read_scalar(Column column, const uint8_t *buffer, size_t index);
void column_write_scalar(Column column, uint8_t *buffer, size_t index, uint64_t value);
/* These two take each lane's index from `indices`. The second gives the lanes that hold anything
 * but the sentinel. */
void column_gather(Column column, const uint8_t *buffer, const uint32_t *indices, LaneMask lanes,
                   LaneValues *values);
LaneMask column_touched(Column column, const uint8_t *buffer, const uint32_t *indices,
                        LaneMask lanes);
bool column_untouched(Column column, const uint8_t *buffer, size_t index);

typedef enum { ROLE_OPERAND, ROLE_OTHER, ROLE_ARGUMENT, ROLE_COUNT } Role;

/* Steps that differ only in mode get the same values, and so share a column. */
typedef struct {
    Column column;
    Role role;
    const Step *step;
    size_t step_index; /* within its case */
    Random stream;
} Input;

typedef struct {
    const Step *step;
    size_t case_index;
    const Spelling *spelling;
    bool lowered, floats_preserved;
    const Input *inputs[ROLE_COUNT];   /* NULL where it has none */
    uint64_t constant[MAX_COMPONENTS]; /* a literal, specialization or push constant operand */
    unsigned push_word;
    Column result;       /* by visit; absent when bare */
    Column kept;         /* by rank; present when results leave the flow in variables */
    Column kept_operand; /* present when step_keeps_operand */
    Column cells;        /* present when step_has_cells */
    Random cell_stream;
} PlacedStep;

typedef struct {
    Batch batch;
    Setting setting;
    const DeviceCaps *caps;
    Geometry geometry;
    FeatureSet needs;
    bool splits_lanes;        /* one of its cases does */
    bool matrices_as_vectors; /* see shader/lowering.h */

    unsigned group_invocations; /* in a workgroup */
    unsigned group_trials;
    unsigned workgroups; /* in a chunk, as are the next two */
    unsigned invocations, trials;
    unsigned chunks;

    Random stream;
    TrialPlan plan;

    PlacedStep *steps;
    size_t step_count;
    Input *inputs;
    size_t input_count;
    uint32_t push[PUSH_WORDS];

    Column control;       /* input */
    Column identity;      /* subgroup id << 16 | subgroup size << 8 | lane */
    Column before, after; /* by visit: the ballots around the operations; absent when bare */
    Column pressure;      /* PRESSURE_WORDS planes, present with LIVE_PRESSURE */
    size_t input_bytes, output_bytes;
} Program;

/* Every case of the batch must be supported at this size. */
const Program *program_plan(Arena *arena, Batch batch, const DeviceCaps *caps, unsigned size,
                            uint64_t seed);

static inline bool program_keeps_results(const Program *program)
{
    return program->setting.bare || program->setting.live != LIVE_NONE;
}

bool step_keeps_operand(const Program *program, const Step *step);

/* What a pressure word holds before the shader xors the control word into it. */
static inline uint32_t pressure_word(size_t index)
{
    return (uint32_t)(index + 1) * 0x9e3779b1u;
}

/* Both buffers as they must be before the chunk's dispatch. */
void program_fill_input(const Program *program, unsigned chunk, uint8_t *input);
void program_fill_output(const Program *program, uint8_t *output);

size_t cell_count(const Program *program, const Step *step);
/* The most that one of them can see. */
size_t cell_accesses(const Program *program, const Step *step);
/* The index of the first cell that a subgroup uses. */
size_t first_cell(const Program *program, const Step *step, unsigned workgroup, unsigned subgroup);
/* What a cell holds before the dispatch. */
uint64_t cell_first_value(const Program *program, const PlacedStep *placed, size_t index);
