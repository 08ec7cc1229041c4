#include "rewrite.h"

static bool is_removal(const Formula *formula)
{
    return strcmp(formula->head, "nothing") == 0 && formula->count == 0;
}

static bool is_fusion(const Formula *formula)
{
    return strcmp(formula->head, "fused") == 0 && formula->count == 1;
}

bool rewrite_parse(Arena *arena, const char *where, const char *becomes, Rewrite *rewrite,
                   Error *error)
{
    Formula *formula = &rewrite->becomes;
    if (!trigger_parse(arena, where, &rewrite->where, error) ||
        !formula_parse(arena, becomes, formula, error))
        return false;
    if (is_fusion(formula) && !rewrite->where.per_use)
        return error_set(error, "'fused' needs a trigger that asks about the user");
    if (is_removal(formula) && !rewrite->where.per_use)
        return true;
    return effect_check(is_fusion(formula) ? formula->arguments : formula, error);
}

static void replace(Effects *effects, const Spot *spot, SpirvOp *old, const Formula *formula)
{
    old->dropped = true;
    if (is_removal(formula))
        return;
    uint32_t id = effect_emit(effects, spot, formula, old, old);
    spirv_insert(spot->module, old, SpvOpCopyObject, SPIRV_WORDS(old->type, old->id, id));
}

/* A user may take two results, and a phi or a store can't give way to a formula. */
static bool can_fuse(const Spot *spot)
{
    const SpirvOp *user = spot->use.user;
    return !user->dropped && user->code != SpvOpPhi &&
           spirv_value_type(spot->module, user->type, &(ValueType){0});
}

/* The users change last, since paths can't follow a new id. */
static void replace_uses(Effects *effects, SpirvModule *module, Spots spots, const Formula *formula)
{
    uint32_t *ids = ARENA_NEW(module->arena, uint32_t, spots.count);
    unsigned *places = ARENA_NEW(module->arena, unsigned, spots.count);
    for (size_t i = 0; i < spots.count; i++) {
        const Spot *spot = &spots.items[i];
        places[i] = operand_word(module, spot->use.user, spot->use.index);
        ids[i] = effect_emit(effects, spot, formula, spot->op + 1,
                             operand_of(module, spot->use.user, spot->use.index));
    }
    for (size_t i = 0; i < spots.count; i++) {
        SpirvOp *user = spots.items[i].use.user;
        uint32_t *words = arena_copy(module->arena, user->words, user->count, sizeof *words);
        words[places[i]] = ids[i];
        user->words = words;
    }
}

bool rewrite_apply(Arena *arena, const Rewrite *rewrite, unsigned lanes, PipelineSpec *pipeline)
{
    SpirvModule *module = parse_valid(arena, pipeline->spirv);
    Spots spots = trigger_find(&rewrite->where, module, pipeline);
    const Formula *formula = &rewrite->becomes;
    Effects effects = {lanes};
    if (rewrite->where.per_use && !is_fusion(formula))
        replace_uses(&effects, module, spots, formula);
    for (size_t i = 0; i < spots.count; i++) {
        const Spot *spot = &spots.items[i];
        if (!rewrite->where.per_use)
            replace(&effects, spot, spot->op, formula);
        else if (is_fusion(formula) && can_fuse(spot))
            replace(&effects, spot, spot->use.user, formula->arguments);
    }
    if (spots.count)
        pipeline->spirv = spirv_assemble(module);
    return spots.count > 0;
}
