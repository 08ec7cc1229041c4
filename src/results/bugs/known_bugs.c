#include "results/bugs/known_bugs.h"

#include "cases/selection.h"

#include <string.h>

bool known_bugs_start(KnownBugs *known, Arena *arena, const KnownBugsRequest *request, Error *error)
{
    *known = (KnownBugs){arena, driver_id(arena, request->driver),
                         .outside_hlsl = request->outside_hlsl};
    DriverId front_end = known->driver;
    if (!request->outside_hlsl)
        front_end = driver_id(arena, arena_printf(arena, "glslang-%s", request->glslang_version));
    if (request->sightings.text &&
        !sightings_parse(&known->sightings, arena, request->sightings, error))
        return false;
    if (!same_text(known->sightings.glslang_version, request->glslang_version))
        known->sightings = (Sightings){0};
    for (size_t i = 0; i < request->bugs.count; i++) {
        const Bug *bug = &request->bugs.items[i];
        if (!bug_concerns(bug, known->driver) && !bug_concerns(bug, front_end))
            continue;
        bool listed = bug_was_found_in(bug, known->driver) || bug_was_found_in(bug, front_end);
        *ARENA_PUSH(arena, known->suspects, known->count) = (Suspect){
            bug, listed, listed && !bug->depends ? sightings_of(&known->sightings, bug->id) : NULL};
    }
    return true;
}

bool standard_case_names(Arena *arena, StringList *names, Error *error)
{
    Arena scratch = {0};
    CaseList cases;
    bool selected = select_cases(&scratch, &(Selection){.depth = DEPTH_STANDARD}, &cases, error);
    for (size_t i = 0; selected && i < cases.count; i++)
        *ARENA_PUSH(arena, names->items, names->count) = arena_strdup(arena, cases.items[i]->name);
    arena_free(&scratch);
    return selected;
}

/* If the list can't be had, every case counts as standard, which excuses the fewest. */
static bool is_standard(KnownBugs *known, const char *name)
{
    StringList names = {0};
    if (!known->standard_cases.count && !standard_case_names(known->arena, &names, &(Error){0}))
        return true;
    for (size_t i = 0; i < names.count; i++)
        name_set_add(known->arena, &known->standard_cases, names.items[i]);
    return name_set_has(&known->standard_cases, name);
}

/* Empty unless the bug's cases were recorded for this chip, size and shader compiler. */
static PlaceSet place_tried(const KnownBugs *known, const Suspect *suspect, const char *name,
                            unsigned size)
{
    if (!suspect->seen || bug_comes_and_goes_in(suspect->bug, name) ||
        (known->outside_hlsl && strstr(name, "hlsl")))
        return 0;
    return suspect->seen->tried & sightings_place(&known->sightings, known->driver.chip, size);
}

static bool was_spared(KnownBugs *known, const Suspect *suspect, const char *name, unsigned size)
{
    PlaceSet place = place_tried(known, suspect, name, size);
    return place && !(places_seen(suspect->seen, name) & place) && is_standard(known, name);
}

static bool fits(const Suspect *suspect, const char *name, unsigned size, const char *symptom)
{
    return bug_has_symptom(suspect->bug, size, symptom) && bug_reaches_case(suspect->bug, name);
}

const Bug *known_bug_behind(const KnownBugs *known, const char *name, unsigned size,
                            const char *symptom)
{
    for (size_t i = 0; i < known->count; i++)
        if (known->suspects[i].listed && fits(&known->suspects[i], name, size, symptom))
            return known->suspects[i].bug;
    return NULL;
}

bool known_bugs_reach(const KnownBugs *known, const char *name)
{
    for (size_t i = 0; i < known->count; i++) {
        const Suspect *suspect = &known->suspects[i];
        if (suspect->listed && suspect->bug->cases.count && bug_reaches_case(suspect->bug, name))
            return true;
    }
    return false;
}

/* The bug that comes nearest to excusing a symptom, if any has it. */
typedef struct {
    const Suspect *suspect;
    const char *why_not; /* NULL if it does excuse it */
} Diagnosis;

static Diagnosis diagnose(KnownBugs *known, const char *name, const SizeResult *at,
                          const char *symptom)
{
    Diagnosis nearest = {NULL, "no bug has the symptom"};
    for (size_t i = 0; i < known->count; i++) {
        const Suspect *each = &known->suspects[i];
        if (!fits(each, name, at->size, symptom))
            continue;
        const char *why_not = NULL;
        if (!each->listed)
            why_not = "it is not recorded for this version or chip";
        else if (at->status == STATUS_FLAKE && !bug_comes_and_goes_in(each->bug, name))
            why_not = "it is not known to come and go";
        else if (was_spared(known, each, name, at->size))
            why_not = "it did not show in this case at this size when its cases were recorded";
        if (!why_not)
            return (Diagnosis){each, NULL};
        if (!nearest.suspect || each->listed > nearest.suspect->listed)
            nearest = (Diagnosis){each, why_not};
    }
    return nearest;
}

bool known_bugs_excuse(KnownBugs *known, const char *name, const SizeResult *at)
{
    if (at->status <= STATUS_ERROR || !at->symptoms.count)
        return false;
    for (size_t i = 0; i < at->symptoms.count; i++)
        if (diagnose(known, name, at, at->symptoms.items[i]).why_not)
            return false;
    return true;
}

void mention_bug(Arena *arena, BugMentions *mentions, const Bug *bug, const char *why_not)
{
    for (size_t i = 0; i < mentions->count; i++)
        if (mentions->items[i].id == bug->id)
            return;
    *ARENA_PUSH(arena, mentions->items, mentions->count) =
        (BugMention){bug->id, bug->title, why_not};
}

static bool passes_where_seen(const KnownBugs *known, const Suspect *suspect,
                              const CaseResult *result)
{
    PlaceSet seen = suspect->seen ? places_seen(suspect->seen, result->name) : 0;
    for (const SizeResult *at = result->sizes; seen && at < result->sizes + result->size_count;
         at++)
        if ((at->status == STATUS_PASS || at->status == STATUS_WARN) &&
            seen & place_tried(known, suspect, result->name, at->size))
            return true;
    return false;
}

static void mention_bugs_at(KnownBugs *known, const char *name, const SizeResult *at,
                            const char *fallback, BugMentions *mentions)
{
    for (size_t i = 0; at->status > STATUS_ERROR && i < at->symptoms.count; i++) {
        Diagnosis found = diagnose(known, name, at, at->symptoms.items[i]);
        if (found.suspect)
            mention_bug(known->arena, mentions, found.suspect->bug,
                        found.why_not ? found.why_not : fallback);
    }
}

void known_bugs_mark(KnownBugs *known, const char *veto, CaseResult *result)
{
    for (size_t i = 0; i < known->count; i++) {
        Suspect *each = &known->suspects[i];
        if (passes_where_seen(known, each, result) && !each->passed++)
            each->first_passed = arena_strdup(known->arena, result->name);
    }
    bool explained = status_went_wrong(result->verdict.status) && result->size_count;
    for (const SizeResult *at = result->sizes; at < result->sizes + result->size_count; at++)
        if (status_went_wrong(at->status))
            explained = explained && known_bugs_excuse(known, result->name, at);
    result->known = explained && !veto;
    result->bugs = result->resembles = (BugMentions){0};
    for (const SizeResult *at = result->sizes; at < result->sizes + result->size_count; at++)
        mention_bugs_at(known, result->name, at,
                        explained ? veto : "something else went wrong as well",
                        result->known ? &result->bugs : &result->resembles);
}

void known_bugs_describe(const KnownBugs *known, Text *text)
{
    for (size_t i = 0; i < known->count; i++) {
        const Suspect *suspect = &known->suspects[i];
        if (!suspect->passed)
            continue;
        text_printf(text, "Recorded with the bug %s, but now passes: %s", suspect->bug->id,
                    suspect->first_passed);
        if (suspect->passed > 1)
            text_printf(text, " and %s more", figure(suspect->passed - 1).text);
        text_add(text, "\n");
    }
}
