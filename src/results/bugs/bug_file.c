/* Reads the records of bugs. */
#include "results/bugs/bug.h"

#include "base/embedded.h"
#include "base/lanes.h"
#include "base/text.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

enum { LONGEST_PROSE = 4096, LONGEST_ID = 64 };

typedef struct {
    BugList *bugs;
    Arena *arena;
    Bug *bug; /* the one being read */
    size_t entries;
} BugParser;

static char *in_lower_case(char *text)
{
    for (char *c = text; *c; c++)
        *c = (char)tolower((unsigned char)*c);
    return text;
}

static bool is_complete(const Bug *bug, Error *error)
{
    const char *missing = !*bug->title              ? "title"
                          : !*bug->component        ? "component"
                          : !bug->found.count       ? "found"
                          : !bug->reproducers.count ? "reproducer"
                          : !bug->symptoms.count    ? "symptom"
                                                    : NULL;
    return !missing || error_set(error, "the bug %s has no '%s:' line", bug->id, missing);
}

static bool start_bug(BugParser *parser, const char *id, unsigned line, Error *error)
{
    BugList *bugs = parser->bugs;
    if (parser->bug && !is_complete(parser->bug, error))
        return false;
    if (strlen(id) > LONGEST_ID || id[strspn(id, "abcdefghijklmnopqrstuvwxyz0123456789-")])
        return error_set(error, "a bug's id is up to %d letters, digits and dashes", LONGEST_ID);
    if (bug_with_id(*bugs, id))
        return error_set(error, "there is a bug %s already", id);
    if (bugs->count == MAX_BUGS)
        return error_set(error, "more than the limit of %d bugs", MAX_BUGS);
    parser->bug = ARENA_PUSH(parser->arena, bugs->items, bugs->count);
    *parser->bug = (Bug){arena_strdup(parser->arena, id), "", "", "", .line = line};
    return true;
}

static bool add_prose(Arena *arena, const char **prose, const char *more, Error *error)
{
    *prose = arena_printf(arena, "%s%s%s", *prose, **prose ? " " : "", more);
    return strlen(*prose) <= LONGEST_PROSE ||
           error_set(error, "longer than the limit of %d bytes", LONGEST_PROSE);
}

static bool add_pattern(BugParser *parser, StringList *list, const char *pattern, Error *error)
{
    size_t before = list->count;
    if (!braces_expand(parser->arena, pattern, list, error))
        return false;
    parser->entries += list->count - before;
    return parser->entries <= MAX_EXPANSIONS ||
           error_set(error, "more than the limit of %d entries", MAX_EXPANSIONS);
}

static bool add_patterns(BugParser *parser, StringList *list, char *words, Error *error)
{
    char *rest;
    for (char *word = strtok_r(words, " \t", &rest); word; word = strtok_r(NULL, " \t", &rest))
        if (!add_pattern(parser, list, word, error))
            return false;
    return true;
}

static bool set_size(Bug *bug, const char *text, Error *error)
{
    uint64_t size;
    if (!parse_u64(text, &size) || !size || size > MAX_LANES || (size & (size - 1)))
        return error_set(error, "a size is a power of two up to %d", MAX_LANES);
    bug->size = (unsigned)size;
    return true;
}

static bool set_dependence(Bug *bug, const char *text, Error *error)
{
    bug->depends = same_text(text, "batch") ? "batch" : same_text(text, "cpu") ? "cpu" : NULL;
    return bug->depends || error_set(error, "a bug depends on 'batch' or on 'cpu', not '%s'", text);
}

static bool add_field(BugParser *parser, const char *key, char *value, Error *error)
{
    Bug *bug = parser->bug;
    const char **prose = same_text(key, "title")       ? &bug->title
                         : same_text(key, "component") ? &bug->component
                         : same_text(key, "about")     ? &bug->about
                                                       : NULL;
    if (prose)
        return add_prose(parser->arena, prose, value, error);
    value = in_lower_case(drop_comment(value));
    StringList *list = same_text(key, "found")         ? &bug->found
                       : same_text(key, "reproducer")  ? &bug->reproducers
                       : same_text(key, "cases")       ? &bug->cases
                       : same_text(key, "batch-cases") ? &bug->batch_cases
                                                       : NULL;
    if (list)
        return add_patterns(parser, list, value, error);
    if (same_text(key, "symptom"))
        return add_pattern(parser, &bug->symptoms, value, error);
    if (same_text(key, "size"))
        return set_size(bug, value, error);
    if (same_text(key, "depends"))
        return set_dependence(bug, value, error);
    return error_set(error,
                     "'%s' is not one of bug, title, component, about, found, reproducer, "
                     "symptom, cases, batch-cases, size and depends",
                     key);
}

static bool add_line(void *context, char *line, unsigned number, Error *error)
{
    BugParser *parser = context;
    char *colon = strchr(line, ':'), *value = colon ? trim(colon + 1) : NULL;
    if (!value || !*value)
        return error_set(error, "expected 'KEY: VALUE'");
    *colon = '\0';
    const char *key = in_lower_case(trim(line));
    if (same_text(key, "bug"))
        return start_bug(parser, in_lower_case(drop_comment(value)), number, error);
    return parser->bug ? add_field(parser, key, value, error)
                       : error_set(error, "a record starts with 'bug: ID'");
}

bool bugs_parse(BugList *bugs, Arena *arena, ListFile file, Error *error)
{
    BugParser parser = {bugs, arena};
    return list_file_each_line(file, add_line, &parser, error) &&
           (!parser.bug || is_complete(parser.bug, error) ||
            error_set(error, "%s: %s", file.path, error->text));
}

bool is_bug_file(ListFile file)
{
    for (const char *text = file.text; *text; text += line_span(text)) {
        const char *start = text + strspn(text, " \t");
        if (!strchr("#\r\n", *start))
            return strncasecmp(start, "bug", strlen("bug")) == 0;
    }
    return false;
}

bool bugs_load_built_in(BugList *bugs, Arena *arena, Error *error)
{
    for (size_t i = 0; i < embedded_file_count; i++) {
        const EmbeddedFile *file = &embedded_files[i];
        const char *name = after_prefix(file->path, "results/bugs/");
        if (name && !strchr(name, '/') &&
            !bugs_parse(bugs, arena, (ListFile){file->path, file->text}, error))
            return false;
    }
    return true;
}
