#include "target/emulated.h"

#include "amdgpu/isa/disassembler_fallback.h"
#include "amdgpu/isa/llvm.h"
#include "amdgpu/kernel/intercept.h"
#include "target/radv.h"
#include "target/vulkan/vulkan.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Hundreds of times what the longest shader of the suite takes. */
enum { MAX_STEPS = 1 << 22 };

typedef struct {
    Target target;
    const Chip *chip;
    Gpu *gpu;
    Target *radv;
    CodeSource source;
    Arena listing_arena;
    GpuOutcome outcome; /* of the dispatch under way */
    Error trouble;
} EmulatedTarget;

static Target *radv_of(Target *target)
{
    return ((EmulatedTarget *)target)->radv;
}

static TargetResult machine_code(Target *target, Arena *arena, MachineCode *code, Error *error)
{
    TargetResult result =
        radv_of(target)->methods->machine_code(radv_of(target), arena, code, error);
    if (result == TARGET_OK)
        code->assembly =
            fallback_respell_listing(arena, code->assembly, code->generation, code->subgroup_size);
    return result;
}

static TargetResult compile(Target *target, const PipelineSpec *spec, Error *error)
{
    EmulatedTarget *emulated = (EmulatedTarget *)target;
    bool needs_listing = !can_disassemble(emulated->chip);
    PipelineSpec asked = *spec;
    asked.keep_machine_code |= needs_listing;
    MachineCode code = {0};
    arena_free(&emulated->listing_arena);
    TargetResult result = emulated->radv->methods->compile(emulated->radv, &asked, error);
    if (result == TARGET_OK && needs_listing)
        result = machine_code(target, &emulated->listing_arena, &code, error);
    emulated->source.listing = code.assembly;
    gpu_set_code_source(emulated->gpu, emulated->source);
    return result;
}

static TargetResult map(Target *target, Binding binding, size_t bytes, Mapping *mapping,
                        Error *error)
{
    return radv_of(target)->methods->map(radv_of(target), binding, bytes, mapping, error);
}

static void note_outcome(void *context, GpuOutcome outcome, const char *message)
{
    EmulatedTarget *emulated = context;
    if (outcome <= emulated->outcome)
        return;
    emulated->outcome = outcome;
    error_set(&emulated->trouble, "%s", message);
}

static TargetResult dispatch(Target *target, Workgroups workgroups, const uint8_t push[PUSH_BYTES],
                             Error *error)
{
    static const TargetResult results[] = {
        [GPU_DOUBTFUL_HAZARD] = TARGET_DOUBTFUL,
        [GPU_HAZARD] = TARGET_HAZARD,
        [GPU_ILLEGAL] = TARGET_REFUSED,
        [GPU_HUNG] = TARGET_HUNG,
        [GPU_UNABLE] = TARGET_UNABLE,
    };
    EmulatedTarget *emulated = (EmulatedTarget *)target;
    emulated->outcome = GPU_OK;
    TargetResult result =
        emulated->radv->methods->dispatch(emulated->radv, workgroups, push, error);
    if (result != TARGET_OK || emulated->outcome == GPU_OK)
        return result;
    *error = emulated->trouble;
    return results[emulated->outcome];
}

static void close_target(Target *target)
{
    EmulatedTarget *emulated = (EmulatedTarget *)target;
    if (emulated->radv)
        emulated->radv->methods->close(emulated->radv);
    intercept_with(NULL);
    if (emulated->gpu)
        gpu_destroy(emulated->gpu);
    arena_free(&emulated->listing_arena);
    free(emulated);
}

/* The environment is put back, or it would hide the real devices. */
static Target *open_radv(const RadvTarget *wanted, const TargetOptions *options, Error *error)
{
    Arena arena = {0};
    EnvironmentSetting settings[RADV_SETTING_COUNT];
    VulkanOptions vulkan = {.target = *options,
                            .driver = "radv",
                            .absence =
                                "RADV was not found; install it (Debian: "
                                "mesa-vulkan-drivers), and check VK_ICD_FILENAMES if that is set",
                            .emulated = true};
    radv_environment(&arena, wanted, settings);
    swap_environment(&arena, settings, COUNT_OF(settings));
    Target *radv = vulkan_open(&vulkan, error);
    swap_environment(&arena, settings, COUNT_OF(settings));
    arena_free(&arena);
    return radv;
}

static EmulatedTarget *open_chip(const RadvTarget *wanted, const TargetOptions *options,
                                 Error *error)
{
    static const TargetMethods methods = {compile, map, dispatch, machine_code, close_target};
    EmulatedTarget *emulated = xcalloc(1, sizeof *emulated);
    emulated->chip = &chips[wanted->generation];
    emulated->gpu =
        gpu_create(&(GpuOptions){emulated->chip, MAX_STEPS, note_outcome, emulated}, error);
    intercept_with(emulated->gpu);
    if (!emulated->gpu || !(emulated->radv = open_radv(wanted, options, error))) {
        close_target(&emulated->target);
        return NULL;
    }
    emulated->target = (Target){&methods, emulated->radv->caps};
    snprintf(emulated->target.caps.selector, sizeof emulated->target.caps.selector, "%s",
             wanted->selector);
    return emulated;
}

/* RADV passes over a chip that it doesn't know in the same way as if it weren't installed. A chip
 * that every release has tells the two apart. */
static void explain_absence(const RadvTarget *wanted, Error *error)
{
    bool is_recent = wanted->generation > GFX11;
    EmulatedTarget *older =
        is_recent ? open_chip(&(RadvTarget){"", GFX9}, &(TargetOptions){0}, &(Error){0}) : NULL;
    if (!older)
        return;
    error_set(error, "RADV from %s doesn't know this chip; Mesa 25.0 and later do",
              older->target.caps.driver_info);
    close_target(&older->target);
}

static bool is_usable(const EmulatedTarget *emulated, const RadvTarget *wanted, Error *error)
{
    const DeviceCaps *caps = &emulated->target.caps;
    if (wanted->llvm && !strstr(caps->driver_info, "LLVM"))
        return error_set(
            error, "RADV from %s has no LLVM back end, which from Mesa 26 only debug builds have",
            caps->driver_info);
    return !can_disassemble(emulated->chip) || llvm_load(emulated->chip, &(Llvm){0}, error);
}

Target *emulated_open(const TargetOptions *options, Error *error)
{
    const RadvTarget *wanted = radv_target_find(options->selector, error);
    if (!wanted)
        return NULL;
    EmulatedTarget *emulated = open_chip(wanted, options, error);
    if (emulated && is_usable(emulated, wanted, error))
        return &emulated->target;
    if (emulated)
        close_target(&emulated->target);
    else
        explain_absence(wanted, error);
    error_set(error, "can't open %s: %s", wanted->selector, error->text);
    return NULL;
}

void emulated_set_rewriter(Target *target, AssemblyRewriter *rewriter, void *context)
{
    CodeSource *source = &((EmulatedTarget *)target)->source;
    source->rewriter = rewriter;
    source->rewriter_context = context;
}
