#include "amdgpu/emulator/hazards/watcher.h"

#include <string.h>

/* The true values of the registers that one step finds poisoned. */
typedef struct {
    struct {
        unsigned number;
        Vgpr values;
    } items[32];
    size_t count;
} Antidote;

static uint32_t *words_of(Wave *wave, unsigned number)
{
    return number >= USE_VGPR ? wave->vgprs[number - USE_VGPR] : &wave->sgprs[number];
}

static uint64_t lanes_of(unsigned number, uint64_t lanes)
{
    return number >= USE_VGPR ? lanes : 1;
}

/* NULL if there is no room. */
static const uint32_t *save(Antidote *antidote, Wave *wave, unsigned number)
{
    for (size_t i = 0; i < antidote->count; i++)
        if (antidote->items[i].number == number)
            return antidote->items[i].values;
    if (antidote->count == COUNT_OF(antidote->items))
        return NULL;
    antidote->items[antidote->count].number = number;
    return memcpy(antidote->items[antidote->count++].values, words_of(wave, number),
                  number >= USE_VGPR ? sizeof(Vgpr) : sizeof(uint32_t));
}

static uint32_t poisoned(uint32_t truth, unsigned number, Poison kind)
{
    if (kind == POISON_SCRAMBLE)
        return truth ^ (number + 1) * 0x9e3779b1;
    return kind == POISON_INVERT ? ~truth : 0;
}

static void poison(Wave *wave, Antidote *antidote, const Watch *watch, Poison kind)
{
    unsigned traits = wave->program->steps[watch->writer].traits;
    uint32_t bits = traits & STEP_LOADS_LOW_HALF    ? 0xffff
                    : traits & STEP_LOADS_HIGH_HALF ? 0xffff0000
                                                    : UINT32_MAX;
    for (unsigned i = 0; i < watch->registers.count; i++) {
        unsigned number = watch->registers.first + i;
        const uint32_t *truth = save(antidote, wave, number);
        uint32_t *words = words_of(wave, number);
        for (uint64_t lanes = truth ? lanes_of(number, watch->lanes) : 0; lanes;) {
            unsigned lane = take_lane(&lanes);
            words[lane] = (poisoned(truth[lane], number, kind) & bits) | (truth[lane] & ~bits);
        }
    }
}

/* What the step wrote stays. */
static void cure(Wave *wave, const Antidote *antidote, const MachineStep *step, uint64_t exec)
{
    for (size_t i = 0; i < antidote->count; i++) {
        unsigned number = antidote->items[i].number;
        uint64_t lanes = lanes_of(number, UINT64_MAX);
        if (step_writes(step, (RegisterUse){(uint16_t)number, 1}))
            lanes &= ~lanes_of(number, exec);
        while (lanes) {
            unsigned lane = take_lane(&lanes);
            words_of(wave, number)[lane] = antidote->items[i].values[lane];
        }
    }
}

static bool same_breach(const Breach *a, const Breach *b)
{
    return a->rule == b->rule && a->writer == b->writer && a->user == b->user;
}

static void meet_breach(Watcher *watcher, Wave *wave, Antidote *antidote, const Watch *watch)
{
    Breach breach = {watch->rule, watch->writer, wave->next};
    size_t index = 0;
    while (index < watcher->breach_count && !same_breach(&watcher->breaches[index], &breach))
        index++;
    if (!watcher->poison && index == watcher->breach_count)
        *ARENA_PUSH(watcher->undo.arena, watcher->breaches, watcher->breach_count) = breach;
    if (watcher->poison && index >= watcher->first_poisoned && index < watcher->end_poisoned)
        poison(wave, antidote, watch, watcher->poison);
}

static uint64_t lanes_reached(const Wave *wave, const MachineStep *step)
{
    return step->traits & STEP_CROSSES_LANES ? UINT64_MAX : wave_exec(wave);
}

static void check_watches(Watcher *watcher, WatchList *watches, Wave *wave, Antidote *antidote)
{
    const MachineStep *step = &wave->program->steps[wave->next];
    size_t kept = 0;
    for (Watch *watch = watches->items; watch < watches->items + watches->count; watch++) {
        if (lanes_of(watch->registers.first, watch->lanes & lanes_reached(wave, step)) &&
            watch_is_breached_by(watch, step))
            meet_breach(watcher, wave, antidote, watch);
        if (watch_outlives(watch, step, wave->program->config.generation))
            watches->items[kept++] = *watch;
    }
    watches->count = kept;
}

static void check_suspect(Watcher *watcher, WatchList *watches, Wave *wave, Antidote *antidote,
                          uint64_t exec)
{
    const MachineProgram *program = wave->program;
    const MachineStep *step = &program->steps[wave->next];
    for (const RegisterUse *use = step->uses; use < step->uses + step->use_count; use++) {
        Watch own = {rule_broken_outright(&program->config, step, *use), wave->next, *use,
                     .lanes = UINT64_MAX};
        if (own.rule)
            meet_breach(watcher, wave, antidote, &own);
    }
    if (watches->count + MAX_WATCHES_STARTED > COUNT_OF(watches->items))
        return;
    Watch *started = watches->items + watches->count;
    watches->count += watches_started_by(program, wave->next, started);
    bool ignores_exec = strcmp(step->instruction->mnemonic, "v_writelane_b32") == 0;
    for (; started < watches->items + watches->count; started++)
        started->lanes = ignores_exec ? UINT64_MAX : started->rule->idle_lanes ? ~exec : exec;
}

unsigned watcher_run(Watcher *watcher, WatchList *watches, Wave *wave, unsigned steps)
{
    unsigned taken = 0;
    for (; taken < steps && wave->state == WAVE_RUNNING; taken++) {
        const MachineStep *step = &wave->program->steps[wave->next];
        uint64_t exec = wave_exec(wave);
        Antidote antidote;
        antidote.count = 0;
        check_watches(watcher, watches, wave, &antidote);
        if (watcher->suspects[wave->next])
            check_suspect(watcher, watches, wave, &antidote, exec);
        wave_run(wave, 1);
        cure(wave, &antidote, step, exec);
    }
    return taken;
}
