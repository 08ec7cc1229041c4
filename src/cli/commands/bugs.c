#include "base/escape.h"
#include "base/file.h"
#include "cli/commands.h"
#include "results/bugs/update.h"

#include <stdio.h>

static const char *update_folder, *known_path;

static void add_words(Text *text, const char *label, StringList words, const char *between)
{
    for (size_t i = 0; i < words.count; i++)
        text_printf(text, "%s%s", i ? between : label, words.items[i]);
}

static void describe_bug(Text *text, const Bug *bug)
{
    text_printf(text, "%s: %s\n  component   %s", bug->id, bug->title, bug->component);
    add_words(text, "\n  found in    ", bug->found, ", ");
    if (bug->size)
        text_printf(text, "\n  size        %u", bug->size);
    if (bug->depends)
        text_printf(text, "\n  depends on  the %s", bug->depends);
    add_words(text, "\n  reproducer  ", bug->reproducers, " ");
    add_words(text, "\n  symptom     ", bug->symptoms, "; ");
    text_printf(text, "%s%s\n", *bug->about ? "\n\n" : "", bug->about);
}

static bool describe_bugs(Text *text, BugList bugs, Positionals ids, Error *error)
{
    for (size_t i = 0; !ids.count && i < bugs.count; i++)
        text_printf(text, "%-40s %s\n", bugs.items[i].id, bugs.items[i].title);
    for (size_t i = 0; i < ids.count; i++) {
        const Bug *bug = bug_with_id(bugs, ids.items[i]);
        if (!bug)
            return error_set(error, "there is no bug '%s'; 'wavects bugs' lists them",
                             ids.items[i]);
        text_add(text, i ? "\n" : "");
        describe_bug(text, bug);
    }
    return true;
}

static bool load_bugs(Arena *arena, BugList *bugs, Error *error)
{
    if (!known_path)
        return bugs_load_built_in(bugs, arena, error);
    ListFile file = {known_path, file_read_text(arena, known_path, LIST_MAX_BYTES, error)};
    return file.text && bugs_parse(bugs, arena, file, error);
}

static ExitStatus bugs(Positionals operands)
{
    if (update_folder && !operands.count)
        return complain("--update needs the results of at least one run");
    Arena arena = {0};
    Text text = {0}, safe = {0};
    Error error;
    size_t problems = 0;
    SightingsUpdate update = {{0}, update_folder, operands.items, operands.count};
    bool done = load_bugs(&arena, &update.bugs, &error) &&
                (update_folder ? update_sightings(&update, &text, &problems, &error)
                               : describe_bugs(&text, update.bugs, operands, &error));
    add_printable_lines(&safe, text_string(&text), "");
    if (safe.length)
        puts(text_string(&safe));
    text_free(&safe);
    text_free(&text);
    arena_free(&arena);
    return !done ? complain("%s", error.text) : problems ? EXIT_WENT_WRONG : EXIT_CLEAN;
}

const Command bugs_command = {
    .name = "bugs",
    .usage = "[ID...] | --update DIR RESULTS...",
    .summary = "List the known bugs, or describe some; needs no device",
    .details = "With --update it records which cases show each bug, from runs at the standard "
               "depth and seed 0. The exit status is then 1 if a failure fits no bug, or a bug "
               "shows in no case.",
    .max_operands = ANY_NUMBER,
    .options =
        (const Option[]){{"update", "DIR",
                          "rewrite the case sets in this folder from these results",
                          .text = &update_folder},
                         {"known", "FILE", "bug records to use in place of the built-in ones",
                          .text = &known_path},
                         {0}},
    .examples = (const Example[]){{"lavapipe-all-equal-nan", "its cause, versions and reproducer"},
                                  {"--update results/bugs/cases out", "after a whole run into out"},
                                  {0}},
    .run = bugs,
};
