#include "inlining.h"

#include "module.h"
#include "passes.h"

#include <stdlib.h>

/* Passes leave a module alone if it has an extension or a mode that they don't know. */
static bool is_withheld(const SpirvOp *op)
{
    return op->code == SpvOpExtension || (op->code == SpvOpExecutionMode &&
                                          op->words[2] == SpvExecutionModeMaximallyReconvergesKHR);
}

static void restore(SpirvModule *module, const SpirvOp *withheld)
{
    if (withheld->code == SpvOpExtension) {
        spirv_add_extension(module, spirv_string(withheld, 1));
        return;
    }
    SpirvOp *place = spirv_find(module, SpvOpEntryPoint);
    while (place->code == SpvOpEntryPoint)
        place++;
    spirv_insert(module, place, withheld->code, spirv_copy_operands(module, withheld));
}

static uint32_t resolve(const uint32_t *aliases, uint32_t id)
{
    while (aliases[id])
        id = aliases[id];
    return id;
}

/* The only value, other than itself, that the phi takes; 0 if there are several. */
static uint32_t sole_input(const uint32_t *aliases, const SpirvOp *phi)
{
    uint32_t sole = 0;
    for (unsigned word = 3; word < phi->count; word += 2) {
        uint32_t input = resolve(aliases, phi->words[word]);
        if (input == phi->id)
            continue;
        if (sole && input != sole)
            return 0;
        sole = input;
    }
    return sole;
}

/* SPIRV-Tools leaves phis for some variables that a loop never changes, which would pass for values
 * carried round it. Each becomes a copy. */
static void remove_idle_phis(SpirvModule *module)
{
    uint32_t *aliases = ARENA_NEW(module->arena, uint32_t, module->bound);
    for (bool changed = true; changed;) {
        changed = false;
        FOR_EACH_OP (op, module)
            if (op->code == SpvOpPhi && !aliases[op->id]) {
                aliases[op->id] = sole_input(aliases, op);
                changed |= aliases[op->id] != 0;
            }
    }
    FOR_EACH_OP (op, module) {
        if (!aliases[op->id])
            continue;
        SpirvOp *place = op;
        while (place->code == SpvOpPhi)
            place++;
        op->dropped = true;
        spirv_insert(module, place, SpvOpCopyObject,
                     SPIRV_WORDS(op->type, op->id, resolve(aliases, op->id)));
    }
}

Spirv inline_all(Arena *arena, Spirv spirv)
{
    SpirvModule *original = parse_valid(arena, spirv);
    FOR_EACH_OP (op, original)
        op->dropped = is_withheld(op);
    Spirv bare = spirv_assemble(original);
    bare.words = run_inlining_passes(bare.words, &bare.count);
    if (!bare.words)
        return spirv;
    SpirvModule *module = parse_valid(arena, bare);
    FOR_EACH_OP (op, original)
        if (op->dropped)
            restore(module, op);
    remove_idle_phis(module);
    Spirv inlined = spirv_assemble(module);
    free(bare.words);
    return inlined;
}
