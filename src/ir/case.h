/* A case: operations and the shader that surrounds them, or else a whole shader. */
#pragma once

#include "ir/consumer.h"
#include "ir/flow/flow.h"
#include "ir/origin.h"
#include "ir/shader_case.h"
#include "ir/shape.h"

/* How the subgroup size is asked for. */
typedef enum {
    SIZING_REQUIRED, /* each size in turn, where the device lets one be required */
    SIZING_DEFAULT,
    SIZING_VARYING,
    SIZING_FULL, /* each size in turn, with full subgroups */
    /* A SPIR-V 1.6 module and no pipeline flag. The size may vary, or else is each in turn. */
    SIZING_SPIRV16,
    SIZING_SPIRV16_REQUIRED,
    SIZING_COUNT
} Sizing;

typedef enum {
    LIVE_NONE,
    LIVE_KEPT,     /* results and operands are stored again after the flow, by every lane */
    LIVE_PRESSURE, /* and PRESSURE_WORDS more values stay in registers throughout */
} Live;

typedef enum {
    FLOATS_PRESERVED, /* ask for SignedZeroInfNanPreserve, where the device has it */
    FLOATS_RELAXED,   /* don't */
    FLOATS_NAN,       /* do, and give NaN to operations that compare, which the others never do */
} Floats;

enum { PRESSURE_WORDS = 24, PUSH_WORDS = 32, EVERY_SITE = (1 << MAX_SITES) - 1 };

/* What the machine code is read for, in a case of the codegen family (cases/codegen_name.h). */
typedef enum {
    CODEGEN_NONE,
    CODEGEN_COST,
    CODEGEN_DPP,
    CODEGEN_SUBTRACT,
    CODEGEN_APPEND,
    CODEGEN_COUNT
} Codegen;

/* What all cases in one shader have in common. */
typedef struct {
    const Flow *flow;
    Shape shape;
    Sizing sizing;
    Reconvergence reconvergence;
    Live live;
    Floats floats;
    bool bare;      /* no ballots or stores inside the flow; results leave in variables */
    bool optimized; /* by spirv-opt */
    Codegen codegen;
} Setting;

typedef enum { MEMORY_BUFFER, MEMORY_SHARED } Memory;
typedef enum { SCOPE_WORKGROUP, SCOPE_SUBGROUP, SCOPE_DEVICE } Scope;
typedef enum {
    ADDRESS_UNIFORM, /* one cell */
    ADDRESS_VARYING, /* each lane's argument chooses among a few */
    ADDRESS_SITE,    /* the site chooses, so the arms of a branch use different cells */
} Address;

/* How an atomic operation uses memory. All zero for other operations. */
typedef struct {
    Memory memory;
    Scope scope;
    Address address;
    bool result_unused; /* a compiler then needs only a reduction, and no scan */
} CellUse;

/* One operation as a shader uses it. */
typedef struct {
    const Family *family;
    const Operation *operation;
    Mode mode;
    ValueType type;
    const Origin *origin;
    const Consumer *consumer;
    unsigned sites;     /* a bit for each of the flow's sites that it stands at */
    bool shares_inputs; /* with the first step and others so marked, where op and type agree */
    CellUse cells;
} Step;

/* One step's inputs in one trial. A constant operand is that of lane 0 in the first trial. */
typedef struct {
    LaneValues operand, other;
    uint32_t argument[MAX_LANES];
} StepInputs;

typedef struct {
    uint32_t control[MAX_LANES];
    const StepInputs *inputs; /* one for each step */
} PinnedTrial;

typedef struct {
    const char *name;
    Setting setting;
    const Step *steps; /* a case that the axes name has one, at every site */
    size_t step_count;
    uint64_t own_seed;         /* if set, replaces the run's, and picks a sample of the trials */
    const PinnedTrial *pinned; /* run in turn in place of generated trials */
    size_t pinned_count;
    /* If set, the case is this whole shader. It then has no flow and no steps, and of its setting
     * only `sizing`, `reconvergence`, `floats`, `optimized` and `bare` count. A bare one is
     * dispatched as it is, and its lanes are taken to be invocations in order. */
    const ShaderCase *shader;
    /* The same goes for a case of the context family, whose shader cases/context/shader.h makes. */
    const struct ContextUse *context;
} Case;

typedef struct {
    const Case **items;
    size_t count;
} CaseList;

bool setting_equal(const Setting *a, const Setting *b);
bool sizing_may_vary(Sizing sizing);
bool sizing_is_spirv16(Sizing sizing);
/* The reconvergence rules that a driver can be held to. */
Reconvergence binding_reconvergence(const Setting *setting);
/* Whether lanes are sure to rejoin after a branch that starts and ends at this site. */
bool lanes_rejoin(const Setting *setting, unsigned site);

unsigned step_push_words(const Step *step);
/* The scalar as the opcode reads it. */
Scalar step_read_scalar(const Step *step);
ValueType step_result_type(const Step *step);
bool step_has_operand(const Step *step);
/* Whether its operand may be an infinity that a compiler knows to be uniform. Nothing is promised
 * for a group's sum or product of one, even in the lane that only gets the identity. */
bool step_takes_uniform_infinity(const Step *step);
bool step_has_other(const Step *step);
bool step_loads_argument(const Step *step);
bool step_has_cells(const Step *step);
/* Whether its results come only after the flow. */
bool step_is_deferred(const Step *step);
bool case_is_users_shader(const Case *subject);
bool case_feeds_back(const Case *subject);
/* Whether a step's own branch may leave lanes apart, which voids what divergent sites are
 * promised. */
bool case_splits_lanes(const Case *subject);
/* Whether its subgroups must all be full. */
bool case_needs_whole_subgroups(const Case *subject);
