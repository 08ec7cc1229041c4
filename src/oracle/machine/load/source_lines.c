#include "base/text.h"
#include "oracle/machine/load/loader.h"

#include <spirv/unified1/NonSemanticShaderDebugInfo100.h>
#include <stdio.h>
#include <string.h>

const char *instruction_set(const Loader *loader, const SpirvOp *op)
{
    const SpirvOp *set = spirv_definition(loader->module, spirv_word(op, 3));
    return set->code == SpvOpExtInstImport ? spirv_string(set, 2) : "";
}

static const char *string_named(const SpirvModule *module, uint32_t id)
{
    const SpirvOp *op = spirv_definition(module, id);
    return op->code == SpvOpString ? spirv_string(op, 2) : "";
}

static bool is_debug_line(const Loader *loader, const SpirvOp *op)
{
    return op->code == SpvOpExtInst &&
           spirv_word(op, 4) == NonSemanticShaderDebugInfo100DebugLine &&
           same_text(instruction_set(loader, op), "NonSemantic.Shader.DebugInfo.100");
}

/* A line should end with its block, but glslang doesn't repeat one for the next block, so here it
 * lasts to the end of its function. */
void find_source_lines(Loader *loader)
{
    const SpirvModule *module = loader->module;
    Machine *machine = loader->machine;
    machine->site_count = (size_t)(module->end - module->ops) + 1;
    machine->sites = ARENA_NEW(loader->arena, SourceLine, machine->site_count);
    SourceLine now = machine->sites[machine->site_count - 1] = (SourceLine){""};
    FOR_EACH_OP (op, module) {
        if (op->code == SpvOpLine) {
            now = (SourceLine){string_named(module, spirv_word(op, 1)), spirv_word(op, 2)};
        } else if (is_debug_line(loader, op)) {
            const SpirvOp *source = spirv_definition(module, spirv_word(op, 5));
            now = (SourceLine){string_named(module, spirv_word(source, 5)),
                               spirv_word(spirv_definition(module, spirv_word(op, 6)), 3)};
        } else if (op->code == SpvOpNoLine || op->code == SpvOpFunctionEnd) {
            now = (SourceLine){""};
        }
        now.word = (uint32_t)(op->words - module->original.words);
        machine->sites[op - module->ops] = now;
    }
}

SiteName line_name(const Machine *machine, SourceLine where)
{
    SiteName name;
    bool included = machine->main_file && *where.file && !same_text(where.file, machine->main_file);
    if (where.line)
        snprintf(name.text, sizeof name.text, "line %u%s%.64s", where.line, included ? " of " : "",
                 included ? basename(where.file) : "");
    else
        snprintf(name.text, sizeof name.text, "the instruction at word %u", where.word);
    return name;
}
