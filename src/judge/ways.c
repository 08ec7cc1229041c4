#include "judge/ways.h"

#include "base/text.h"

#include <stdlib.h>
#include <string.h>

static bool implies(Breakage bare, Breakage fuller)
{
    return !(bare.ways & ~fuller.ways) && same_text(bare.rule, fuller.rule) &&
           same_text(bare.family, fuller.family);
}

void breakages_add(Arena *arena, Breakages *breakages, Breakage added)
{
    for (size_t i = 0; i < breakages->count; i++)
        if (implies(breakages->items[i], added))
            return;
    size_t kept = 0;
    for (size_t i = 0; i < breakages->count; i++)
        if (!implies(added, breakages->items[i]))
            breakages->items[kept++] = breakages->items[i];
    breakages->count = kept;
    *ARENA_PUSH(arena, breakages->items, breakages->count) = added;
}

static const char *spell(Arena *arena, Breakage breakage)
{
#define WAY_WORD(suffix, word) word,
    static const char *const words[WAY_COUNT] = {WAY_TABLE(WAY_WORD)};
#undef WAY_WORD
    Text text = {0};
    if (breakage.family)
        text_printf(&text, "%s.", breakage.family);
    text_add(&text, breakage.rule);
    for (Way way = 0; way < WAY_COUNT; way++)
        if (breakage.ways >> way & 1)
            text_printf(&text, " %s", words[way]);
    return text_finish(&text, arena);
}

static int by_text(const void *a, const void *b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

Symptoms breakages_to_symptoms(Arena *arena, Breakages breakages)
{
    if (breakages.count > MAX_SYMPTOMS)
        return one_symptom(arena, "countless");
    Symptoms symptoms = {ARENA_NEW(arena, const char *, breakages.count), breakages.count};
    for (size_t i = 0; i < breakages.count; i++)
        symptoms.items[i] = spell(arena, breakages.items[i]);
    if (symptoms.count)
        qsort(symptoms.items, symptoms.count, sizeof *symptoms.items, by_text);
    return symptoms;
}
