/* Prints docs/coverage.md from the tables and the built-in case files. */
#include "base/text.h"
#include "cases/context/table.h"
#include "cases/selection.h"
#include "ir/families.h"

#include <stdio.h>

static void print_modes(const Operation *operation)
{
    static const char *const names[] = {
        [MODE_REDUCE] = "reduce",       [MODE_INCLUSIVE] = "inclusive",
        [MODE_EXCLUSIVE] = "exclusive", [MODE_CLUSTERED] = "clusteredN",
        [MODE_DYNAMIC] = "dynamic",     [MODE_CONSTANT] = "constN",
        [MODE_PATTERN] = "pNNNN",       [MODE_MASKS] = "aNoNxN"};
    for (unsigned kind = 0; kind < COUNT_OF(names); kind++)
        if (names[kind] && operation->modes & MODE_BIT(kind))
            printf(" %s", names[kind]);
}

static void print_scalars(ScalarSet scalars)
{
    static const struct {
        ScalarSet set;
        const char *name;
    } groups[] = {{ANY_SCALAR, "all"}, {NUMBERS, "numbers"}, {INTEGERS, "integers"}};
    for (size_t i = 0; i < COUNT_OF(groups); i++)
        if ((scalars & groups[i].set) == groups[i].set) {
            printf(" %s", groups[i].name);
            scalars &= ~groups[i].set;
        }
    for (Scalar scalar = 0; scalar < SCALAR_COUNT; scalar++)
        if (scalars & SCALAR_BIT(scalar))
            printf(" %s", scalar_info[scalar].name);
}

static void print_operation(const Operation *operation, CaseList standard)
{
    printf("| `%s` |", operation->name);
    print_modes(operation);
    printf(" |");
    print_scalars(operation->data == DATA_NONE ? 0 : operation->scalars);
    if (operation->data != DATA_NONE && operation->only_width)
        printf(operation->only_width == 1 ? ", scalar" : " x%u", operation->only_width);
    printf(" |");
    for (Feature feature = 0; feature < FEATURE_COUNT; feature++)
        if (features_have(operation->spelling.needs, feature))
            printf(" %s", feature_name(feature));
    size_t count = 0;
    for (size_t i = 0; i < standard.count; i++)
        count += standard.items[i]->step_count &&
                 standard.items[i]->steps[0].operation == operation &&
                 !standard.items[i]->setting.codegen;
    printf(" | %zu |\n", count);
}

static void print_family(const Family *family, CaseList standard)
{
    printf("\n### %s\n\n%s.\n\n| Operation | Modes | Types | Needs | Standard cases "
           "|\n|---|---|---|---|--:|\n",
           family->name, family->summary);
    for (size_t i = 0; i < family->operation_count; i++)
        print_operation(&family->operations[i], standard);
}

static void print_codegen(CaseList standard)
{
    size_t count = 0;
    for (size_t i = 0; i < standard.count; i++)
        count += standard.items[i]->setting.codegen != CODEGEN_NONE;
    printf("\n### codegen\n\n%zu standard cases read the AMD machine code of the operations above; "
           "see\n[codegen.md](codegen.md).\n",
           count);
}

static size_t count_prefixed(CaseList cases, const char *prefix)
{
    size_t count = 0;
    for (size_t i = 0; i < cases.count; i++)
        count += starts_with(cases.items[i]->name, prefix);
    return count;
}

static void print_whole_shaders(CaseList standard, CaseList full)
{
    const ContextTable *table = context_table();
    const ContextRows *sides = table->sides;
    printf("\n### context\n\n%zu standard cases and %zu at the full depth put %zu operations under "
           "%zu "
           "producers,\n%zu lane arguments, %zu consumers, %zu places and %zu combinations; see "
           "[contexts.md](contexts.md).\n",
           count_prefixed(standard, CONTEXT_PREFIX), count_prefixed(full, CONTEXT_PREFIX),
           table->operation_count, sides[SIDE_PRODUCER].count, sides[SIDE_LANE].count,
           sides[SIDE_CONSUMER].count, sides[SIDE_PLACE].count, sides[SIDE_COMBINATION].count);
    printf("\n### kernel\n\n%zu standard cases run [real "
           "algorithms](contexts.md#the-kernel-family).\n",
           count_prefixed(standard, KERNEL_PREFIX));
}

static void print_axes(const Catalog *catalog)
{
    printf("\n## Operands\n\n| Name | The operand is | Types |\n|---|---|---|\n");
    for (size_t i = 0; i < origin_count; i++) {
        printf("| `%s` | %s |", origins[i].name, origins[i].summary);
        print_scalars(origins[i].scalars);
        printf(" |\n");
    }
    printf("\n## Consumers\n\nr is the result, and y another value.\n\n| Name | Code | Types "
           "|\n|---|---|---|\n");
    for (size_t i = 1; i < consumer_count; i++) {
        printf("| `%s` | `", consumers[i].name);
        for (const char *c = consumers[i].code; *c; c++)
            if (!strchr("${}", *c))
                putchar(*c);
        printf("` |");
        print_scalars(consumers[i].scalars);
        printf(" |\n");
    }
    printf("\n## Flows\n\n[cases/flows.yaml](../cases/flows.yaml) defines them:\n\n");
    for (size_t i = 0; i < catalog->flows.count; i++)
        printf("`%s`%s", catalog->flows.items[i]->name,
               i + 1 == catalog->flows.count ? ".\n"
               : i % 6 == 5                  ? ",\n"
                                             : ", ");
}

static const char not_covered[] =
    "\n## Not covered\n\n"
    "- Stages other than compute.\n"
    "- Group opcodes at Workgroup scope, and GDS: Vulkan can't express them.\n"
    "- CUDA and HIP.\n"
    "- Quad control (SPV_KHR_quad_control), and the denormal and rounding execution modes.\n"
    "- Whatever a specification leaves undefined; see [checks.md](checks.md).\n"
    "- HLSL that the compiler in use rejects, which is lowered or skipped; see "
    "[hlsl.md](hlsl.md).\n";

int main(void)
{
    Arena arena = {0};
    Error error;
    Catalog catalog;
    CaseList standard, full;
    if (!catalog_load(&arena, NULL, &catalog, &error) ||
        !select_cases(&arena, &(Selection){.depth = DEPTH_STANDARD}, &standard, &error) ||
        !select_cases(&arena, &(Selection){.depth = DEPTH_FULL}, &full, &error)) {
        fprintf(stderr, "%s\n", error.text);
        return 1;
    }
    printf(
        "# Coverage\n\n`tools/coverage` writes this page from the tables. The standard depth has "
        "%zu cases, and the full\ndepth %zu. Types include vectors of 2, 3 and 4 unless a width is "
        "given.\n\n## Families\n",
        standard.count, full.count);
    for (size_t i = 0; i < family_count; i++)
        print_family(families[i], standard);
    print_codegen(standard);
    print_whole_shaders(standard, full);
    print_axes(&catalog);
    fputs(not_covered, stdout);
    arena_free(&arena);
    return 0;
}
