#include "cases/selection.h"
#include "cli/commands.h"

#include <stdio.h>

static unsigned depth;
static const char *cases_folder;

static ExitStatus list(Positionals patterns)
{
    Arena arena = {0};
    Selection selection = {patterns.items, patterns.count, (Depth)depth, cases_folder};
    CaseList cases;
    Error error;
    bool selected = select_cases(&arena, &selection, &cases, &error);
    for (size_t i = 0; selected && i < cases.count; i++)
        puts(cases.items[i]->name);
    arena_free(&arena);
    return selected ? EXIT_CLEAN : complain("%s", error.text);
}

const Command list_command = {
    .name = "list",
    .usage = "[PATTERN...]",
    .summary = "Print case names, one a line; needs no device",
    .details = "A pattern is a glob whose * crosses dots. !PATTERN excludes, and the last pattern "
               "that matches a name decides.",
    .max_operands = ANY_NUMBER,
    .options = (const Option[]){{"depth", NULL, "which cases to list", .choice = &depth,
                                 .choices = depth_names, .choice_count = DEPTH_COUNT},
                                {"cases", "DIR", "add the case files in this folder",
                                 .text = &cases_folder},
                                {0}},
    .examples = (const Example[]){{"'khr.add.*.f32.*'", "float sums"},
                                  {"'amd.*' '!*.swizzle*' --depth full",
                                   "all that the amd family has, swizzles aside"},
                                  {0}},
    .run = list,
};
