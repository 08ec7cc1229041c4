#include "reduce/draft.h"

static void *copy_of(Copier copier, const void *items, size_t count, size_t size)
{
    return items ? copier.copy(copier.context, items, count * size) : NULL;
}

static const char *copy_name(Copier copier, const char *name)
{
    return copy_of(copier, name, strlen(name) + 1, 1);
}

static FlowNode *copy_list(Copier copier, const FlowNode *original)
{
    FlowNode *node = copy_of(copier, original, 1, sizeof *original);
    if (!node)
        return NULL;
    for (unsigned arm = 0; arm < node->arm_count; arm++)
        node->arms[arm] = copy_list(copier, node->arms[arm]);
    node->next = copy_list(copier, node->next);
    return node;
}

static const char *copy_text(Copier copier, const char *text)
{
    return text ? copy_name(copier, text) : NULL;
}

static void copy_words(Copier copier, Words *words)
{
    words->items = copy_of(copier, words->items, words->count, sizeof *words->items);
    for (size_t i = 0; i < words->count; i++)
        words->items[i] = copy_name(copier, words->items[i]);
}

static void copy_inputs(Copier copier, ShaderInputList *inputs)
{
    inputs->items = copy_of(copier, inputs->items, inputs->count, sizeof *inputs->items);
    for (size_t i = 0; i < inputs->count; i++) {
        ShaderInput *input = &inputs->items[i];
        input->origin = copy_text(copier, input->origin);
        input->name = copy_name(copier, input->name);
        copy_words(copier, &input->values);
    }
}

/* What no edit changes and no generator makes stays shared. */
static Draft copy_shader_case(Copier copier, const Case *original)
{
    Draft draft = {copier.copy(copier.context, original, sizeof(Case)),
                   .shader = copier.copy(copier.context, original->shader, sizeof(ShaderCase))};
    ShaderCode *code = &draft.shader->code;
    if (code->format == FORMAT_GLSL)
        code->bytes = copy_name(copier, code->bytes);
    copy_inputs(copier, &draft.shader->buffers);
    copy_inputs(copier, &draft.shader->push);
    copy_inputs(copier, &draft.shader->constants);
    copy_words(copier, &draft.shader->contexts);
    draft.subject->name = copy_name(copier, original->name);
    draft.subject->shader = draft.shader;
    return draft;
}

Draft draft_copy(Copier copier, const Case *original)
{
    if (original->shader)
        return copy_shader_case(copier, original);
    Draft draft = {
        copier.copy(copier.context, original, sizeof(Case)),
        copier.copy(copier.context, original->setting.flow, sizeof(Flow)),
        copy_of(copier, original->steps, original->step_count, sizeof(Step)),
        copy_of(copier, original->pinned, original->pinned_count, sizeof(PinnedTrial)),
    };
    draft.flow->name = copy_name(copier, draft.flow->name);
    draft.flow->root = copy_list(copier, draft.flow->root);
    for (size_t t = 0; draft.trials && t < original->pinned_count; t++)
        draft.trials[t].inputs =
            copy_of(copier, draft.trials[t].inputs, original->step_count, sizeof(StepInputs));
    draft.subject->name = copy_name(copier, original->name);
    draft.subject->setting.flow = draft.flow;
    draft.subject->steps = draft.steps;
    draft.subject->pinned = draft.trials;
    return draft;
}

static void *copy_into_arena(void *arena, const void *bytes, size_t length)
{
    return arena_copy(arena, bytes, length, 1);
}

Draft draft_of(Arena *arena, const Case *original)
{
    return draft_copy((Copier){copy_into_arena, arena}, original);
}

const Case *merge_batch(Arena *arena, CaseList batch)
{
    if (batch.count == 1)
        return batch.items[0];
    Step *steps = ARENA_NEW(arena, Step, batch.count);
    for (size_t i = 0; i < batch.count; i++) {
        steps[i] = batch.items[i]->steps[0];
        steps[i].shares_inputs = i > 0;
    }
    Case *merged = arena_copy(arena, batch.items[0], 1, sizeof(Case));
    merged->steps = steps;
    merged->step_count = batch.count;
    return merged;
}
