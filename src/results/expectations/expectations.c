#include "results/expectations/expectations.h"

#include "base/embedded.h"
#include "base/file.h"
#include "base/text.h"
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

bool expectations_load(Expectations *expectations, ExpectationFiles files, Error *error)
{
    *expectations = (Expectations){.files = files};
    Arena *arena = &expectations->arena;
    ListFile known;
    return read_baselines(arena, files.baselines, &expectations->baseline, error) &&
           read_expressions(arena, files.skips, &expectations->skips, error) &&
           read_expressions(arena, files.flakes, &expectations->flakes, error) &&
           (files.strict || !files.known ||
            (read_list(arena, files.known, &known, error) &&
             known_parse(&expectations->known, arena, known, error)));
}

static bool add_list(Expectations *expectations, const char *name, Error *error)
{
    const char *path = arena_printf(&expectations->arena, "results/known/%s.txt", name);
    ListFile file = {path, embedded_text(path)};
    return !file.text || known_parse(&expectations->known, &expectations->arena, file, error);
}

static bool add_lists(Expectations *expectations, const char *driver, Error *error)
{
    const char *glslang =
        arena_printf(&expectations->arena, "glslang-%s", shader_glslang_version());
    return add_list(expectations, driver, error) &&
           (expectations->files.outside_hlsl || add_list(expectations, glslang, error));
}

/* RADV's id ends with the chip, as in "radv-22.3.6-gfx9", and one list serves all its chips. */
bool expectations_add_built_in(Expectations *expectations, const DeviceCaps *caps, Error *error)
{
    if (expectations->has_device)
        return true;
    expectations->has_device = true;
    char *driver = arena_strdup(&expectations->arena, caps->id), *chip = strstr(driver, "-gfx");
    if (chip)
        *chip++ = '\0';
    bool built_in = !expectations->files.strict && !expectations->files.known;
    if (built_in && !add_lists(expectations, driver, error))
        return false;
    known_keep_chip(&expectations->known, chip ? chip : "");
    return true;
}

void expectations_free(Expectations *expectations)
{
    regex_list_free(&expectations->skips);
    regex_list_free(&expectations->flakes);
    arena_free(&expectations->arena);
}

bool expectations_foresee(void *context, const DeviceCaps *caps, const char *name, unsigned size,
                          Status status)
{
    Expectations *expectations = context;
    Error reported_by_the_parent;
    expectations_add_built_in(expectations, caps, &reported_by_the_parent);
    const BaselineEntry *entry = baseline_find(&expectations->baseline, name);
    return (entry && entry->status == status) ||
           known_find(&expectations->known, name, size, status);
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
    result->unexpected_pass = baseline_record(&expectations->baseline, result->name, status, flaky);
    known_mark(&expectations->known, arena, result);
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
