#include "results/bugs/sightings.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    char text[128];
} PlaceName;

static PlaceName place_name(const char *chip, unsigned size)
{
    PlaceName name;
    snprintf(name.text, sizeof name.text, "%s%s%u", chip, *chip ? "/" : "", size);
    return name;
}

static PlaceSet find_place(const Sightings *sightings, const char *name)
{
    for (unsigned i = 0; i < sightings->place_count; i++)
        if (strcmp(sightings->places[i], name) == 0)
            return (PlaceSet)1 << i;
    return 0;
}

static bool add_place(Sightings *sightings, Arena *arena, const char *name, PlaceSet *places,
                      Error *error)
{
    if (!find_place(sightings, name)) {
        if (sightings->place_count == MAX_PLACES)
            return error_set(error, "more than the limit of %d chips and sizes", MAX_PLACES);
        sightings->places[sightings->place_count++] = arena_strdup(arena, name);
    }
    *places |= find_place(sightings, name);
    return true;
}

PlaceSet sightings_place(const Sightings *sightings, const char *chip, unsigned size)
{
    return find_place(sightings, place_name(chip, size).text);
}

bool sightings_add_place(Sightings *sightings, Arena *arena, const char *chip, unsigned size,
                         PlaceSet *place, Error *error)
{
    return add_place(sightings, arena, place_name(chip, size).text, place, error);
}

PlaceSet sightings_chip(const Sightings *sightings, const char *chip)
{
    PlaceSet places = 0;
    for (unsigned i = 0; i < sightings->place_count; i++) {
        const char *rest = after_prefix(sightings->places[i], chip);
        places |= rest && (!*chip || *rest == '/') ? (PlaceSet)1 << i : 0;
    }
    return places;
}

BugSightings *sightings_of(const Sightings *sightings, const char *bug)
{
    for (size_t i = 0; i < sightings->bug_count; i++)
        if (strcmp(sightings->bugs[i].bug, bug) == 0)
            return &sightings->bugs[i];
    return NULL;
}

BugSightings *sightings_add_bug(Sightings *sightings, Arena *arena, const char *bug)
{
    BugSightings *seen = sightings_of(sightings, bug);
    if (!seen) {
        seen = ARENA_PUSH(arena, sightings->bugs, sightings->bug_count);
        seen->bug = arena_strdup(arena, bug);
    }
    return seen;
}

PlaceSet places_seen(const BugSightings *seen, const char *name)
{
    size_t number;
    return name_set_find(&seen->names, name, &number) ? seen->items[number].places : 0;
}

void sightings_add(BugSightings *seen, Arena *arena, const char *name, PlaceSet places)
{
    size_t count = seen->names.count, number = name_set_intern(arena, &seen->names, name);
    if (number == count)
        ARENA_PUSH(arena, seen->items, count)->name = arena_strdup(arena, name);
    seen->items[number].places |= places;
}

typedef struct {
    Sightings *sightings;
    Arena *arena;
    BugSightings *bug;
    PlaceSet at;
} SightingsParser;

static bool read_places(SightingsParser *parser, char *line, PlaceSet *places, Error *error)
{
    char *rest;
    *places = 0;
    strtok_r(line, ":", &rest);
    for (const char *word; (word = strtok_r(NULL, " \t", &rest));)
        if (!add_place(parser->sightings, parser->arena, word, places, error))
            return false;
    return true;
}

static bool read_names(SightingsParser *parser, const char *pattern, Error *error)
{
    Arena scratch = {0};
    StringList names = {0};
    bool read = parser->at ? braces_expand(&scratch, pattern, &names, error)
                           : error_set(error, "cases need an 'at:' line above them");
    for (size_t i = 0; read && i < names.count; i++)
        sightings_add(parser->bug, parser->arena, names.items[i], parser->at);
    arena_free(&scratch);
    return read;
}

static bool read_line(void *context, char *line, unsigned number, Error *error)
{
    (void)number;
    SightingsParser *parser = context;
    const char *value;
    if ((value = after_prefix(line, "glslang: "))) {
        parser->sightings->glslang_version = arena_strdup(parser->arena, value);
        return true;
    }
    if ((value = after_prefix(line, "bug: "))) {
        parser->bug = sightings_add_bug(parser->sightings, parser->arena, value);
        parser->at = 0;
        return true;
    }
    if (!parser->bug)
        return error_set(error, "expected 'glslang: VERSION' or 'bug: ID'");
    if (starts_with(line, "tried:"))
        return read_places(parser, line, &parser->bug->tried, error);
    return starts_with(line, "at:") ? read_places(parser, line, &parser->at, error)
                                    : read_names(parser, line, error);
}

bool sightings_parse(Sightings *sightings, Arena *arena, ListFile file, Error *error)
{
    return list_file_each_line(file, read_line, &(SightingsParser){sightings, arena}, error);
}

static const char *spell_places(const Sightings *sightings, Arena *arena, PlaceSet places)
{
    StringList names = {0};
    for (unsigned i = 0; i < sightings->place_count; i++)
        if (places >> i & 1)
            *ARENA_PUSH(arena, names.items, names.count) = sightings->places[i];
    sort_naturally(names);
    Text text = {0};
    for (size_t i = 0; i < names.count; i++)
        text_printf(&text, " %s", names.items[i]);
    return text_finish(&text, arena);
}

/* An `at:` line and the cases that were seen in exactly those places. */
static const char *spell_group(const Sightings *sightings, Arena *arena, const BugSightings *seen,
                               PlaceSet places)
{
    StringList names = {0};
    for (size_t i = 0; i < seen->names.count; i++)
        if (seen->items[i].places == places)
            *ARENA_PUSH(arena, names.items, names.count) = seen->items[i].name;
    names = braces_fold(arena, names);
    Text text = {0};
    text_printf(&text, "at:%s\n", spell_places(sightings, arena, places));
    for (size_t i = 0; i < names.count; i++)
        text_printf(&text, "  %s\n", names.items[i]);
    return text_finish(&text, arena);
}

static const char *spell_bug(const Sightings *sightings, Arena *arena, const BugSightings *seen)
{
    StringList groups = {0};
    NameSet done = {0};
    for (size_t i = 0; i < seen->names.count; i++) {
        PlaceSet places = seen->items[i].places;
        if (places && name_set_add(arena, &done, spell_places(sightings, arena, places)))
            *ARENA_PUSH(arena, groups.items, groups.count) =
                spell_group(sightings, arena, seen, places);
    }
    sort_naturally(groups);
    Text text = {0};
    text_printf(&text, "\nbug: %s\ntried:%s\n", seen->bug,
                spell_places(sightings, arena, seen->tried));
    for (size_t i = 0; i < groups.count; i++)
        text_add(&text, groups.items[i]);
    return text_finish(&text, arena);
}

/* Everything is sorted, so the file doesn't depend on the order of runs or of results. */
void sightings_write(const Sightings *sightings, Text *text)
{
    Arena arena = {0};
    StringList bugs = {0};
    for (size_t i = 0; i < sightings->bug_count; i++)
        if (sightings->bugs[i].tried)
            *ARENA_PUSH(&arena, bugs.items, bugs.count) =
                spell_bug(sightings, &arena, &sightings->bugs[i]);
    sort_naturally(bugs);
    text_printf(text,
                "# The cases that showed each bug at the standard depth and seed 0.\n"
                "# Don't edit this file: `wavects bugs --update` writes it.\n"
                "glslang: %s\n",
                sightings->glslang_version);
    for (size_t i = 0; i < bugs.count; i++)
        text_add(text, bugs.items[i]);
    arena_free(&arena);
}
