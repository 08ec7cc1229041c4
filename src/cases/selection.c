#include "cases/selection.h"

#include "base/text.h"
#include "cases/bench_shader.h"
#include "cases/case_name.h"
#include "cases/context/names.h"
#include "cases/context/shader.h"
#include "cases/matrix.h"
#include "cases/name_set.h"
#include "cases/quick.h"
#include "cases/random_case.h"
#include "cases/shader_file.h"
#include "ir/families.h"
#include "ir/pinned.h"

#include <ctype.h>
#include <fnmatch.h>
#include <limits.h>

typedef struct {
    const char *text; /* as the user wrote it */
    const char *glob; /* trimmed, in lower case, without its `!` */
    bool excludes, exact;
    bool matched;
} Pattern;

typedef struct {
    Arena *arena;
    Catalog catalog;
    Depth depth;
    Pattern *patterns;
    size_t pattern_count;
    /* A case list has thousands of whole names, so those are looked up rather than tried. */
    NameSet exact;
    size_t *last_exact; /* for each of them, the last pattern that spells it */
    size_t *globs;      /* the other patterns */
    size_t glob_count;
    NameSet seen;
    CaseList candidates;
    size_t set_size;
} Selector;

static Pattern read_pattern(Arena *arena, const char *text)
{
    char *glob = trim(arena_strdup(arena, text));
    for (char *c = glob; *c; c++)
        *c = (char)tolower((unsigned char)*c);
    bool excludes = glob[0] == '!';
    return (Pattern){text, glob + excludes, excludes, !strpbrk(glob, "*?[")};
}

static void offer(Selector *selector, const Case *candidate)
{
    if (name_set_add(selector->arena, &selector->seen, candidate->name))
        *ARENA_PUSH(selector->arena, selector->candidates.items, selector->candidates.count) =
            candidate;
}

static bool offer_variant(void *context, const Variant *variant)
{
    Selector *selector = context;
    offer(selector, variant_case(selector->arena, variant));
    return ++selector->set_size <= SET_CASE_LIMIT;
}

static bool offer_set(Selector *selector, const CaseSet *set, Error *error)
{
    selector->set_size = 0;
    if (!(set->pairwise ? set_cover_pairs : set_cross)(set, offer_variant, selector))
        return yaml_fail(set->source, error, "the set has more than %d cases", SET_CASE_LIMIT);
    return selector->set_size > 0 ||
           yaml_fail(set->source, error, "no combination of these values is a legal case");
}

static void keep_quick_cases(Selector *selector)
{
    CaseList quick = quick_cases(selector->arena, selector->candidates);
    selector->candidates = (CaseList){0};
    selector->seen = (NameSet){0};
    for (size_t i = 0; i < quick.count; i++)
        offer(selector, quick.items[i]);
}

static bool offer_listed(Selector *selector, Error *error)
{
    const Catalog *catalog = &selector->catalog;
    for (size_t f = 0; f < family_count; f++)
        for (size_t i = 0; i < catalog->set_count; i++) {
            const CaseSet *set = &catalog->sets[i];
            if (set->family == families[f] && depth_includes(selector->depth, set->depth) &&
                !offer_set(selector, set, error))
                return false;
        }
    CaseList contexts = context_cases(selector->arena, selector->depth);
    for (size_t i = 0; i < contexts.count; i++)
        offer(selector, contexts.items[i]);
    for (size_t i = 0; selector->depth != DEPTH_EXHAUSTIVE && i < catalog->pinned.count; i++)
        offer(selector, catalog->pinned.items[i]);
    if (selector->depth == DEPTH_QUICK)
        keep_quick_cases(selector);
    return true;
}

static const Case *case_named(Arena *arena, const Catalog *catalog, const char *name, Error *error)
{
    for (size_t i = 0; i < catalog->pinned.count; i++)
        if (strcmp(catalog->pinned.items[i]->name, name) == 0)
            return catalog->pinned.items[i];
    if (starts_with(name, RANDOM_CASE_PREFIX)) {
        error_set(error, "a random program is named fuzz.SEED.INDEX");
        return random_case_named(arena, name);
    }
    if (starts_with(name, CONTEXT_PREFIX))
        return context_case_named(arena, name, error);
    if (starts_with(name, KERNEL_PREFIX)) {
        error_set(error, "there is no such kernel");
        return NULL;
    }
    if (strcmp(name, BENCH_SHADER_NAME) == 0)
        return bench_shader_case(arena);
    if (starts_with(name, SHADER_PREFIX)) {
        error_set(error, "name the shader's file, or give --cases for one in a case file");
        return NULL;
    }
    if (starts_with(name, PINNED_PREFIX)) {
        error_set(error, "a case from a file of your own needs --cases");
        return NULL;
    }
    Variant variant;
    return variant_parse(&catalog->flows, name, &variant, error) ? variant_case(arena, &variant)
                                                                 : NULL;
}

static void index_patterns(Selector *selector)
{
    Arena *arena = selector->arena;
    selector->last_exact = ARENA_NEW(arena, size_t, selector->pattern_count);
    for (size_t i = 0; i < selector->pattern_count; i++) {
        const Pattern *pattern = &selector->patterns[i];
        if (pattern->exact)
            selector->last_exact[name_set_intern(arena, &selector->exact, pattern->glob)] = i;
        else
            *ARENA_PUSH(arena, selector->globs, selector->glob_count) = i;
    }
}

static bool is_selected(Selector *selector, const char *name)
{
    const Pattern *last = NULL;
    if (name_set_has(&selector->exact, name)) {
        size_t number = name_set_intern(selector->arena, &selector->exact, name);
        last = &selector->patterns[selector->last_exact[number]];
    }
    for (size_t i = 0; i < selector->glob_count; i++) {
        Pattern *pattern = &selector->patterns[selector->globs[i]];
        if (fnmatch(pattern->glob, name, 0) == 0) {
            pattern->matched = true;
            last = last && last > pattern ? last : pattern;
        }
    }
    return last ? !last->excludes : selector->pattern_count == 0 || selector->patterns[0].excludes;
}

static bool is_unmatched(const Selector *selector, const Pattern *pattern)
{
    return !pattern->excludes &&
           !(pattern->exact ? name_set_has(&selector->seen, pattern->glob) : pattern->matched);
}

/* A pattern with fewer fields than a name is compared with the start of the name. */
static const char *nearest_name(const Selector *selector, const char *glob)
{
    const char *nearest = "";
    unsigned least = UINT_MAX;
    for (size_t i = 0; i < selector->candidates.count; i++) {
        const char *name = selector->candidates.items[i]->name;
        char start[256] = {0};
        memcpy(start, name, strnlen(name, MIN(strlen(glob) + 1, sizeof start - 1)));
        unsigned distance = 2 * edit_distance(glob, start) + (strlen(name) > strlen(start));
        if (distance < least) {
            least = distance;
            nearest = name;
        }
    }
    return nearest;
}

static bool fail_unmatched(Selector *selector, const Pattern *pattern, Error *error)
{
    Error why = {""};
    if (!offer_listed(selector, error))
        return false;
    const char *nearest = nearest_name(selector, pattern->glob);
    if (starts_with(nearest, pattern->glob))
        error_set(&why, "to match by prefix, end it with *");
    else if (pattern->exact)
        case_named(selector->arena, &selector->catalog, pattern->glob, &why);
    return error_set(error, "no case matches '%s'%s%s%s; the nearest name is %s", pattern->text,
                     why.text[0] ? " (" : "", why.text, why.text[0] ? ")" : "", nearest);
}

/* The file's case joins those of the case files, and the pattern becomes its name. */
static bool add_shader_file(Selector *selector, Pattern *pattern, Error *error)
{
    Arena *arena = selector->arena;
    CaseList *own = &selector->catalog.pinned;
    const char *path = pattern->text, *name = shader_case_name(arena, path);
    *pattern = (Pattern){path, name, .exact = true};
    if (!name_set_add(arena, &selector->catalog.pinned_names, name))
        return error_set(error, "%s: there is a case %s already", path, name);
    ShaderCode code;
    ShaderCase *shader;
    if (!shader_code_read(arena, path, &code, error))
        return false;
    *ARENA_PUSH(arena, own->items, own->count) = shader_case_new(arena, name, code, &shader);
    return true;
}

static bool start(Selector *selector, const Selection *selection, Error *error)
{
    selector->depth = selection->depth;
    selector->pattern_count = selection->pattern_count;
    selector->patterns = ARENA_NEW(selector->arena, Pattern, selection->pattern_count);
    bool fine = catalog_load(selector->arena, selection->cases_folder, &selector->catalog, error);
    for (size_t i = 0; fine && i < selection->pattern_count; i++) {
        selector->patterns[i] = read_pattern(selector->arena, selection->patterns[i]);
        if (is_shader_path(selection->patterns[i]))
            fine = add_shader_file(selector, &selector->patterns[i], error);
    }
    return fine;
}

bool select_cases(Arena *arena, const Selection *selection, CaseList *cases, Error *error)
{
    Selector selector = {.arena = arena};
    if (!start(&selector, selection, error))
        return false;
    /* Whole names need no list, and keep their order, so a batch's names give that batch. */
    bool needs_list = selector.pattern_count == 0 || selector.patterns[0].excludes;
    for (size_t i = 0; i < selector.pattern_count; i++)
        needs_list |= !selector.patterns[i].exact && !selector.patterns[i].excludes;
    if (needs_list && !offer_listed(&selector, error))
        return false;
    for (size_t i = 0; i < selector.pattern_count; i++) {
        const Pattern *pattern = &selector.patterns[i];
        const Case *named =
            pattern->exact ? case_named(arena, &selector.catalog, pattern->glob, error) : NULL;
        if (named && !pattern->excludes)
            offer(&selector, named);
    }
    index_patterns(&selector);
    *cases = (CaseList){0};
    for (size_t i = 0; i < selector.candidates.count; i++)
        if (is_selected(&selector, selector.candidates.items[i]->name))
            *ARENA_PUSH(arena, cases->items, cases->count) = selector.candidates.items[i];
    for (size_t i = 0; i < selector.pattern_count; i++)
        if (is_unmatched(&selector, &selector.patterns[i]))
            return fail_unmatched(&selector, &selector.patterns[i], error);
    if (cases->count == 0)
        return error_set(error, "the patterns exclude every case");
    for (size_t i = 0; selection->depth == DEPTH_EXHAUSTIVE && i < cases->count; i++)
        if (cases->items[i]->shader || cases->items[i]->context)
            return error_set(error, "%s is a whole shader, which has no exhaustive depth",
                             cases->items[i]->name);
    return apply_shader_flags(arena, &selection->shader_flags, *cases, error);
}

void narrow_names(Words patterns, Words *names)
{
    Arena arena = {0};
    Selector selector = {.arena = &arena, .pattern_count = patterns.count};
    selector.patterns = ARENA_NEW(&arena, Pattern, patterns.count);
    for (size_t i = 0; i < patterns.count; i++)
        selector.patterns[i] = read_pattern(&arena, patterns.items[i]);
    index_patterns(&selector);
    size_t kept = 0;
    for (size_t i = 0; i < names->count; i++)
        if (is_selected(&selector, names->items[i]))
            names->items[kept++] = names->items[i];
    names->count = kept;
    arena_free(&arena);
}

const Case *find_case(Arena *arena, const char *cases_folder, const char *name, Error *error)
{
    Selection selection = {&name, 1, DEPTH_STANDARD, cases_folder};
    CaseList cases = {0};
    if (!select_cases(arena, &selection, &cases, error) || !cases.items)
        return NULL;
    if (cases.count == 1)
        return cases.items[0]->context ? context_shader(arena, cases) : cases.items[0];
    error_set(error, "'%s' matches %zu cases; name one, such as %s", name, cases.count,
              cases.items[0]->name);
    return NULL;
}

bool is_case_name(const Catalog *catalog, const char *name)
{
    Arena arena = {0};
    Error why;
    const Case *named = case_named(&arena, catalog, name, &why);
    bool exists = named && strcmp(named->name, name) == 0;
    arena_free(&arena);
    return exists;
}
