#include "module.h"

#include "base/text.h"

#include <spirv/unified1/GLSL.std.450.h>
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

#define GLSL(name) [GLSLstd450##name] = #name

const char *instruction_name(const SpirvModule *module, const SpirvOp *op)
{
    static const char *const amd[] = {"", "SwizzleAMD", "SwizzleMaskedAMD", "WriteInvocationAMD",
                                      "MbcntAMD"};
    static const char *const glsl[GLSLstd450Count] = {
        GLSL(Round),  GLSL(RoundEven), GLSL(Trunc), GLSL(FAbs),     GLSL(SAbs),     GLSL(FSign),
        GLSL(SSign),  GLSL(Floor),     GLSL(Ceil),  GLSL(Fract),    GLSL(FMin),     GLSL(UMin),
        GLSL(SMin),   GLSL(FMax),      GLSL(UMax),  GLSL(SMax),     GLSL(FClamp),   GLSL(UClamp),
        GLSL(SClamp), GLSL(FMix),      GLSL(Fma),   GLSL(FindILsb), GLSL(FindSMsb), GLSL(FindUMsb),
        GLSL(NMin),   GLSL(NMax),      GLSL(NClamp)};
    const char *set =
        op->code == SpvOpExtInst ? spirv_string(module->definitions[op->words[3]], 2) : "";
    if (strcmp(set, "SPV_AMD_shader_ballot") == 0)
        return amd[op->words[4]];
    if (strcmp(set, "GLSL.std.450") == 0 && glsl[op->words[4]])
        return glsl[op->words[4]];
    return opcode_name(op->code);
}

bool is_between(const SpirvOp *op, SpvOp first, SpvOp last)
{
    return op->code >= first && op->code <= last;
}

bool is_atomic(const SpirvOp *op)
{
    return is_between(op, SpvOpAtomicExchange, SpvOpAtomicXor) ||
           is_between(op, SpvOpAtomicFMinEXT, SpvOpAtomicFMaxEXT) || op->code == SpvOpAtomicFAddEXT;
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
            walk->now = outside;
            walk->now.after = construct_name(merge);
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
    walk->now.innermost = merge;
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

const char *loop_part(const SpirvModule *module, SpirvOp *op)
{
    if (block_end(op->block)->code == SpvOpLoopMerge)
        return "header";
    const SpirvOp *loop = nesting_of(module, op).innermost_loop;
    if (!loop)
        return "none";
    if (op > module->definitions[loop->words[2]])
        return "continue";
    for (const SpirvOp *at = loop; at < op; at++)
        if (at->code == SpvOpBranchConditional || at->code == SpvOpSwitch)
            return "body";
    return "header";
}

unsigned inlined_copies(const SpirvModule *module, const SpirvOp *function)
{
    unsigned copies = 0;
    FOR_EACH_OP (op, module)
        if (op->code == SpvOpFunctionCall && op->words[3] == function->id)
            copies += inlined_copies(module, op->function);
    return MAX(copies, 1u);
}
