#include "module.h"

#include "base/text.h"

#include <stdio.h>
#include <stdlib.h>
#include <strings.h>

/* From libspirv.h, which defines a constant, so that only one C file of a program can include it.
 */
const char *spvOpcodeString(uint32_t opcode);

enum { OPCODE_LIMIT = 1 << 13, MAX_NESTING = 64 };

SpirvModule *parse_valid(Arena *arena, Spirv spirv)
{
    Error error;
    SpirvModule *module = spirv_parse(arena, spirv, &error);
    if (!module) {
        fprintf(stderr, "planted: %s\n", error.text);
        abort();
    }
    return module;
}

const char *opcode_name(SpvOp code)
{
    static char names[OPCODE_LIMIT][48];
    char *name = names[code % OPCODE_LIMIT];
    if (!*name) {
        const char *full = spvOpcodeString(code), *rest = after_prefix(full, "GroupNonUniform");
        snprintf(name, sizeof *names, "%s%s", rest ? "Subgroup" : "", rest ? rest : full);
    }
    return name;
}

SpvOp opcode_named(const char *name)
{
    for (SpvOp code = 0; code <= SpvOpGroupSMaxNonUniformAMD; code++)
        if (spirv_gives_value(code) && strcasecmp(opcode_name(code), name) == 0)
            return code;
    return SpvOpNop;
}

/* Where a walk through a function stands. Structured control flow lists a construct's blocks
 * between its header and its merge block. */
typedef struct {
    Nesting now;
    struct {
        const SpirvOp *merge;
        Nesting outside;
    } constructs[MAX_NESTING];
    unsigned depth;
} Walk;

static const char *construct_name(const SpirvOp *merge)
{
    return merge->code == SpvOpLoopMerge ? "loop" : merge[1].code == SpvOpSwitch ? "switch" : "if";
}

static void enter_block(Arena *arena, Walk *walk, uint32_t label)
{
    for (unsigned level = 0; level < walk->depth; level++) {
        const SpirvOp *merge = walk->constructs[level].merge;
        Nesting outside = walk->constructs[level].outside;
        if (merge->words[1] == label) {
            walk->now = (Nesting){outside.within, construct_name(merge), outside.innermost_loop};
            walk->depth = level;
        } else if (merge->code == SpvOpSelectionMerge && merge[1].code == SpvOpBranchConditional &&
                   merge[1].words[3] == label) {
            walk->now.within = arena_printf(arena, "%selse/", outside.within);
        }
    }
}

static void enter_construct(Arena *arena, Walk *walk, const SpirvOp *merge)
{
    walk->constructs[walk->depth].merge = merge;
    walk->constructs[walk->depth++].outside = walk->now;
    walk->now.within = arena_printf(arena, "%s%s/", walk->now.within, construct_name(merge));
    if (merge->code == SpvOpLoopMerge)
        walk->now.innermost_loop = merge;
}

Nesting nesting_of(const SpirvModule *module, const SpirvOp *op)
{
    Walk walk = {{"", ""}};
    for (const SpirvOp *at = op->function; at <= op; at++) {
        bool opens = at->code == SpvOpLoopMerge || at->code == SpvOpSelectionMerge;
        if (at->code == SpvOpLabel)
            enter_block(module->arena, &walk, at->id);
        else if (opens && at < op && walk.depth < MAX_NESTING)
            enter_construct(module->arena, &walk, at);
    }
    return walk.now;
}

SpirvOp *block_end(SpirvOp *op)
{
    while (op[1].code != SpvOpLabel && op[1].code != SpvOpFunctionEnd)
        op++;
    return op - (op[-1].code == SpvOpLoopMerge || op[-1].code == SpvOpSelectionMerge);
}
