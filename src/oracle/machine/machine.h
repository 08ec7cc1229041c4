/* The oracle for whole shaders: it runs a compute shader's SPIR-V and says what is promised of each
 * byte that the shader leaves. docs/shader-oracle.md has its rules.
 *
 *   1. machine_load, and fill the buffers that machine_interface lists.
 *   2. machine_run without a recording. Unless it finishes, the shader must not be dispatched.
 *   3. Dispatch it, recording what recording.h says.
 *   4. machine_run with that recording, and machine_judge with the device's buffers. If nothing
 *      needed recording, or machine_run_stands, the run of step 2 will do.
 *   5. To locate a failure, repeat 3 and 4 with subgroup operations recorded too.
 *
 * Any words may be given as a module, but only for a valid one do the answers mean anything. */
#pragma once

#include "base/error.h"
#include "base/spirv.h"
#include "oracle/machine/interface.h"
#include "oracle/machine/recording.h"
#include "oracle/verdict.h"

/* A decoded module. No run changes it. */
typedef struct Machine Machine;

typedef struct {
    const char *entry_point;         /* NULL for the first compute entry point */
    const ShaderConstant *constants; /* only `id` and `bits` are read; unknown ids are ignored */
    size_t constant_count;
} MachineOptions;

/* Refuses by name, and by source line, what the oracle doesn't run. `spirv` must outlive it. */
const Machine *machine_load(Arena *arena, Spirv spirv, MachineOptions options, Error *error);
const ShaderInterface *machine_interface(const Machine *machine);

typedef struct {
    const void *bytes; /* before the dispatch; never changed, and needed as long as the run is */
    size_t size;
    uint64_t address; /* its device address, or 0 if no pointer leads to it */
} MachineBuffer;

enum { MACHINE_DEFAULT_STEPS = 1 << 26, MACHINE_DEFAULT_MEGABYTES = 1024 };

typedef struct {
    /* One for each of the interface's, in its order; then any that only addresses reach. */
    const MachineBuffer *buffers;
    size_t buffer_count;
    const void *push_constants;
    size_t push_constant_size;
    unsigned groups[3];
    /* Without recorded ids, subgroups of this size are filled in order of LocalInvocationIndex. */
    unsigned subgroup_size;
    /* NULL lets the oracle choose an order for the atomics too. */
    const MachineRecording *recording;
    /* Without a recording, makes what atomics return unspecified: then all that is promised holds
     * for every order, as a reproducer that records nothing needs. */
    bool any_atomic_order;
    /* Steps for each workgroup, where an operation on one scalar costs one, and one more for each
     * eight lanes; and the memory for the whole run. 0 means the default. */
    uint64_t step_limit;
    unsigned megabyte_limit;
    /* Optional. Called as each workgroup starts. */
    void (*heartbeat)(const void *context);
    const void *context;
} MachineDispatch;

/* From OpLine or DebugLine. Without them the file is "" and the line 0. */
typedef struct {
    const char *file;
    unsigned line;
    uint32_t word; /* where the instruction starts in the module */
} SourceLine;

typedef enum {
    /* These make a value unspecified. */
    REMARK_INACTIVE_LANE,
    REMARK_UNINITIALISED,
    REMARK_OPERAND, /* division by zero, an oversized shift, an index that isn't uniform... */
    REMARK_FLOAT,   /* NaN or infinity that no float control promises */
    REMARK_RANGE,   /* a range allows several answers, as in a comparison */
    REMARK_ATOMIC_ORDER,
    /* These make a difference a warning. */
    REMARK_RECONVERGENCE,
    REMARK_VISIBILITY, /* a barrier orders two accesses, but no memory barrier covers them */
    REMARK_UNSETTLED,  /* the specifications disagree */
    /* An address is unspecified, so the access may be out of range, and a crash is no fault. */
    REMARK_ADDRESS,
    REMARK_OPEN_LOOP, /* the same for a loop's end, and a hang */
    /* These end the run. */
    REMARK_OUT_OF_RANGE,
    REMARK_RACE,
    REMARK_UNDEFINED, /* other undefined behaviour, such as a barrier that not all reach */
    REMARK_LIMIT,
} RemarkKind;

/* Something for the shader's author. There is one for each instruction and kind, and its text tells
 * of the first time. */
typedef struct {
    RemarkKind kind;
    SourceLine where;
    const char *text; /* "line 14 reads lane 9, which is inactive" */
    /* It bears on what the buffers hold. The others are harmless, like a shuffle from an inactive
     * lane whose result is then not selected. */
    bool matters;
} MachineRemark;

typedef enum {
    MACHINE_FINISHED,
    MACHINE_UNDEFINED,    /* undefined behaviour: the author's error */
    MACHINE_OVER_LIMIT,   /* a loop that doesn't end, too much memory, or an unusable dispatch */
    MACHINE_CONTRADICTED, /* no correct driver gives this recording; machine_judge says why */
} MachineEnd;

typedef struct {
    MachineEnd end;
    const MachineRemark *stop; /* why, if it is undefined or over a limit */
    const MachineRemark *remarks;
    size_t remark_count;
    unsigned subgroup_size;
    /* Scalars that the shader left in buffers. `advisory` counts among the exact and the ranges. */
    uint64_t exact, ranges, unspecified, advisory;
    uint64_t unordered_stores; /* of one value, which strictly race but are accepted */
    bool chose_atomic_order;   /* the output may be another on a device, and as right */
    /* The most results that one invocation would record, and all together, to size a log. */
    uint64_t most_atomics, most_subgroup_operations, all_atomics, all_subgroup_operations;
    uint64_t instructions; /* scalar operations of each subgroup, times its lanes */
    struct MachineState *state;
} MachineRun;

/* Never NULL. All that it keeps is in the arena. */
const MachineRun *machine_run(Arena *arena, const Machine *machine,
                              const MachineDispatch *dispatch);
/* Whether a run without a recording made the very choices that this recording shows. */
bool machine_run_stands(const MachineRun *run, const MachineRecording *recording);

typedef enum { VALUE_EXACT, VALUE_RANGE, VALUE_UNSPECIFIED } Certainty;

typedef struct {
    Certainty certainty;
    /* A range is of floats as wide as the value, from `bits` up to `high`, where -0 is below +0. If
     * they are NaN, it is any NaN. */
    uint64_t bits, high;
    bool written;  /* by the shader */
    bool advisory; /* a difference is only a warning */
    /* Why it is unspecified or advisory; else NULL. */
    const MachineRemark *remark;
    SourceLine store; /* the last that wrote it */
} MachineValue;

/* These need a run that finished. `buffer` counts as in the dispatch. */

/* What is promised of 1, 2, 4 or 8 bytes. Part of a range is unspecified. */
MachineValue machine_value(const MachineRun *run, size_t buffer, size_t offset, unsigned bytes);
/* One outcome, for dumps: a range's low end, and zeros where it is unspecified. */
const uint8_t *machine_buffer(const MachineRun *run, size_t buffer);
/* Whether two runs over the same buffers promise the same, ranges counting as such if they overlap.
 * If not, it stores the first place where they don't. */
bool machine_runs_agree(const MachineRun *a, const MachineRun *b, size_t *buffer, size_t *offset);

enum { MACHINE_DIFFERENCES_KEPT = 32 };

typedef struct {
    size_t buffer, offset;
    Scalar scalar;
    const char *place; /* "v[3]" */
    MachineValue expected;
    uint64_t actual;
} BufferDifference;

typedef struct {
    /* Pass, warn or fail. It is an error if the run didn't finish, or left nothing that is
     * promised. `lanes` counts the written scalars compared, though all other bytes must be
     * unchanged too.
     *
     * For a wrong subgroup operation, the evidence is its lane table. For wrong buffers it has a
     * row for each difference kept, whose `lane` is the byte offset and whose `input` is the place.
     */
    Verdict verdict;
    bool located;     /* a recorded subgroup operation or atomic is what is wrong */
    SourceLine where; /* of that, or else of the store behind the first difference */
    const BufferDifference *differences; /* the first of those that earned the status */
    size_t difference_count;
} MachineJudgement;

/* Takes any run. `after` has the device's bytes for each buffer of the dispatch. */
MachineJudgement machine_judge(Arena *arena, const MachineRun *run, const void *const *after);
/* The same for one of `count` equal parts of every buffer. */
MachineJudgement machine_judge_part(Arena *arena, const MachineRun *run, const void *const *after,
                                    size_t part, size_t count);
