/* What a run keeps: for the dispatch, for each workgroup under way, and for each subgroup. */
#pragma once

#include "oracle/machine/program.h"
#include "oracle/serial.h"

/* A remark's number, from 1. */
typedef uint32_t RemarkId;

/* One scalar of one invocation. `high` is a range's end, or the remark on an unspecified value. */
typedef struct {
    uint64_t bits, high;
    Certainty certainty;
    RemarkId advice; /* 0 unless a difference is only a warning */
} Datum;

/* An invocation: a number for its subgroup that is unique in the run, then its lane. */
typedef uint32_t Agent;
enum { AGENT_LANE_BITS = 7 };

typedef enum { SAME_INVOCATION, SAME_SUBGROUP, SAME_WORKGROUP, SAME_DISPATCH } Distance;

/* The latest accesses of one kind to one place. */
typedef struct {
    Agent agent; /* 0 if there has been none */
    uint32_t time;
    uint32_t site : 30;
    uint32_t spread : 2; /* the Distance between those that nothing orders */
} AccessMark;

/* What is known of the smallest piece of memory that the shader accesses. */
typedef struct {
    AccessMark write, read;
    struct AtomicCell *atomic; /* while atomics have been the last to touch it */
    uint32_t high;             /* its share of Datum.high */
    RemarkId advice : 24;
    uint32_t certainty : 2;
    uint32_t by_atomics : 1; /* `write` is theirs */
    uint32_t bytes : 4;      /* in the scalar last stored over it; 0 if there has been none */
} Granule;

enum { PAGE_GRANULES = 128 };

typedef struct {
    uint32_t era;
    Granule granules[PAGE_GRANULES];
} GranulePage;

/* A buffer, a shared variable or the push constants. */
typedef struct {
    const char *name;
    MemoryClass class;
    const uint8_t *bytes;
    size_t size;
    uint64_t address;
    /* The rest is only for memory that may be written. */
    uint8_t *changed; /* the same as `bytes` */
    GranulePage **pages;
    unsigned granule_shift;
    uint32_t era; /* pages of an earlier one count as untouched */
    bool starts_undefined;
    RemarkId spoiled; /* by a store to an unspecified address */
} Storage;

/* What an invocation knows to have happened, by way of releases and acquires. */
typedef struct Knowledge Knowledge;

/* Lanes that run together. `loose` is 0 if nothing else is allowed, or else the site of the branch
 * since which a driver may group them otherwise. */
typedef struct {
    LaneMask lanes;
    uint32_t loose;
    unsigned parts; /* how many paths joined to make it */
} LaneGroup;

typedef enum { CONSTRUCT_CALL, CONSTRUCT_SELECTION, CONSTRUCT_LOOP } ConstructKind;

typedef struct {
    ConstructKind kind;
    const BasicBlock *header;
    const MicroOp *after; /* a call's next; NULL for the entry point */
    LaneGroup entered, merging, continuing;
    LaneMask entered_sure, escaped;
    uint64_t instance; /* the same in all subgroups that came here the same way */
    uint64_t iteration;
    uint64_t doubts_at_header; /* this and the next are as the iteration began */
    bool all_unsure;
    uint32_t site;
    bool in_loop; /* of this function */
} Construct;

typedef struct {
    const BasicBlock *block;
    LaneGroup group;
    size_t depth;
} PendingPath;

typedef enum {
    SUBGROUP_RUNNING,
    SUBGROUP_AT_BARRIER,
    SUBGROUP_AT_MERGE,  /* until it is known whether the whole workgroup comes there */
    SUBGROUP_AT_ATOMIC, /* until the value that it is recorded to have found has been left */
    SUBGROUP_DONE,
} SubgroupStatus;

/* An invocation's last release: its time, those of the barriers before it, and what it knew. */
typedef struct {
    uint32_t time, subgroup_time, workgroup_time;
    Knowledge *known;
} ReleasePoint;

typedef struct {
    uint32_t invocation, local_index;
    RemarkId doubt; /* why it is among `unsure` */
    Distance reach; /* the widest of its releases */
    uint32_t barrier_time;
    LaneMask barrier_lanes;     /* those with it at its last subgroup barrier */
    Knowledge *known, *offered; /* what its atomics have found becomes known at an acquire */
    ReleasePoint release;
    Knowledge *released;  /* the same, once an atomic has passed it on */
    size_t results_taken; /* from the recording */
    uint64_t atomics, subgroup_operations;
} LaneState;

struct SubgroupRun {
    struct MachineState *state;
    struct WorkgroupRun *workgroup;
    char *registers;
    size_t register_bytes;
    unsigned size, id;
    Agent first_agent;
    SubgroupStatus status;
    const MicroOp *next;
    LaneMask present, active;
    /* After a branch on an unspecified value, a lane takes every way, and is unsure on each. */
    LaneMask unsure;
    uint64_t doubts; /* counts the values that unsure lanes have made unspecified */
    LaneMask lost;   /* lanes whose place in the recording is unknown */
    uint32_t loose;

    Construct *constructs;
    size_t depth, construct_room;
    PendingPath *paths;
    size_t path_count, path_room;
    uint64_t awaited_instance;
    LaneMask atomic_done; /* at SUBGROUP_AT_ATOMIC */
    bool forced;          /* to go on from there regardless */

    uint32_t barrier_time; /* of the last barrier of all its lanes */
    uint32_t fence_time[MEMORY_CLASSES], published_time[MEMORY_CLASSES];
    LaneState *lanes;
};

/* Counts by 64-bit keys. */
typedef struct {
    struct CountSlot *slots;
    size_t room, used;
} KeyCounts;

typedef struct WorkgroupRun {
    uint32_t number;
    SubgroupRun *subgroups; /* those that have lanes */
    unsigned subgroup_count, subgroup_room, reported_count;
    Storage *shared;
    struct AtomicCell *shared_cells;
    uint32_t barrier_time;
    int64_t steps_left;
    KeyCounts arrivals; /* subgroups at the merge of each construct's instance */
    struct WorkgroupRun *next;
} WorkgroupRun;

typedef struct MachineState {
    Arena *arena;  /* the caller's */
    Arena scratch; /* freed when the run ends */
    uint64_t bytes_left;
    const Machine *machine;
    MachineDispatch dispatch;
    MachineRun *run;
    uint32_t invocation_count;
    Storage *buffers, push;

    MachineRemark *remarks;
    struct RemarkLink *remark_links;
    RemarkId *first_remark; /* by site */
    RemarkId stop;
    RemarkId advice; /* makes every difference a warning */
    bool stopped;
    MachineJudgement contradiction;

    const RecordedResult **results; /* sorted by invocation */
    size_t *first_result;
    uint32_t clock, subgroups_started, search;
    struct SpareRegisters *spare_registers;
    struct AtomicCell *buffer_cells, *spare_cells;
    struct AtomicEntry *spare_entries;
    KeyCounts values_left;
    LaneValues operand, other;
    Expected expected;
} MachineState;

/* state.c */

/* Counts against the run's limit. Past it they stop the run, and return NULL. */
void *state_alloc(MachineState *state, size_t count, size_t size);
void *state_keep(MachineState *state, size_t count, size_t size); /* outlives the run */
/* Returns the count after adding to it. */
uint32_t key_counts_add(MachineState *state, KeyCounts *counts, uint64_t key, uint32_t more);
void key_counts_clear(KeyCounts *counts);

static inline uint64_t mix_keys(uint64_t a, uint64_t b)
{
    uint64_t mixed = (a ^ a >> 31) * 0x9e3779b97f4a7c15u + b;
    return (mixed ^ mixed >> 29) * 0xbf58476d1ce4e5b9u;
}

/* The text follows the site's name. Site 0 stands for the whole dispatch, and has none. */
RemarkId remark(MachineState *state, uint32_t site, RemarkKind kind, const char *format, ...)
    PRINTF_LIKE(4, 5);
/* 0 if there is none yet. */
RemarkId remark_made(const MachineState *state, uint32_t site, RemarkKind kind);
void remark_matters(MachineState *state, RemarkId id);
/* Ends the run for that reason. */
void stop_run(MachineState *state, RemarkId why);
/* For when control flow or an address depends on an advisory value. */
void advise_everything(MachineState *state, RemarkId why);
/* The recording breaks a rule, which ends the run. With `advice` it is only a warning, and the run
 * goes on, in case there is a failure too. */
void contradict(MachineState *state, uint32_t site, RemarkId advice, const char *symptom,
                Verdict verdict);

static inline Datum exact_datum(uint64_t bits)
{
    return (Datum){bits};
}

static inline Datum unspecified_datum(RemarkId why)
{
    return (Datum){0, why, VALUE_UNSPECIFIED};
}
