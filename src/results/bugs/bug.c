#include "results/bugs/bug.h"

#include "base/text.h"
#include "target/shim/targets.h"

#include <ctype.h>
#include <fnmatch.h>
#include <string.h>

const Bug *bug_with_id(BugList bugs, const char *id)
{
    for (size_t i = 0; i < bugs.count; i++)
        if (strcmp(bugs.items[i].id, id) == 0)
            return &bugs.items[i];
    return NULL;
}

DriverId driver_id(Arena *arena, const char *id)
{
    const char *whole = arena_strdup(arena, id), *chip = chip_in_id(whole);
    if (!chip)
        return (DriverId){whole, whole, ""};
    return (DriverId){whole, arena_printf(arena, "%.*s", (int)(chip - whole), whole), chip + 1};
}

bool bug_was_found_in(const Bug *bug, DriverId driver)
{
    for (size_t i = 0; i < bug->found.count; i++)
        if (same_text(bug->found.items[i], driver.whole) ||
            same_text(bug->found.items[i], driver.release))
            return true;
    return false;
}

/* Of what comes before the version. */
static size_t name_length(const char *id)
{
    size_t length = 0;
    while (id[length] && !(id[length] == '-' && isdigit((unsigned char)id[length + 1])))
        length++;
    return length;
}

bool bug_concerns(const Bug *bug, DriverId driver)
{
    size_t length = name_length(driver.whole);
    for (size_t i = 0; i < bug->found.count; i++)
        if (name_length(bug->found.items[i]) == length &&
            strncmp(bug->found.items[i], driver.whole, length) == 0)
            return true;
    return false;
}

static bool any_matches(StringList globs, const char *name)
{
    for (size_t i = 0; i < globs.count; i++)
        if (fnmatch(globs.items[i], name, 0) == 0)
            return true;
    return false;
}

bool bug_reaches_case(const Bug *bug, const char *name)
{
    return !bug->cases.count || any_matches(bug->cases, name) ||
           any_matches(bug->batch_cases, name) || any_matches(bug->reproducers, name);
}

bool bug_comes_and_goes_in(const Bug *bug, const char *name)
{
    return bug->depends || any_matches(bug->batch_cases, name);
}

typedef struct {
    char text[LIST_MAX_LINE_BYTES + 1];
} SymptomWord;

/* Moves past the word. */
static SymptomWord take_word(const char **words)
{
    SymptomWord word = {0};
    size_t length = strcspn(*words, " \t");
    memcpy(word.text, *words, MIN(length, sizeof word.text - 1));
    *words += length;
    *words += strspn(*words, " \t");
    return word;
}

static bool has_word(const char *words, const char *glob)
{
    while (*words)
        if (fnmatch(glob, take_word(&words).text, 0) == 0)
            return true;
    return false;
}

static bool symptom_matches(const char *pattern, const char *symptom)
{
    if (fnmatch(take_word(&pattern).text, take_word(&symptom).text, 0) != 0)
        return false;
    while (*pattern)
        if (!has_word(symptom, take_word(&pattern).text))
            return false;
    return true;
}

bool bug_has_symptom(const Bug *bug, unsigned size, const char *symptom)
{
    for (size_t i = 0; (!bug->size || bug->size == size) && i < bug->symptoms.count; i++)
        if (symptom_matches(bug->symptoms.items[i], symptom))
            return true;
    return false;
}
