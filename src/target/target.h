/* A target runs SPIR-V over buffers: a Vulkan device, real or emulated. Opening one loads a
 * driver, and a process holds one at a time. */
#pragma once

#include "amdgpu/chip.h"
#include "base/caps.h"
#include "base/error.h"
#include "base/memory.h"
#include "base/spirv.h"

#include <pthread.h>

enum { PUSH_BYTES = 128, MAX_BINDINGS = 64, MAX_DESCRIPTOR_SETS = 32 };

/* How a shader reaches a buffer. One that it reaches by address has no descriptor. */
typedef enum { ACCESS_STORAGE, ACCESS_STORAGE_READ, ACCESS_UNIFORM, ACCESS_ADDRESS } BufferAccess;

typedef struct {
    BufferAccess access;
    uint32_t set, binding, element;
} BufferBinding;

/* An index into a pipeline's bindings. One that lists none has these two, in set 0. */
typedef unsigned Binding;
enum { BINDING_INPUT, BINDING_OUTPUT, BINDING_COUNT };

typedef struct {
    void *memory;
    uint64_t address; /* as shaders see it; 0 without bufferDeviceAddress */
} Mapping;

typedef struct {
    uint32_t x, y, z;
} Workgroups;

typedef struct {
    uint32_t id, bytes;
    uint64_t value;
} SpecConstant;

typedef struct {
    Spirv spirv;
    unsigned local_size[3];
    unsigned required_size; /* 0 leaves the subgroup size to the driver */
    bool varying_size;
    bool full_subgroups;
    const SpecConstant *constants;
    size_t constant_count;
    bool keep_machine_code;  /* machine_code will be called */
    const char *entry_point; /* NULL for "main" */
    const BufferBinding *bindings;
    size_t binding_count;
} PipelineSpec;

typedef struct {
    const char *name, *text;
} Representation;

typedef struct {
    const char *name;
    double value;
} Statistic;

/* What a driver tells of a pipeline. All of it is in the driver's own words. */
typedef struct {
    const char *assembly;  /* NULL if it gives none; from RADV that is a failure */
    Generation generation; /* of RADV's */
    unsigned subgroup_size;
    Representation *stages; /* its other texts, such as NIR */
    size_t stage_count;
    Statistic *statistics;
    size_t statistic_count;
} MachineCode;

/* Why a call failed, which decides who is blamed. The first three are in rising order. */
typedef enum {
    TARGET_OK,
    /* The dispatch ran, but an output depends on machine code that may break a rule of the
     * hardware, or that surely does. */
    TARGET_DOUBTFUL,
    TARGET_HAZARD,
    TARGET_REFUSED,   /* the driver returned an error for valid use */
    TARGET_NO_MEMORY, /* which Vulkan allows any driver to say */
    TARGET_LOST,      /* the device is gone, and the target is of no further use */
    TARGET_HUNG,      /* the shader outran the interpreter's step bound */
    TARGET_UNABLE, /* wavects' own limit or fault: an unknown instruction, a validation message */
} TargetResult;

static inline bool dispatch_finished(TargetResult result)
{
    return result == TARGET_OK || result == TARGET_HAZARD || result == TARGET_DOUBTFUL;
}

typedef struct Target Target;

/* A target holds one pipeline at a time. */
typedef struct {
    /* Replaces the pipeline. */
    TargetResult (*compile)(Target *target, const PipelineSpec *spec, Error *error);
    /* Makes the binding `bytes` long and gives its host memory, whose content is unspecified.
     * The memory is valid, and kept between dispatches, until the binding is mapped again. */
    TargetResult (*map)(Target *target, Binding binding, size_t bytes, Mapping *mapping,
                        Error *error);
    /* Runs the workgroups and waits until the host can read what they wrote. */
    TargetResult (*dispatch)(Target *target, Workgroups workgroups, const uint8_t push[PUSH_BYTES],
                             Error *error);
    /* What the driver tells of the pipeline, in the arena. A failure may leave some of it. */
    TargetResult (*machine_code)(Target *target, Arena *arena, MachineCode *code, Error *error);
    void (*close)(Target *target);
} TargetMethods;

/* The first member of each kind of target. */
struct Target {
    const TargetMethods *methods;
    DeviceCaps caps;
};

/* While `shared`, a thread holds the lock for all that it does, and `compile` lets go of it for as
 * long as the driver works. So compilations overlap, and nothing else does. A pipeline and its
 * buffers then last until their thread next lets go. */
typedef struct {
    pthread_mutex_t lock;
    bool shared;
} TargetTurn;

typedef struct {
    const char *selector; /* an index, part of a name, or "radv:gfx9"; NULL takes the best device */
    bool validate;        /* load the Khronos validation layer; its messages are TARGET_UNABLE */
    bool compile_only;    /* some targets are so anyway */
    TargetTurn *turn;     /* optional */
} TargetOptions;
