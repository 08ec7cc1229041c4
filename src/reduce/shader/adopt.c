#include "reduce/shader/adopt.h"

#include "reduce/shader/edits.h"
#include "reduce/shader/uniformity.h"

#include <limits.h>

/* What is held against a candidate before it runs. */
typedef struct {
    Openness openness;
    unsigned uniform_operands;
} Measures;

/* Each aim has its own try at a candidate: one that tightens nothing may still be simpler. */
static bool is_new(Shrinker *shrinker, const Case *candidate, const char *aim)
{
    const ShaderCase *shader = candidate->shader;
    const Setting *setting = &candidate->setting;
    Text text = {0};
    text_printf(&text, "%s %u %u %d %d %d %d %d", aim, shader->groups[0], shader->sizes,
                setting->bare, setting->optimized, setting->reconvergence, setting->floats,
                setting->sizing);
    text_add_bytes(&text, shader->code.bytes, shader->code.length);
    for (size_t i = 0; i < shader->buffers.count; i++)
        for (size_t v = 0; v < shader->buffers.items[i].values.count; v++)
            text_printf(&text, "%s%s", v ? " " : "\n", shader->buffers.items[i].values.items[v]);
    return shrinker_is_new(shrinker, &text);
}

static unsigned count_uniform_operands(const ShaderCode *code)
{
    Arena arena = {0};
    unsigned count = uniform_operands(&arena, code_tokens(&arena, code));
    arena_free(&arena);
    return count;
}

static bool is_more_open(Openness own, Openness most)
{
    return own.unusable || own.remarks > most.remarks || own.values > most.values ||
           own.stores > most.stores;
}

/* Whether it is worth a run. The dearest check, which compiles it, comes last. */
static bool vet(Shrinker *shrinker, const Case *candidate, const char *aim, Measures *measures)
{
    if (shrinker_must_stop(shrinker) || !is_new(shrinker, candidate, aim))
        return false;
    measures->uniform_operands = count_uniform_operands(&candidate->shader->code);
    if (measures->uniform_operands > shrinker->uniform_operands)
        return false;
    measures->openness = shader_openness(candidate, case_executor_seed(shrinker->executor),
                                         shrinker->shrunk->smallest.result.worst_size);
    return !is_more_open(measures->openness, shrinker->openness);
}

static bool try_vetted(Shrinker *shrinker, const Case *candidate, Measures measures,
                       Likeness *alike)
{
    if (!shrinker_try(shrinker, candidate, alike))
        return false;
    shrinker->openness = measures.openness;
    /* Joining its sources may bring more operations into view. */
    shrinker->uniform_operands =
        has_includes(&candidate->shader->code) ? UINT_MAX : measures.uniform_operands;
    return true;
}

bool adopt_shader(Shrinker *shrinker, const Case *candidate)
{
    Measures measures;
    return vet(shrinker, candidate, "simpler", &measures) &&
           try_vetted(shrinker, candidate, measures, same_failure);
}

static bool same_failure_by_any_rule(const Verdict *seen, const Verdict *smallest)
{
    Verdict renamed = *seen;
    if (seen->status == STATUS_FAIL && !seen->evidence.row_count == !smallest->evidence.row_count)
        renamed.rule = smallest->rule;
    return same_failure(&renamed, smallest);
}

bool adopt_rejudged_shader(Shrinker *shrinker, const Case *candidate)
{
    Measures measures;
    return vet(shrinker, candidate, "simpler", &measures) &&
           try_vetted(shrinker, candidate, measures, same_failure_by_any_rule);
}

bool adopt_tighter_shader(Shrinker *shrinker, const Case *candidate)
{
    Measures measures;
    return vet(shrinker, candidate, "tighter", &measures) &&
           (measures.openness.remarks < shrinker->openness.remarks ||
            measures.openness.values < shrinker->openness.values) &&
           try_vetted(shrinker, candidate, measures, same_failure);
}
