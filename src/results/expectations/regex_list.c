/* PCRE2 reads what deqp-runner's Rust expressions hold, such as \d, (?:...) and (?i); POSIX's
 * regcomp would silently take some of that for other things. */
#include "results/expectations/regex_list.h"

#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>

struct Regex {
    const char *source;
    pcre2_code *code;
};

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
    (void)number;
    RegexList *list = context;
    if (list->count == REGEX_MAX_COUNT)
        return error_set(error, "more than the limit of %d expressions", REGEX_MAX_COUNT);
    line = drop_comment(line);
    pcre2_code *code = compile(line, error);
    if (!code)
        return false;
    *ARENA_PUSH(&list->arena, list->items, list->count) =
        (struct Regex){arena_strdup(&list->arena, line), code};
    uint32_t back_references = 0;
    pcre2_pattern_info(code, PCRE2_INFO_BACKREFMAX, &back_references);
    return !back_references ||
           error_set(error, "bad regular expression: back references are not supported");
}

bool regex_list_parse(RegexList *list, ListFile file, Error *error)
{
    return list_file_each_line(file, add_line, list, error);
}

const char *regex_list_match(const RegexList *list, const char *name)
{
    enum { WORKSPACE_INTS = 8192, MAX_STEPS = 1000 };
    if (!list->count)
        return NULL;
    /* This matcher doesn't backtrack, so (a*)*b is no slower than a*b. */
    int workspace[WORKSPACE_INTS];
    pcre2_match_data *data = pcre2_match_data_create(1, NULL);
    pcre2_match_context *limits = pcre2_match_context_create(NULL);
    pcre2_set_match_limit(limits, MAX_STEPS);
    const char *found = NULL;
    for (size_t i = 0; i < list->count && !found; i++)
        if (pcre2_dfa_match(list->items[i].code, (PCRE2_SPTR)name, PCRE2_ZERO_TERMINATED, 0,
                            PCRE2_DFA_SHORTEST, data, limits, workspace, WORKSPACE_INTS) >= 0)
            found = list->items[i].source;
    pcre2_match_context_free(limits);
    pcre2_match_data_free(data);
    return found;
}

void regex_list_free(RegexList *list)
{
    for (size_t i = 0; i < list->count; i++)
        pcre2_code_free(list->items[i].code);
    arena_free(&list->arena);
    *list = (RegexList){0};
}
