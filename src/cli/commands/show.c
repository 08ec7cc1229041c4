#include "base/escape.h"
#include "base/file.h"
#include "cases/selection.h"
#include "cases/shader_file.h"
#include "cli/commands.h"
#include "execute/pipeline_spec.h"
#include "execute/shader/prepare.h"
#include "runner/options.h"
#include "shader/compile/outside_compiler.h"
#include "shader/compile/spirv_tools.h"
#include "shader/shader.h"
#include "target/open.h"

#include <stdio.h>

enum { SIZE_WITHOUT_DEVICE = 32 };

static const char *device, *cases_folder, *binary_path, *hlsl_compiler;
static bool as_spirv, as_isa;
static uint64_t size, seed;

static void add_driver_text(Text *text, const char *name, const char *lines)
{
    if (name) {
        text_add(text, text->length ? "\n==== " : "==== ");
        add_printable(text, name);
        text_add(text, " ====\n");
    }
    add_printable_lines(text, lines, "");
    text_add(text, *lines ? "\n" : "");
}

/* The machine code comes first and bare, so that the line numbers in warnings hold. */
static void print_driver_texts(const MachineCode *code)
{
    Text text = {0};
    if (code->assembly)
        add_driver_text(&text, NULL, code->assembly);
    for (size_t i = 0; i < code->stage_count; i++)
        add_driver_text(&text, code->stages[i].name, code->stages[i].text);
    if (code->statistic_count)
        add_driver_text(&text, "Statistics", "");
    for (size_t i = 0; i < code->statistic_count; i++) {
        add_printable(&text, code->statistics[i].name);
        text_printf(&text, ": %.15g\n", code->statistics[i].value);
    }
    fputs(text_string(&text), stdout);
    text_free(&text);
}

static bool print_machine_code(Arena *arena, Target *target, PipelineSpec spec, Error *error)
{
    spec.keep_machine_code = true;
    MachineCode code = {0};
    bool whole = target->methods->compile(target, &spec, error) == TARGET_OK &&
                 target->methods->machine_code(target, arena, &code, error) == TARGET_OK;
    print_driver_texts(&code);
    if (whole && !code.assembly)
        complain("%s gives no machine code through Vulkan; its own debug variables may print it",
                 target->caps.id);
    return whole;
}

static bool print_text(Arena *arena, const Shader *shader, Error *error)
{
    const char *text =
        as_spirv ? spirv_disassemble(arena, shader->validated, error) : shader->source;
    if (!text)
        return false;
    fputs(text, stdout);
    for (size_t i = as_spirv ? shader->validated_mode_count : 0; i < shader->mode_count; i++)
        printf("%s The module also gets the execution mode %s.\n", as_spirv ? ";" : "//",
               shader->modes[i]->name);
    return true;
}

static bool pick_size(Batch batch, const DeviceCaps *caps, unsigned *picked, Error *error)
{
    unsigned sizes[MAX_SIZES];
    size_t count = batch_sizes(batch, caps, sizes);
    *picked = size ? (unsigned)size : caps->default_size;
    for (size_t i = 0; i < count; i++)
        if (sizes[i] == *picked)
            return true;
    return error_set(error, "the case doesn't run at subgroup size %u on %s", *picked, caps->name);
}

static bool show_case(Arena *arena, const Case *subject, Target *target, Error *error)
{
    DeviceCaps caps =
        target ? target->caps : ideal_device(size ? (unsigned)size : SIZE_WITHOUT_DEVICE);
    Batch batch = {&subject, 1};
    unsigned picked;
    if (!pick_size(batch, &caps, &picked, error))
        return false;
    const char *lack = case_unsupported(arena, subject, &caps, picked);
    if (lack)
        return error_set(error, "at subgroup size %u on %s, %s %s", picked, caps.name,
                         subject->name, lack);
    const Program *program = program_plan(arena, batch, &caps, picked, seed);
    Shader shader;
    if (!build_shader(arena, program, (HlslCompiler){hlsl_compiler, DEFAULT_TIMEOUT_SECONDS},
                      &shader, error)) {
        fputs(shader.source, stdout);
        return false;
    }
    if (binary_path)
        return file_write(binary_path, shader.spirv.words, shader.spirv.count * sizeof(uint32_t),
                          error);
    return as_isa && target ? print_machine_code(arena, target,
                                                 pipeline_spec(arena, program, shader.spirv), error)
                            : print_text(arena, &shader, error);
}

static bool print_whole_machine_code(Arena *arena, PreparedShader *prepared, Target *target,
                                     Error *error)
{
    const Case *subject = prepared->subject;
    unsigned sizes[MAX_SIZES];
    size_t count = batch_sizes((Batch){&subject, 1}, &target->caps, sizes);
    unsigned picked = size                     ? (unsigned)size
                      : subject->shader->sizes ? sizes[count - 1]
                                               : target->caps.default_size;
    Geometry geometry;
    if (!subgroup_size_is_valid(picked, error) || !shader_load(arena, seed, prepared, error))
        return false;
    const char *lack = shader_unsupported(arena, prepared, &target->caps, picked, &geometry);
    if (lack)
        return error_set(error, "on %s, %s %s", target->caps.name, subject->name, lack);
    return print_machine_code(arena, target, shader_pipeline(arena, prepared, &geometry), error);
}

/* As it was written, without the code that a run adds to record it. */
static bool show_whole_shader(Arena *arena, const Case *subject, Target *target, Error *error)
{
    const ShaderCode *code = &subject->shader->code;
    PreparedShader prepared;
    if (!shader_compile(arena, subject, (HlslCompiler){hlsl_compiler, DEFAULT_TIMEOUT_SECONDS},
                        &prepared, error))
        return false;
    Spirv spirv = prepared.module.spirv;
    if (binary_path)
        return file_write(binary_path, spirv.words, spirv.count * sizeof(uint32_t), error);
    if (as_isa && target)
        return print_whole_machine_code(arena, &prepared, target, error);
    const char *text = as_spirv || code->format == FORMAT_SPIRV
                           ? spirv_disassemble(arena, without_recent_modes(arena, spirv), error)
                           : code->bytes;
    return text && fputs(text, stdout) >= 0;
}

static ExitStatus show(Positionals names)
{
    if (as_isa + as_spirv + (binary_path != NULL) > 1)
        return complain("choose one of --spirv, --isa and --out");
    Arena arena = {0};
    Error error;
    if (hlsl_compiler && !outside_compiler_check(hlsl_compiler, &error))
        return complain("%s", error.text);
    const Case *subject = find_case(&arena, cases_folder, names.items[0], &error);
    bool needs_target = device || as_isa;
    Target *target = subject && needs_target ? target_open(&(TargetOptions){device}, &error) : NULL;
    bool shown = subject && (target || !needs_target) &&
                 (subject->shader ? show_whole_shader : show_case)(&arena, subject, target, &error);
    if (target)
        target->methods->close(target);
    arena_free(&arena);
    return shown ? EXIT_CLEAN : complain("%s", error.text);
}

const Command show_command = {
    .name = "show",
    .usage = "CASE|FILE",
    .summary = "Print a case's shader as source, SPIR-V or machine code",
    .details = "Without --device it shows the shader for a device with every feature, so an amd "
               "case is in its native form.",
    .min_operands = 1,
    .max_operands = 1,
    .options =
        (const Option[]){
            {"spirv", NULL, "print SPIR-V assembly", .flag = &as_spirv},
            {"isa", NULL,
             "print the driver's machine code, then its NIR and other forms, and statistics",
             .flag = &as_isa},
            {"out", "FILE", "write the SPIR-V binary instead of printing", .text = &binary_path},
            {"device", "D", "show what this device or target gets", .text = &device, .once = true},
            {"size", "N", "the subgroup size; the device's own by default, or 32", .number = &size,
             .min = 1, .max = MAX_LANES},
            {"seed", "N", "the run's seed, which decides constant operands", .number = &seed},
            {"cases", "DIR", "add the case files in this folder", .text = &cases_folder},
            {"hlsl-compiler", "COMMAND", "compile HLSL with this command, as for run",
             .text = &hlsl_compiler},
            {0}},
    .examples = (const Example[]){{"khr.add.exclusive.i32.branch.varying", "its GLSL"},
                                  {"amd.min.reduce.f32.uniform.varying --isa --device radv:gfx9",
                                   "what RADV makes of it for Vega"},
                                  {"scan.comp --isa --device nvk:ad102", "NAK's code and NIR"},
                                  {0}},
    .run = show,
};
