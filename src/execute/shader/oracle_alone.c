#include "execute/shader/oracle_alone.h"

#include "base/text.h"
#include "cases/batch.h"
#include "execute/shader/author.h"

/* Sizes in a row whose outputs agree. */
typedef struct {
    Arena arena;
    const MachineRun *run; /* at the first of them; NULL if it has no output */
    unsigned first, last;
    const char *difference; /* from the stretch before */
} SizeStretch;

static void describe_stretch(Text *text, const SizeStretch *stretch)
{
    text_add(text, text->length ? "\n" : "The output, by subgroup size:\n");
    if (stretch->first == stretch->last)
        text_printf(text, "  size %u", stretch->first);
    else
        text_printf(text, "  sizes %u to %u", stretch->first, stretch->last);
    text_printf(text, ": %s",
                !stretch->run         ? "none"
                : stretch->difference ? stretch->difference
                                      : "one output");
}

static const char *describe_difference(Arena *arena, const PreparedShader *prepared,
                                       const SizeStretch *earlier, const MachineRun *run)
{
    size_t buffer, offset;
    if (!earlier->run || !run)
        return earlier->run == run ? NULL : "one output";
    if (machine_runs_agree(earlier->run, run, &buffer, &offset))
        return NULL;
    return arena_printf(arena, "differs from size %u, first at %s", earlier->last,
                        describe_buffer_place(arena, &prepared->data, buffer, offset));
}

static const MachineRun *run_at(const Executor *executor, Arena *arena,
                                const PreparedShader *prepared, unsigned size)
{
    return shader_run_on_oracle(executor, arena, prepared,
                                shader_dispatch(arena, prepared, size, NULL));
}

/* Only two runs are kept at a time, beside the caller's. */
static const char *compare_sizes(const Executor *executor, Arena *arena,
                                 const PreparedShader *prepared, const MachineRun *own,
                                 const unsigned *sizes, size_t count)
{
    Text text = {0};
    SizeStretch stretch = {0};
    for (size_t i = 0; i < count; i++) {
        SizeStretch next = {.first = sizes[i], .last = sizes[i]};
        const MachineRun *run = sizes[i] == own->subgroup_size
                                    ? own
                                    : run_at(executor, &next.arena, prepared, sizes[i]);
        next.run = run->end == MACHINE_FINISHED ? run : NULL;
        next.difference = i ? describe_difference(arena, prepared, &stretch, next.run) : NULL;
        if (next.difference)
            describe_stretch(&text, &stretch);
        if (next.difference || i == 0) {
            arena_free(&stretch.arena);
            stretch = next;
        } else {
            stretch.last = sizes[i];
            arena_free(&next.arena);
        }
    }
    if (text.length || !stretch.run)
        describe_stretch(&text, &stretch);
    else
        text_printf(&text, "The output is the same at subgroup sizes %u to %u.", sizes[0],
                    sizes[count - 1]);
    arena_free(&stretch.arena);
    return text_finish(&text, arena);
}

static const void *const *own_buffers(Arena *arena, const PreparedShader *prepared,
                                      const MachineRun *run)
{
    const void **buffers = ARENA_NEW(arena, const void *, prepared->data.buffer_count);
    for (size_t i = 0; i < prepared->data.buffer_count; i++)
        buffers[i] = machine_buffer(run, i);
    return buffers;
}

static Verdict judge_own_output(Arena *arena, const PreparedShader *prepared, const MachineRun *run)
{
    Verdict verdict;
    if (refuse_to_dispatch(arena, prepared, run, &verdict))
        return verdict;
    const void *const *after = own_buffers(arena, prepared, run);
    verdict = machine_judge(arena, run, after).verdict;
    if (add_remarks(arena, run, &verdict) && verdict.status == STATUS_PASS) {
        verdict.status = STATUS_WARN;
        verdict.symptoms = one_symptom(arena, "open-output");
    }
    check_expected(arena, prepared, run, after, &verdict);
    if (run->chose_atomic_order)
        verdict_say(arena, &verdict,
                    "The order of its atomics is a device's choice, and this is one of them.");
    return verdict;
}

static Status status_at(const Executor *executor, const PreparedShader *prepared, unsigned size)
{
    Arena arena = {0};
    Status status =
        judge_own_output(&arena, prepared, run_at(executor, &arena, prepared, size)).status;
    arena_free(&arena);
    return status;
}

Verdict judge_without_device(const Executor *executor, Arena *arena, const PreparedShader *prepared,
                             const MachineRun *run)
{
    const Case *subject = prepared->subject;
    const DeviceCaps *caps = &executor->target->caps;
    Error error;
    if (run->end == MACHINE_FINISHED && !dump_buffers(arena, prepared, caps, run->subgroup_size,
                                                      own_buffers(arena, prepared, run), &error))
        return (Verdict){STATUS_ERROR, .message = arena_strdup(arena, error.text)};
    Verdict verdict = judge_own_output(arena, prepared, run);
    unsigned sizes[MAX_SIZES];
    size_t count = batch_sizes((Batch){&subject, 1}, caps, sizes), place = 0;
    while (place + 1 < count && sizes[place] != run->subgroup_size)
        place++;
    /* A case keeps the verdict of the first of its worst sizes, so no other needs the comparison.
     */
    bool may_be_kept =
        place == 0 || (verdict.status > STATUS_PASS &&
                       verdict.status > status_at(executor, prepared, sizes[place - 1]));
    if (count > 1 && may_be_kept)
        verdict_say(arena, &verdict, compare_sizes(executor, arena, prepared, run, sizes, count));
    return verdict;
}
