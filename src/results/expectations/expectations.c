#include "results/expectations/expectations.h"

#include "base/embedded.h"
#include "base/file.h"
#include "base/text.h"
#include "cases/selection.h"
#include "shader/versions.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { MOST_NAMED = 50 };

/* Without a path the file is empty. */
static bool read_list(Arena *arena, const char *path, ListFile *file, Error *error)
{
    *file = (ListFile){path, path ? file_read_text(arena, path, LIST_MAX_BYTES, error) : ""};
    return file->text != NULL;
}

bool expectations_load(Expectations *expectations, ExpectationFiles files, Error *error)
{
    *expectations = (Expectations){.files = files};
    Arena *arena = &expectations->arena;
    ListFile baseline, skips, flakes, known;
    return read_list(arena, files.baseline, &baseline, error) &&
           baseline_parse(&expectations->baseline, arena, baseline, error) &&
           read_list(arena, files.skips, &skips, error) &&
           regex_list_parse(&expectations->skips, skips, error) &&
           read_list(arena, files.flakes, &flakes, error) &&
           regex_list_parse(&expectations->flakes, flakes, error) &&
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
    BaselineEntry *entry = baseline_find(&expectations->baseline, result->name);
    if (entry) {
        entry->ran = true;
        entry->outcome = status;
    }
    known_mark(&expectations->known, arena, result);
    result->expected = false;
    if (!baseline_can_hold(status))
        return;
    result->expected =
        !has_error(result) &&
        (baseline_allows(entry, status) || regex_list_match(&expectations->flakes, result->name));
    *ARENA_PUSH(arena, expectations->failures, expectations->failure_count) =
        (BaselineEntry){.name = arena_strdup(arena, result->name), .status = status};
}

static bool is_unexpected_pass(const Expectations *expectations, const BaselineEntry *entry)
{
    return entry->ran && (entry->outcome == STATUS_PASS || entry->outcome == STATUS_WARN) &&
           baseline_can_hold(entry->status) && entry->status != STATUS_FLAKE &&
           !regex_list_match(&expectations->flakes, entry->name);
}

size_t expectations_unexpected_passes(const Expectations *expectations)
{
    size_t count = 0;
    for (size_t i = 0; i < expectations->baseline.count; i++)
        count += is_unexpected_pass(expectations, &expectations->baseline.entries[i]);
    return count;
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

/* What is amiss with an entry, or NULL. One for a real case that this run left out is fine. */
static const char *remark_on(const Expectations *expectations, const BaselineEntry *entry,
                             const Catalog *catalog)
{
    if (is_unexpected_pass(expectations, entry))
        return "unexpected pass";
    if (!entry->ran)
        return is_case_name(catalog, entry->name) ? NULL : "stale entry, no such case";
    if (entry->outcome == STATUS_SKIP && baseline_can_hold(entry->status) &&
        !regex_list_match(&expectations->skips, entry->name))
        return "stale entry, the device doesn't support the case";
    bool differs = baseline_can_hold(entry->outcome) && !baseline_allows(entry, entry->outcome) &&
                   !regex_list_match(&expectations->flakes, entry->name);
    return differs ? "the case now has another status" : NULL;
}

static void describe_baseline(const Expectations *expectations, const Catalog *catalog, Text *text)
{
    const Baseline *baseline = &expectations->baseline;
    size_t named = 0;
    for (size_t i = 0; i < baseline->count && named <= MOST_NAMED; i++) {
        const BaselineEntry *entry = &baseline->entries[i];
        const char *remark = remark_on(expectations, entry, catalog);
        if (remark && named++ < MOST_NAMED)
            text_printf(text, "%s:%u: %s: %s,%s\n", baseline->file.path, entry->line, remark,
                        entry->name, baseline_status_name(entry->status));
    }
    if (named > MOST_NAMED)
        text_printf(text, "%s: and more; only the first %d are named\n", baseline->file.path,
                    MOST_NAMED);
}

void expectations_describe(Expectations *expectations, const char *cases_folder, Text *text)
{
    describe_known(&expectations->known, text);
    Catalog catalog = {0};
    Error error;
    if (!expectations->baseline.count)
        return;
    if (catalog_load(&expectations->arena, cases_folder, &catalog, &error))
        describe_baseline(expectations, &catalog, text);
    else
        text_printf(text, "The baseline's entries could not be checked: %s\n", error.text);
    size_t passes = expectations_unexpected_passes(expectations);
    if (passes)
        text_printf(text, "%s case%s passed unexpectedly; --write-baseline updates the baseline.\n",
                    figure(passes).text, plural(passes));
}

/* So that a full disk can't cost the user the old file. */
static bool replace_file(Arena *arena, const char *path, const Text *text, Error *error)
{
    const char *draft = arena_printf(arena, "%s.%d.new", path, (int)getpid());
    bool done = file_write(draft, text_string(text), text->length, error) &&
                (rename(draft, path) == 0 || error_set(error, "%s: %s", path, strerror(errno)));
    if (!done)
        unlink(draft);
    return done;
}

bool expectations_write_baseline(Expectations *expectations, const char *path, Error *error)
{
    char *target = realpath(path, NULL);
    char *loaded =
        expectations->files.baseline ? realpath(expectations->files.baseline, NULL) : NULL;
    bool update = target && loaded && strcmp(target, loaded) == 0;
    Text text = {0};
    baseline_write(&text, update ? &expectations->baseline : &(Baseline){0}, expectations->failures,
                   expectations->failure_count);
    bool written = update ? replace_file(&expectations->arena, target, &text, error)
                          : file_write(path, text_string(&text), text.length, error);
    text_free(&text);
    free(target);
    free(loaded);
    return written;
}
