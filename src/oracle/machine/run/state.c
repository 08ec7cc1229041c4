/* A run's memory, and its remarks. */
#include "oracle/machine/run/state.h"

#include <stdlib.h>

static void *allocate(MachineState *state, Arena *arena, size_t count, size_t size)
{
    size_t bytes;
    if (!__builtin_mul_overflow(count, size, &bytes) && bytes <= state->bytes_left) {
        state->bytes_left -= bytes;
        return arena_alloc(arena, count, size);
    }
    stop_run(state, remark(state, 0, REMARK_LIMIT, "the oracle would need more than %u MB",
                           state->dispatch.megabyte_limit));
    return NULL;
}

void *state_alloc(MachineState *state, size_t count, size_t size)
{
    return allocate(state, &state->scratch, count, size);
}

void *state_keep(MachineState *state, size_t count, size_t size)
{
    return allocate(state, state->arena, count, size);
}

struct CountSlot {
    uint64_t key;
    uint32_t count; /* 0 in an empty slot */
};

static struct CountSlot *slot_for(const KeyCounts *counts, uint64_t key)
{
    size_t at = key >> 32 & (counts->room - 1);
    while (counts->slots[at].count && counts->slots[at].key != key)
        at = (at + 1) & (counts->room - 1);
    return &counts->slots[at];
}

static bool grow_counts(MachineState *state, KeyCounts *counts)
{
    KeyCounts grown = {.room = MAX(2 * counts->room, (size_t)16), .used = counts->used};
    grown.slots = state_alloc(state, grown.room, sizeof *grown.slots);
    if (!grown.slots)
        return false;
    for (size_t i = 0; i < counts->room; i++)
        if (counts->slots[i].count)
            *slot_for(&grown, counts->slots[i].key) = counts->slots[i];
    *counts = grown;
    return true;
}

uint32_t key_counts_add(MachineState *state, KeyCounts *counts, uint64_t key, uint32_t more)
{
    if (2 * counts->used >= counts->room && !grow_counts(state, counts))
        return 0;
    struct CountSlot *slot = slot_for(counts, key);
    counts->used += more && !slot->count;
    slot->key = key;
    return slot->count += more;
}

void key_counts_clear(KeyCounts *counts)
{
    if (counts->used)
        memset(counts->slots, 0, counts->room * sizeof *counts->slots);
    counts->used = 0;
}

struct RemarkLink {
    RemarkId next; /* at the same site */
};

RemarkId remark_made(const MachineState *state, uint32_t site, RemarkKind kind)
{
    RemarkId id = state->first_remark[site];
    while (id && state->remarks[id - 1].kind != kind)
        id = state->remark_links[id - 1].next;
    return id;
}

RemarkId remark(MachineState *state, uint32_t site, RemarkKind kind, const char *format, ...)
{
    RemarkId made = remark_made(state, site, kind);
    if (made)
        return made;
    va_list arguments;
    va_start(arguments, format);
    char *rest = xvasprintf(format, arguments);
    va_end(arguments);
    const char *text =
        site ? arena_printf(state->arena, "%s %s", site_name(state->machine, site).text, rest)
             : arena_strdup(state->arena, rest);
    free(rest);

    size_t count = state->run->remark_count;
    ARENA_PUSH(state->arena, state->remark_links, count)->next = state->first_remark[site];
    *ARENA_PUSH(state->arena, state->remarks, state->run->remark_count) =
        (MachineRemark){kind, state->machine->sites[site], text};
    return state->first_remark[site] = (RemarkId)count;
}

void remark_matters(MachineState *state, RemarkId id)
{
    if (id)
        state->remarks[id - 1].matters = true;
}

void stop_run(MachineState *state, RemarkId why)
{
    RemarkKind kind = state->remarks[why - 1].kind;
    if (!state->stop) {
        state->stop = why;
        remark_matters(state, why);
    }
    /* An atomic that returned a wrong value can lead to either of these. Only the rest of the run
     * can show that, and so lay the blame on the driver rather than the author. */
    bool replaying = state->results && state->machine->interface.recorded_atomic_count;
    state->stopped |= !replaying || (kind != REMARK_OUT_OF_RANGE && kind != REMARK_RACE);
}

void advise_everything(MachineState *state, RemarkId why)
{
    if (!state->advice)
        state->advice = why;
    remark_matters(state, why);
}

void contradict(MachineState *state, uint32_t site, RemarkId advice, const char *symptom,
                Verdict verdict)
{
    advice = advice ? advice : state->advice;
    if (state->stopped || (advice && state->contradiction.verdict.status))
        return;
    verdict.status = advice ? STATUS_WARN : STATUS_FAIL;
    verdict.blame = advice ? BLAME_NONE : BLAME_DRIVER;
    verdict.symptoms = one_symptom(state->arena, symptom);
    verdict.wrong_lanes = MAX(verdict.wrong_lanes, 1u);
    verdict.lanes = MAX(verdict.lanes, verdict.wrong_lanes);
    if (advice) {
        remark_matters(state, advice);
        verdict.message = arena_printf(state->arena, "%s; but %s", verdict.message,
                                       state->remarks[advice - 1].text);
    }
    state->contradiction = (MachineJudgement){verdict, site != 0, state->machine->sites[site]};
    state->stopped = !advice;
}
