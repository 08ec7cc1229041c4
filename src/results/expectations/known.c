#include "results/expectations/known.h"

#include "base/text.h"
#include "results/expectations/braces.h"

#include <fnmatch.h>
#include <string.h>
#include <strings.h>

typedef struct {
    KnownFaults *known;
    Arena *arena;
    const char *path;
    enum { BEFORE_ANY_RULE, IN_RULE, IN_ENTRIES } state;
    unsigned rule_line;
    StringList patterns; /* of all the file's entries */
} KnownParser;

static bool allows(const KnownEntry *entry, Status status)
{
    return entry->statuses >> status & 1;
}

/* A rule may take several lines. */
static bool add_rule(KnownParser *parser, const char *text, unsigned number, Error *error)
{
    KnownFaults *known = parser->known;
    if (!*text)
        return error_set(error, "the rule is empty");
    if (parser->state == IN_RULE) {
        KnownRule *rule = &known->rules[known->rule_count - 1];
        if (strlen(rule->text) > LIST_MAX_LINE_BYTES)
            return error_set(error, "the rule is longer than %d bytes", LIST_MAX_LINE_BYTES);
        rule->text = arena_printf(parser->arena, "%s %s", rule->text, text);
        return true;
    }
    ARENA_PUSH(parser->arena, known->rules, known->rule_count)->text =
        arena_strdup(parser->arena, text);
    parser->state = IN_RULE;
    parser->rule_line = number;
    return true;
}

static bool parse_statuses(char *list, unsigned *statuses, Error *error)
{
    static const Status listable[] = {STATUS_FAIL, STATUS_CRASH, STATUS_TIMEOUT, STATUS_FLAKE,
                                      STATUS_PASS};
    for (const char *word; (word = strsep(&list, ","));) {
        size_t i = 0;
        while (i < COUNT_OF(listable) && strcasecmp(word, status_names[listable[i]]) != 0)
            i++;
        if (i == COUNT_OF(listable))
            return error_set(error, "'%s' is not one of fail, crash, timeout, flake and pass",
                             word);
        *statuses |= 1u << listable[i];
    }
    return *statuses != 1u << STATUS_PASS || error_set(error, "pass alone is not a fault");
}

static bool parse_size(const char *word, unsigned *size, Error *error)
{
    static const char key[] = "size=";
    uint64_t value;
    if (strncasecmp(word, key, strlen(key)) != 0 || !parse_u64(word + strlen(key), &value) ||
        !value || value > MAX_LANES || (value & (value - 1)))
        return error_set(error,
                         "'%s' is neither chip=NAME nor size=N, with a power of two up to %d", word,
                         MAX_LANES);
    *size = (unsigned)value;
    return true;
}

static bool parse_qualifier(Arena *arena, const char *word, KnownEntry *entry, Error *error)
{
    static const char key[] = "chip=";
    bool is_chip = strncasecmp(word, key, strlen(key)) == 0 && word[strlen(key)];
    if (is_chip ? entry->chips != NULL : entry->size != 0)
        return error_set(error, "expected 'STATUS PATTERN [size=N] [chip=NAME,...]', not '%s'",
                         word);
    if (is_chip)
        entry->chips = arena_strdup(arena, word + strlen(key));
    return is_chip || parse_size(word, &entry->size, error);
}

static bool add_alternatives(KnownParser *parser, KnownEntry entry, Error *error)
{
    KnownFaults *known = parser->known;
    size_t first = parser->patterns.count;
    if (!braces_expand(parser->arena, entry.pattern, &parser->patterns, error))
        return false;
    for (size_t i = first; i < parser->patterns.count; i++) {
        entry.pattern = parser->patterns.items[i];
        *ARENA_PUSH(parser->arena, known->entries, known->count) = entry;
    }
    return true;
}

static bool add_entry(KnownParser *parser, char *line, unsigned number, Error *error)
{
    KnownFaults *known = parser->known;
    char *rest, *statuses = strtok_r(line, " \t", &rest);
    const char *pattern = strtok_r(NULL, " \t", &rest);
    if (!pattern)
        return error_set(error,
                         "expected 'STATUS PATTERN [size=N] [chip=NAME,...]' or 'rule: TEXT'");
    if (parser->state == BEFORE_ANY_RULE)
        return error_set(error, "an entry needs a 'rule:' line above it");
    KnownEntry entry = {
        .path = parser->path,
        .line = number,
        .rule = known->rule_count - 1,
        .pattern = pattern,
    };
    if (!parse_statuses(statuses, &entry.statuses, error))
        return false;
    for (const char *word; (word = strtok_r(NULL, " \t", &rest));)
        if (!parse_qualifier(parser->arena, word, &entry, error))
            return false;
    parser->state = IN_ENTRIES;
    return add_alternatives(parser, entry, error);
}

static bool add_line(void *context, char *line, unsigned number, Error *error)
{
    static const char key[] = "rule:";
    if (strncasecmp(line, key, strlen(key)) == 0)
        return add_rule(context, trim(line + strlen(key)), number, error);
    return add_entry(context, drop_comment(line), number, error);
}

bool known_parse(KnownFaults *known, Arena *arena, ListFile file, Error *error)
{
    KnownParser parser = {known, arena, arena_strdup(arena, file.path), BEFORE_ANY_RULE, 0};
    return list_file_each_line(file, add_line, &parser, error) &&
           (parser.state != IN_RULE ||
            error_set(error, "%s:%u: the rule has no entries", file.path, parser.rule_line));
}

static bool names_chip(const char *chips, const char *chip)
{
    for (size_t length = 0; *chips; chips += length + (chips[length] == ',')) {
        length = strcspn(chips, ",");
        if (length && length == strlen(chip) && strncasecmp(chips, chip, length) == 0)
            return true;
    }
    return false;
}

void known_keep_chip(KnownFaults *known, const char *chip)
{
    size_t kept = 0;
    for (size_t i = 0; i < known->count; i++)
        if (!known->entries[i].chips || names_chip(known->entries[i].chips, chip))
            known->entries[kept++] = known->entries[i];
    known->count = kept;
}

static bool covers_size(const KnownEntry *entry, unsigned size)
{
    return !entry->size || entry->size == size;
}

static bool covers_name(const KnownEntry *entry, const char *name)
{
    return fnmatch(entry->pattern, name, 0) == 0;
}

const KnownEntry *known_find(const KnownFaults *known, const char *name, unsigned size,
                             Status status)
{
    for (size_t i = 0; i < known->count; i++) {
        const KnownEntry *entry = &known->entries[i];
        if (allows(entry, status) && covers_size(entry, size) && covers_name(entry, name))
            return entry;
    }
    return NULL;
}

/* The worst status among the sizes that the entry covers. */
static Status status_under(const KnownEntry *entry, const CaseResult *result)
{
    Status worst = STATUS_SKIP;
    for (size_t i = 0; i < result->size_count; i++)
        if (covers_size(entry, result->sizes[i].size))
            worst = MAX(worst, result->sizes[i].status);
    return worst;
}

static void count_passes(KnownFaults *known, Arena *arena, const CaseResult *result)
{
    for (size_t i = 0; i < known->count; i++) {
        KnownEntry *entry = &known->entries[i];
        Status status = status_under(entry, result);
        if (status == STATUS_SKIP || status_went_wrong(status) || allows(entry, STATUS_PASS) ||
            !covers_name(entry, result->name))
            continue;
        if (!entry->passed++)
            entry->first_passed = arena_strdup(arena, result->name);
    }
}

void known_mark(KnownFaults *known, Arena *arena, CaseResult *result)
{
    count_passes(known, arena, result);
    const KnownEntry *entry = NULL;
    for (size_t i = 0; i < result->size_count; i++) {
        const SizeResult *each = &result->sizes[i];
        if (!status_went_wrong(each->status))
            continue;
        entry = known_find(known, result->name, each->size, each->status);
        if (!entry)
            break;
    }
    result->known = entry != NULL;
    if (entry)
        known->rules[entry->rule].cases++;
}
