#include "target/amd/amd.h"

#include "target/amd/chip.h"
#include "target/amd/compilation.h"
#include "target/amd/interface.h"
#include "target/amd/launch.h"
#include "target/amd/probe.h"
#include "target/amd/unprinted.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    Arena arena;
    MachineCode code; /* no assembly if there is no pipeline */
    Convention convention;
    Program program;
    bool decoded; /* left to the first dispatch, so that code that can't run can still be shown */
} Pipeline;

typedef struct {
    Target target;
    const Chip *chip;
    Target *compiler;
    bool apart; /* compiles in a process of its own */
    CompilerChild child;
    Pipeline pipeline;
    Region buffers[MAX_BUFFERS];
    uint8_t push[PUSH_BYTES];
    AssemblyRewriter *rewriter;
    void *rewriter_context;
} AmdTarget;

static TargetResult compile(Target *target, const PipelineSpec *spec, Error *error)
{
    AmdTarget *amd = (AmdTarget *)target;
    Pipeline *pipeline = &amd->pipeline;
    arena_free(&pipeline->arena);
    *pipeline = (Pipeline){0};
    memcpy(pipeline->convention.local_size, spec->local_size, sizeof spec->local_size);

    PipelineSpec adapted = *spec;
    adapted.keep_machine_code = true;
    if (!interface_adapt(&pipeline->arena, &adapted.spirv, error))
        return TARGET_UNABLE;
    MachineCode code;
    Arena *arena = &pipeline->arena;
    TargetResult result =
        amd->apart ? compile_apart(&amd->child, amd->compiler, &adapted, arena, &code, error)
                   : compile_here(amd->compiler, &adapted, arena, &code, error);
    if (result != TARGET_OK)
        return result;
    code.assembly = respell_unprinted(&pipeline->arena, code.assembly, amd->chip->generation,
                                      code.subgroup_size);
    if (amd->rewriter)
        code.assembly = amd->rewriter(amd->rewriter_context, &pipeline->arena, code.assembly);
    pipeline->code = code;
    return TARGET_OK;
}

static TargetResult map(Target *target, Binding binding, size_t bytes, void **memory, Error *error)
{
    if (bytes > target->caps.max_buffer_bytes) {
        error_set(error, "%zu bytes are too many for a buffer", bytes);
        return TARGET_UNABLE;
    }
    Region *buffer = &((AmdTarget *)target)->buffers[binding];
    *memory = buffer->bytes = xrealloc(buffer->bytes, bytes + 1, 1);
    buffer->size = bytes;
    return TARGET_OK;
}

static bool has_pipeline(const Pipeline *pipeline, Error *error)
{
    return pipeline->code.assembly || error_set(error, "there is no pipeline");
}

static TargetResult decode(Pipeline *pipeline, Generation generation, Error *error)
{
    const MachineCode *code = &pipeline->code;
    if (!has_pipeline(pipeline, error) || !convention_read(code->nir, &pipeline->convention, error))
        return TARGET_UNABLE;
    if (!check_dpp_encodings(code->assembly, generation, error))
        return TARGET_REFUSED;
    if (code->subgroup_size != HALF_WAVE && code->subgroup_size != WAVE_LANES) {
        error_set(error, "unknown wave size %u", code->subgroup_size);
        return TARGET_UNABLE;
    }
    ShaderConfig config = {generation, code->subgroup_size, code->vgprs, code->lds_bytes,
                           code->scratch_bytes};
    return program_decode(&pipeline->arena, code->assembly, &config, &pipeline->program, error);
}

static TargetResult dispatch(Target *target, uint32_t workgroups, const uint8_t push[PUSH_BYTES],
                             Error *error)
{
    AmdTarget *amd = (AmdTarget *)target;
    Pipeline *pipeline = &amd->pipeline;
    TargetResult result =
        pipeline->decoded ? TARGET_OK : decode(pipeline, amd->chip->generation, error);
    pipeline->decoded = result == TARGET_OK;
    if (!pipeline->decoded)
        return result;
    memcpy(amd->push, push, PUSH_BYTES);
    return launch(&pipeline->program, &pipeline->convention, amd->buffers, workgroups, error);
}

static TargetResult machine_code(Target *target, Arena *arena, MachineCode *code, Error *error)
{
    const Pipeline *pipeline = &((AmdTarget *)target)->pipeline;
    if (!has_pipeline(pipeline, error))
        return TARGET_UNABLE;
    *code = pipeline->code;
    code->assembly = arena_strdup(arena, code->assembly);
    code->nir = code->nir ? arena_strdup(arena, code->nir) : NULL;
    return TARGET_OK;
}

static void close_target(Target *target)
{
    AmdTarget *amd = (AmdTarget *)target;
    compiler_child_stop(&amd->child);
    amd->compiler->methods->close(amd->compiler);
    arena_free(&amd->pipeline.arena);
    for (Binding binding = 0; binding < BINDING_COUNT; binding++)
        free(amd->buffers[binding].bytes);
    free(amd);
}

static const TargetMethods methods = {compile, map, dispatch, machine_code, close_target};

static DeviceCaps describe(const Chip *chip, DeviceCaps caps)
{
    snprintf(caps.selector, sizeof caps.selector, "%s", chip->selector);
    caps.emulated = true;
    return caps;
}

Target *amd_open(const TargetOptions *options, Error *error)
{
    const Chip *chip = chip_find(options->selector, error);
    if (!chip)
        return NULL;
    Target *compiler = chip_open_compiler(chip, options->validate, error);
    if (compiler) {
        AmdTarget *amd = xcalloc(1, sizeof *amd);
        *amd = (AmdTarget){{&methods, describe(chip, compiler->caps)}, chip, .compiler = compiler};
        amd->buffers[BINDING_PUSH] = (Region){.bytes = amd->push, .size = PUSH_BYTES};
        /* The probe runs here, so that each copy of the process finds LLVM set up. */
        if (probe_conventions(&amd->target, error)) {
            amd->apart = chip->llvm && !options->no_fork;
            return &amd->target;
        }
        close_target(&amd->target);
    }
    error_set(error, "can't open %s: %s", chip->selector, error->text);
    return NULL;
}

void amd_set_rewriter(Target *target, AssemblyRewriter *rewriter, void *context)
{
    AmdTarget *amd = (AmdTarget *)target;
    amd->rewriter = rewriter;
    amd->rewriter_context = context;
}
