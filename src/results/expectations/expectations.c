#include "results/expectations/expectations.h"

#include "base/embedded.h"
#include "base/file.h"
#include "base/text.h"
#include "results/describe_run.h"
#include "shader/versions.h"

#include <string.h>

static bool read_list(Arena *arena, const char *path, ListFile *file, Error *error)
{
    *file = (ListFile){path, file_read_text(arena, path, LIST_MAX_BYTES, error)};
    return file->text != NULL;
}

static bool read_baselines(Arena *arena, Words paths, Baseline *baseline, Error *error)
{
    ListFile file;
    for (size_t i = 0; i < paths.count; i++)
        if (!read_list(arena, paths.items[i], &file, error) ||
            !baseline_parse(baseline, arena, file, error))
            return false;
    return true;
}

static bool read_expressions(Arena *arena, Words paths, RegexList *list, Error *error)
{
    ListFile file;
    for (size_t i = 0; i < paths.count; i++)
        if (!read_list(arena, paths.items[i], &file, error) || !regex_list_parse(list, file, error))
            return false;
    return true;
}

static bool load_known(Expectations *expectations, Error *error)
{
    Arena *arena = &expectations->arena;
    ExpectationFiles files = expectations->files;
    ListFile file;
    if (files.strict || !files.known)
        return bugs_load_built_in(&expectations->records, arena, error);
    return read_list(arena, files.known, &file, error) &&
           (is_bug_file(file) ? bugs_parse(&expectations->records, arena, file, error)
                              : known_parse(&expectations->known, arena, file, error));
}

bool expectations_load(Expectations *expectations, ExpectationFiles files, Error *error)
{
    *expectations = (Expectations){.files = files};
    Arena *arena = &expectations->arena;
    return read_baselines(arena, files.baselines, &expectations->baseline, error) &&
           read_expressions(arena, files.skips, &expectations->skips, error) &&
           read_expressions(arena, files.flakes, &expectations->flakes, error) &&
           load_known(expectations, error);
}

/* They hold for the built-in records, on runs like those that they were taken from. Where an
 * emulated GPU refuses an illegal instruction, a real one may do anything. */
static ListFile sightings_for(Expectations *expectations, const DeviceCaps *caps)
{
    Arena *arena = &expectations->arena;
    DriverId driver = driver_id(arena, caps->id);
    const char *path = arena_printf(arena, SIGHTINGS_FOLDER "/%s.txt", driver.release);
    bool alike = !expectations->files.known && !expectations->files.other_trials &&
                 !was_told_not_to_run(caps) &&
                 (caps->emulated || caps->compile_only || !*driver.chip);
    return (ListFile){path, alike ? embedded_text(path) : NULL};
}

bool expectations_add_built_in(Expectations *expectations, const DeviceCaps *caps, Error *error)
{
    if (expectations->has_device)
        return true;
    expectations->has_device = true;
    expectations->told_not_to_run = was_told_not_to_run(caps);
    KnownBugsRequest request = {caps->id, shader_glslang_version(), expectations->records,
                                sightings_for(expectations, caps),
                                expectations->files.outside_hlsl};
    if (!known_bugs_start(&expectations->bugs, &expectations->arena, &request, error))
        return false;
    known_keep_chip(&expectations->known, expectations->bugs.driver.chip);
    return true;
}

void expectations_free(Expectations *expectations)
{
    regex_list_free(&expectations->skips);
    regex_list_free(&expectations->flakes);
    arena_free(&expectations->arena);
}

/* Why no bug may excuse the case, or NULL. */
static const char *veto_on(const Expectations *expectations, const BaselineEntry *entry,
                           Status status)
{
    if (expectations->files.strict)
        return STRICT_VETO;
    bool overruled = entry && !baseline_allows(entry, status);
    return overruled ? "the baseline expects otherwise" : NULL;
}

bool expectations_foresee(void *context, const DeviceCaps *caps, const char *name,
                          const SizeResult *at)
{
    Expectations *expectations = context;
    Error reported_by_the_parent;
    expectations_add_built_in(expectations, caps, &reported_by_the_parent);
    const BaselineEntry *entry = baseline_find(&expectations->baseline, name);
    return (entry && entry->status == at->status) ||
           known_find(&expectations->known, name, at->size, at->status) ||
           (!veto_on(expectations, entry, at->status) &&
            known_bugs_excuse(&expectations->bugs, name, at));
}

static void mark_known(Expectations *expectations, const BaselineEntry *entry, CaseResult *result)
{
    const char *veto = veto_on(expectations, entry, result->verdict.status);
    /* Version 0.1.0 recorded no symptoms, so a run of its that is resumed keeps its own marks. */
    bool was_known = result->known && !result->verdict.symptoms.count;
    known_bugs_mark(&expectations->bugs, veto, result);
    if (expectations->known.rule_count)
        known_mark(&expectations->known, &expectations->arena, result);
    else
        result->known |= was_known && !veto && !expectations->files.known;
}

/* A worse status at another size would otherwise hide it. */
static bool has_error(const CaseResult *result)
{
    for (size_t i = 0; i < result->size_count; i++)
        if (result->sizes[i].status == STATUS_ERROR)
            return true;
    return false;
}

void expectations_mark(Expectations *expectations, CaseResult *result)
{
    Arena *arena = &expectations->arena;
    Status status = result->verdict.status;
    const BaselineEntry *entry = baseline_find(&expectations->baseline, result->name);
    bool flaky = (entry || baseline_can_hold(status)) &&
                 regex_list_match(&expectations->flakes, result->name);
    /* Wrong values can't show in a case that didn't run. */
    bool untried = expectations->told_not_to_run && status == STATUS_PASS && entry &&
                   entry->status == STATUS_FAIL;
    result->unexpected_pass =
        !untried && baseline_record(&expectations->baseline, result->name, status, flaky);
    mark_known(expectations, entry, result);
    result->expected = false;
    if (!baseline_can_hold(status))
        return;
    result->expected = !has_error(result) && (baseline_allows(entry, status) || flaky);
    *ARENA_PUSH(arena, expectations->failures, expectations->failure_count) =
        (BaselineEntry){.name = arena_strdup(arena, result->name), .status = status};
}

static void describe_known(const KnownFaults *known, Text *text)
{
    for (size_t i = 0; i < known->rule_count; i++) {
        const KnownRule *rule = &known->rules[i];
        if (rule->cases)
            text_printf(text, "Known fault, %s case%s: %s\n", figure(rule->cases).text,
                        plural(rule->cases), rule->text);
    }
    for (size_t i = 0; i < known->count; i++) {
        const KnownEntry *entry = &known->entries[i];
        if (!entry->passed)
            continue;
        text_printf(text, "%s:%u: listed as a known fault, but now passes: %s", entry->path,
                    entry->line, entry->first_passed);
        if (entry->passed > 1)
            text_printf(text, " and %s more", figure(entry->passed - 1).text);
        text_add(text, "\n");
    }
}

void expectations_describe(Expectations *expectations, Text *text)
{
    describe_known(&expectations->known, text);
    known_bugs_describe(&expectations->bugs, text);
}

bool expectations_write_baseline(Expectations *expectations, const char *path, Error *error)
{
    const Baseline *baseline = &expectations->baseline;
    const ListFile *loaded = NULL;
    for (size_t i = 0; i < baseline->file_count; i++)
        if (same_file(path, baseline->files[i].path))
            loaded = &baseline->files[i];
    Text text = {0};
    baseline_write(&text, baseline, loaded, expectations->failures, expectations->failure_count);
    bool written = file_replace(path, text_string(&text), text.length, error);
    text_free(&text);
    return written;
}
