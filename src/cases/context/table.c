#include "cases/context/table.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/embedded.h"
#include "base/text.h"
#include "cases/yaml/tree.h"

static Arena kept;

/* The tables are built in, so a mistake in one is no user's, and any test meets it. */
static _Noreturn void refuse(const Yaml *node, const char *what, const char *word)
{
    fprintf(stderr, "%s:%u: there is no %s `%s`\n", node->path, node->line, what, word);
    abort();
}

static const Yaml *read_file(const char *name)
{
    Error error;
    const char *path = arena_printf(&kept, "shaders/context/%s.yaml", name);
    const Yaml *root = yaml_read(&kept, path, embedded_text(path), &error);
    if (!root) {
        fprintf(stderr, "%s\n", error.text);
        abort();
    }
    return root;
}

static ContextKind kind_of_word(const Yaml *node, const char *word)
{
    static const struct {
        const char *word;
        ContextKind kind;
    } words[] = {
        {"any", {ANY_SCALAR}},
        {"numbers", {NUMBERS}},
        {"integers", {INTEGERS}},
        {"floats", {FLOATS}},
        {"ballot", {BOOLS, .tags = TAG_BALLOT}},
        {"once", {ANY_SCALAR, .tags = TAG_ONCE}},
        {"varying", {.tags = TAG_VARYING}},
        {"distance", {.tags = TAG_DISTANCE}},
        {"uniform", {.tags = TAG_UNIFORM}},
        {"edge", {.tags = TAG_EDGE}},
        {"lanewise", {.tags = TAG_LANEWISE}},
        {"same", {.tags = TAG_SAME}},
        {"vector", {.tags = TAG_VECTOR}},
        {"signs", {.tags = TAG_SIGNS}},
        {"scalar", {.tags = TAG_SCALAR}},
        {"lanes-only", {.tags = TAG_LANES_ONLY}},
        {"sampled", {.tags = TAG_SAMPLED}},
        {"always", {.tags = TAG_ALWAYS}},
        {"size8", {.tags = TAG_SIZE8}},
        {"size32", {.tags = TAG_SIZE32}},
        {"inexact", {.tags = TAG_INEXACT}},
        {"preserved", {.tags = TAG_PRESERVED}},
        {"maximal", {.tags = TAG_MAXIMAL}},
        {"divergent", {.tags = TAG_DIVERGENT}},
    };
    for (size_t i = 0; i < COUNT_OF(words); i++)
        if (same_text(words[i].word, word))
            return words[i].kind;
    ContextKind kind = {0};
    for (Scalar scalar = 0; scalar < SCALAR_COUNT; scalar++) {
        const ScalarInfo *info = &scalar_info[scalar];
        if (same_text(word, info->name))
            kind.scalars = kind.named = SCALAR_BIT(scalar);
        else if (scalar_is_integer(scalar) &&
                 same_text(word, info->kind == KIND_SIGNED ? "signed" : "unsigned"))
            kind.scalars |= SCALAR_BIT(scalar);
    }
    if (!kind.scalars)
        refuse(node, "type or tag", word);
    return kind;
}

static ContextKind read_kind(const Yaml *node, const char *words)
{
    ContextKind kind = {0};
    for (char *rest = arena_strdup(&kept, words); rest;) {
        ContextKind more = kind_of_word(node, strsep(&rest, " "));
        kind = (ContextKind){kind.scalars | more.scalars, kind.named | more.named,
                             kind.tags | more.tags};
    }
    return kind;
}

static unsigned tags_in_code(GlslTokens code)
{
    static const struct {
        const char *prefix;
        unsigned tags;
    } calls[] = {
        {"atomic", TAG_FLOW},
        {"barrier", TAG_FLOW | TAG_BARRIER},
        {"subgroupBarrier", TAG_FLOW | TAG_BARRIER},
        {"subgroupShuffle", TAG_CHOSEN_LANE},
        {"subgroupQuad", TAG_CHOSEN_LANE},
        {"subgroup", TAG_SUBGROUP},
    };
    unsigned tags = 0;
    for (size_t at = 0; at < code.count; at++)
        for (size_t i = 0; i < COUNT_OF(calls); i++)
            tags |= starts_with(code.items[at].text, calls[i].prefix) ? calls[i].tags : 0;
    if (glsl_mentions(code, "subgroupBroadcast rotated cluster_rotated"))
        tags |= TAG_CHOSEN_LANE;
    if (glsl_mentions(code, "if switch for while"))
        tags |= TAG_FLOW;
    /* Between plain variables, glslang makes no branch of these operators. */
    if (glsl_mentions(code, "OP"))
        tags |= TAG_WHOLE | (glsl_mentions(code, "? && ||") ? TAG_FLOW : 0);
    return tags;
}

static GlslTokens read_code(const Yaml *node)
{
    return glsl_tokenize(&kept, node ? node->raw : "");
}

static ContextRows read_rows(const Yaml *groups)
{
    ContextRows rows = {0};
    for (const Yaml *group = groups->items; group < groups->items + groups->count; group++)
        for (const Yaml *node = group->items; node < group->items + group->count; node++) {
            ContextRow *row = ARENA_PUSH(&kept, rows.items, rows.count);
            bool two_parts = node->kind == YAML_LIST;
            *row = (ContextRow){node->key, read_kind(group, group->key),
                                read_code(two_parts ? &node->items[0] : NULL),
                                read_code(two_parts ? &node->items[1] : node)};
            row->kind.tags |= tags_in_code(row->outside) | tags_in_code(row->code);
        }
    return rows;
}

static ResultKind read_result(const Yaml *node)
{
    static const char *const names[] = {
        [RESULT_BOOL] = "bool", [RESULT_UINT] = "uint", [RESULT_BALLOT] = "ballot"};
    for (ResultKind kind = 0; node && kind < COUNT_OF(names); kind++)
        if (same_text(names[kind], node->word))
            return kind;
    if (node)
        refuse(node, "result", node->word);
    return RESULT_SAME;
}

static FeatureSet read_needs(const Yaml *node)
{
    for (Feature feature = 0; node && feature < FEATURE_COUNT; feature++)
        if (same_text(feature_name(feature), node->raw))
            return (FeatureSet)1 << feature;
    if (node)
        refuse(node, "feature", node->raw);
    return 0;
}

static ContextOperation read_operation(const Yaml *map)
{
    ContextOperation operation = {
        map->key,
        read_kind(map, yaml_get(map, "types")->word),
        read_code(yaml_get(map, "code")),
        read_code(yaml_get(map, "argument")),
        read_code(yaml_get(map, "defined")),
        read_result(yaml_get(map, "result")),
        read_needs(yaml_get(map, "needs")),
    };
    size_t count;
    const Yaml *without = yaml_as_list(yaml_get(map, "without"), &count);
    for (size_t i = 0; i < count; i++)
        *ARENA_PUSH(&kept, operation.without.items, operation.without.count) = without[i].word;
    unsigned *tags = &operation.kind.tags;
    *tags |= tags_in_code(operation.code) | (*tags & TAG_SCALAR ? 0 : TAG_VECTOR) |
             (operation.result == RESULT_SAME ? TAG_SAME : 0) |
             (operation.result == RESULT_BALLOT ? TAG_BALLOT : 0);
    return operation;
}

const ContextTable *context_table(void)
{
    static const char *const files[SIDE_COUNT] = {"producers", "lanes", "consumers", "places",
                                                  "combinations"};
    static ContextTable table;
    if (table.operations)
        return &table;
    const Yaml *operations = read_file("operations"), *names = read_file("names");
    for (size_t i = 0; i < operations->count; i++)
        *ARENA_PUSH(&kept, table.operations, table.operation_count) =
            read_operation(&operations->items[i]);
    for (ContextSide side = 0; side < SIDE_COUNT; side++)
        table.sides[side] = read_rows(read_file(files[side]));
    table.flows = read_rows(read_file("flows"));
    table.aliases = read_rows(yaml_get(names, "aliases"));
    table.locals = read_rows(yaml_get(names, "locals"));
    table.globals = read_rows(yaml_get(names, "globals"));
    return &table;
}

Scalar context_result(const ContextUse *use)
{
    ResultKind result = use->operation->result;
    return result == RESULT_SAME ? use->scalar : result == RESULT_UINT ? SCALAR_U32 : SCALAR_BOOL;
}

unsigned context_tags(const ContextUse *use)
{
    unsigned tags = 0;
    for (ContextSide side = 0; side < SIDE_COUNT; side++)
        tags |= use->rows[side] ? use->rows[side]->kind.tags : 0;
    return tags;
}

unsigned context_least_size(const ContextUse *use)
{
    unsigned tags = context_tags(use);
    return tags & TAG_SIZE32 ? 32 : tags & TAG_SIZE8 ? 8 : CONTEXT_LEAST_SIZE;
}

bool context_takes(const ContextUse *use, ContextSide side, const ContextRow *row)
{
    const ContextOperation *operation = use->operation;
    unsigned own = operation->kind.tags, tags = row->kind.tags;
    Scalar scalar = side == SIDE_CONSUMER ? context_result(use) : use->scalar;
    if (!(operation->kind.scalars & SCALAR_BIT(use->scalar)) ||
        !(row->kind.scalars & SCALAR_BIT(scalar)) || tags & DEMANDING_TAGS & ~own ||
        own & TAG_BALLOT & ~tags || (own & TAG_LANES_ONLY && side != SIDE_LANE))
        return false;
    for (size_t i = 0; i < operation->without.count; i++)
        if (same_text(operation->without.items[i], row->name))
            return false;
    /* The lanes whose result is defined can't have a barrier alone, nor be sure of each other. */
    if (side == SIDE_CONSUMER && operation->defined.count && tags & (TAG_BARRIER | TAG_CHOSEN_LANE))
        return false;
    return side != SIDE_PRODUCER || glsl_mentions(operation->code, "x");
}
