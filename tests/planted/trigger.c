#include "trigger.h"

#include "base/text.h"
#include "path.h"

#include <fnmatch.h>

static bool clause_parse(Arena *arena, char *word, Clause *clause, Error *error)
{
    size_t length = strcspn(word, "!=");
    clause->negated = word[length] == '!';
    const char *globs = after_prefix(word + length + clause->negated, "=");
    if (!globs)
        return error_set(error, "'%s' is neither FACT=GLOB nor FACT!=GLOB", word);
    clause->glob = arena_printf(arena, "@(%s)", globs);
    word[length] = '\0';
    char *dot = strrchr(word, '.');
    const char *name = dot ? dot + 1 : word;
    clause->path = arena_printf(arena, "%.*s", dot ? (int)(dot - word) : 0, word);
    clause->fact = fact_named(name);
    if (!clause->fact)
        return error_set(error, "there is no fact called '%s'", name);
    if (dot && clause->fact->subject == OF_USE)
        return error_set(error, "'%s' takes no path", name);
    return !dot || is_path(clause->path) || error_set(error, "there is no path '%s'", clause->path);
}

bool trigger_parse(Arena *arena, const char *text, Trigger *trigger, Error *error)
{
    *trigger = (Trigger){0};
    if (!starts_with(text, "op="))
        return error_set(error, "a trigger starts with op=");
    for (char *rest = arena_strdup(arena, text), *word; (word = strsep(&rest, " "));) {
        if (!*word)
            continue;
        Clause *clause = ARENA_PUSH(arena, trigger->clauses, trigger->count);
        if (!clause_parse(arena, word, clause, error))
            return false;
        trigger->per_use |= clause->fact->subject == OF_USE || path_needs_use(clause->path);
    }
    return true;
}

static bool clause_holds(const Clause *clause, const Spot *spot)
{
    Spot end;
    bool known = path_follow(spot, clause->path, &end) &&
                 (end.op->block || clause->fact->subject != OF_CODE);
    const char *text = known ? clause->fact->tell(&end) : "none";
    return (fnmatch(clause->glob, text, FNM_EXTMATCH | FNM_CASEFOLD) == 0) != clause->negated;
}

static void keep_if_triggered(const Trigger *trigger, const Spot *spot, Spots *spots)
{
    for (size_t i = 0; i < trigger->count; i++)
        if (!clause_holds(&trigger->clauses[i], spot))
            return;
    *ARENA_PUSH(spot->module->arena, spots->items, spots->count) = *spot;
}

Spots trigger_find(const Trigger *trigger, SpirvModule *module, const PipelineSpec *pipeline)
{
    Spots spots = {0};
    const Uses *uses = trigger->per_use ? index_uses(module) : NULL;
    FOR_EACH_OP (op, module) {
        if (!op->block || op->code == SpvOpPhi || op->code == SpvOpVariable)
            continue;
        Spot spot = {module, pipeline, op, uses};
        if (!uses)
            keep_if_triggered(trigger, &spot, &spots);
        for (size_t i = 0; uses && i < uses[op->id].count; i++) {
            spot.use = uses[op->id].items[i];
            keep_if_triggered(trigger, &spot, &spots);
        }
    }
    return spots;
}
