#include "faulty_target.h"

#include "emulation.h"
#include "inlining.h"
#include "shader/compile/spirv_tools.h"
#include "shader/whole/module.h"
#include "target/emulated.h"

#include <stdlib.h>

bool fault_is_triggered(const Fault *fault, const PipelineSpec *pipeline)
{
    Arena arena = {0};
    SpirvModule *module = parse_valid(&arena, pipeline->spirv);
    bool triggered = trigger_find(&fault->rewrite.where, module, pipeline).count > 0;
    arena_free(&arena);
    return triggered;
}

/* Faults leave the layout of buffers alone, so the loosest rules will do. */
static bool validate(Arena *arena, Spirv spirv, Error *error)
{
    uint32_t version = spirv_version(spirv);
    TargetEnv env = version > SPIRV_VERSION(1, 5)   ? TARGET_ENV_VULKAN_1_3
                    : version > SPIRV_VERSION(1, 3) ? TARGET_ENV_VULKAN_1_2
                                                    : TARGET_ENV_VULKAN_1_1;
    return spirv_validate_with(without_recent_modes(arena, spirv), env, LAYOUT_SCALAR, error);
}

static const char *edit_machine_code(void *context, Arena *arena, const char *assembly)
{
    FaultyTarget *faulty = context;
    PCRE2_SIZE length = 4 * strlen(assembly) + 4096;
    PCRE2_UCHAR *edited = arena_alloc(arena, length, 1);
    bool altered =
        pcre2_substitute(faulty->fault->code, (PCRE2_SPTR)assembly, PCRE2_ZERO_TERMINATED, 0,
                         PCRE2_SUBSTITUTE_GLOBAL | PCRE2_SUBSTITUTE_EXTENDED, NULL, NULL,
                         (PCRE2_SPTR)faulty->fault->code_becomes, PCRE2_ZERO_TERMINATED, edited,
                         &length) > 0;
    faulty->altered |= altered;
    return altered ? (const char *)edited : assembly;
}

static TargetResult intercept(FaultyTarget *faulty, const PipelineSpec *spec, Error *error)
{
    *faulty->intercepted = *spec;
    faulty->intercepted->constants = NULL;
    faulty->intercepted->spirv.words = arena_copy(faulty->intercepted_arena, spec->spirv.words,
                                                  spec->spirv.count, sizeof(uint32_t));
    error_set(error, "intercepted");
    return TARGET_UNABLE;
}

static TargetResult compile(Target *target, const PipelineSpec *spec, Error *error)
{
    FaultyTarget *faulty = (FaultyTarget *)target;
    if (faulty->intercepted)
        return intercept(faulty, spec, error);
    Target *sound = faulty->sound;
    const Fault *fault = faulty->fault;
    Arena arena = {0};
    PipelineSpec altered = *spec;
    if (faulty->inlines)
        altered.spirv = inline_all(&arena, spec->spirv);
    if (sound->caps.emulated)
        emulated_set_rewriter(
            sound,
            fault && fault->code && fault_is_triggered(fault, &altered) ? edit_machine_code : NULL,
            faulty);
    bool rewritten = fault && !fault->code &&
                     rewrite_apply(&arena, &fault->rewrite, sound->caps.max_size, &altered);
    bool emulated = emulate(&arena, &sound->caps, &altered);
    bool invalid = (rewritten || emulated) && !validate(&arena, altered.spirv, error);
    faulty->altered |= rewritten;
    faulty->emulated |= emulated;
    faulty->invalid |= invalid;
    TargetResult result = invalid ? TARGET_UNABLE : sound->methods->compile(sound, &altered, error);
    arena_free(&arena);
    return result;
}

static Target *sound_of(Target *target)
{
    return ((FaultyTarget *)target)->sound;
}

static TargetResult map(Target *target, Binding binding, size_t bytes, Mapping *mapping,
                        Error *error)
{
    return sound_of(target)->methods->map(sound_of(target), binding, bytes, mapping, error);
}

static TargetResult dispatch(Target *target, Workgroups workgroups, const uint8_t push[PUSH_BYTES],
                             Error *error)
{
    return sound_of(target)->methods->dispatch(sound_of(target), workgroups, push, error);
}

static TargetResult machine_code(Target *target, Arena *arena, MachineCode *code, Error *error)
{
    return sound_of(target)->methods->machine_code(sound_of(target), arena, code, error);
}

static void close_both(Target *target)
{
    sound_of(target)->methods->close(sound_of(target));
    free(target);
}

FaultyTarget *faulty_target_wrap(Target *sound, const Fault *fault)
{
    static const TargetMethods methods = {compile, map, dispatch, machine_code, close_both};
    FaultyTarget *faulty = xcalloc(1, sizeof *faulty);
    *faulty = (FaultyTarget){{&methods, sound->caps}, sound, fault, fault && fault->inlined};
    faulty->target.caps.features |= emulated_features(&sound->caps);
    return faulty;
}
