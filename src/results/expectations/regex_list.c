/* PCRE2 reads what deqp-runner's Rust expressions hold, such as \d, (?:...) and (?i); POSIX's
 * regcomp would silently take some of that for other things. */
#include "results/expectations/regex_list.h"

#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>

typedef struct {
    RegexList *list;
    const char *path;
} RegexParser;

enum { WORKSPACE_INTS = 8192, MAX_STEPS = 1000 };

typedef struct {
    pcre2_match_data *data;
    pcre2_match_context *limits;
    int workspace[WORKSPACE_INTS];
} RegexMatcher;

static pcre2_code *compile(const char *source, Error *error)
{
    pcre2_compile_context *limits = pcre2_compile_context_create(NULL);
    pcre2_set_parens_nest_limit(limits, REGEX_MAX_NESTING);
    int problem;
    PCRE2_SIZE offset;
    pcre2_code *code =
        pcre2_compile((PCRE2_SPTR)source, PCRE2_ZERO_TERMINATED, 0, &problem, &offset, limits);
    pcre2_compile_context_free(limits);
    if (!code) {
        PCRE2_UCHAR cause[256];
        pcre2_get_error_message(problem, cause, sizeof cause);
        error_set(error, "bad regular expression: %s%s", (const char *)cause,
                  *source == '*' ? " (for a glob's *, write .*)" : "");
    }
    return code;
}

static bool add_line(void *context, char *line, unsigned number, Error *error)
{
    const RegexParser *parser = context;
    RegexList *list = parser->list;
    if (list->count == REGEX_MAX_COUNT)
        return error_set(error, "more than the limit of %d expressions", REGEX_MAX_COUNT);
    line = drop_comment(line);
    pcre2_code *code = compile(line, error);
    if (!code)
        return false;
    *ARENA_PUSH(&list->arena, list->items, list->count) =
        (Regex){arena_strdup(&list->arena, line), parser->path, number, code};
    /* A counted repeat is compiled into that many copies, so a short line can take 64 KiB. */
    size_t bytes = 0;
    pcre2_pattern_info(code, PCRE2_INFO_SIZE, &bytes);
    list->compiled_bytes += bytes;
    if (list->compiled_bytes > (size_t)REGEX_MAX_COMPILED_MIB << 20)
        return error_set(error, "the expressions so far compile to more than the limit of %d MiB",
                         REGEX_MAX_COMPILED_MIB);
    uint32_t back_references = 0;
    pcre2_pattern_info(code, PCRE2_INFO_BACKREFMAX, &back_references);
    return !back_references ||
           error_set(error, "bad regular expression: back references are not supported");
}

bool regex_list_parse(RegexList *list, ListFile file, Error *error)
{
    RegexParser parser = {list, arena_strdup(&list->arena, file.path)};
    return list_file_each_line(file, add_line, &parser, error);
}

static void matcher_open(RegexMatcher *matcher)
{
    matcher->data = pcre2_match_data_create(1, NULL);
    matcher->limits = pcre2_match_context_create(NULL);
    pcre2_set_match_limit(matcher->limits, MAX_STEPS);
}

static void matcher_close(RegexMatcher *matcher)
{
    pcre2_match_context_free(matcher->limits);
    pcre2_match_data_free(matcher->data);
}

/* This matcher doesn't backtrack, so (a*)*b is no slower than a*b. */
static bool matches(RegexMatcher *matcher, const Regex *regex, const char *name)
{
    return pcre2_dfa_match(regex->code, (PCRE2_SPTR)name, PCRE2_ZERO_TERMINATED, 0,
                           PCRE2_DFA_SHORTEST, matcher->data, matcher->limits, matcher->workspace,
                           WORKSPACE_INTS) >= 0;
}

const char *regex_list_match(const RegexList *list, const char *name)
{
    if (!list->count)
        return NULL;
    RegexMatcher matcher;
    matcher_open(&matcher);
    size_t i = 0;
    while (i < list->count && !matches(&matcher, &list->items[i], name))
        i++;
    matcher_close(&matcher);
    return i < list->count ? list->items[i].source : NULL;
}

size_t regex_find(const Regex *regex, Words names)
{
    RegexMatcher matcher;
    matcher_open(&matcher);
    size_t i = 0;
    while (i < names.count && !matches(&matcher, regex, names.items[i]))
        i++;
    matcher_close(&matcher);
    return i;
}

void regex_list_free(RegexList *list)
{
    for (size_t i = 0; i < list->count; i++)
        pcre2_code_free(list->items[i].code);
    arena_free(&list->arena);
    *list = (RegexList){0};
}
