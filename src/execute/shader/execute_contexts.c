#include "execute/shader/execute_contexts.h"

#include "cases/context/shader.h"
#include "execute/shader/execute_shader.h"

TargetResult execute_contexts(const Executor *executor, Arena *arena, Batch batch, unsigned size,
                              Verdict *verdicts)
{
    const DeviceCaps *caps = &executor->target->caps;
    Batch supported = {ARENA_NEW(arena, const Case *, batch.count), 0};
    for (size_t i = 0; i < batch.count; i++) {
        FeatureSet missing = context_needs(batch.items[i]->context) & ~caps->features;
        verdicts[i] = (Verdict){STATUS_SKIP};
        if (missing)
            verdicts[i].message =
                arena_printf(arena, "needs %s", feature_name(first_feature(missing)));
        else if (size < context_least_size(batch.items[i]->context))
            verdicts[i].message = "needs a larger subgroup";
        else
            supported.items[supported.count++] = batch.items[i];
    }
    if (!supported.count)
        return TARGET_OK;
    Verdict *next = ARENA_NEW(arena, Verdict, supported.count);
    TargetResult result =
        execute_shader(executor, arena, context_shader(arena, supported), size, next);
    for (size_t i = 0; i < batch.count; i++)
        if (!verdicts[i].message)
            verdicts[i] = *next++;
    return result;
}
