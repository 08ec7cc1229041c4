#include "base/text.h"
#include "cli/commands.h"

#include <stdio.h>
#include <string.h>

#define COMMAND_ADDRESS(name) &name##_command,
const Command *const all_commands[] = {COMMAND_TABLE(COMMAND_ADDRESS) NULL};

const Command *find_command(const char *name, Error *error)
{
    const Command *nearest = &run_command;
    for (size_t i = 0; all_commands[i]; i++) {
        if (strcmp(name, all_commands[i]->name) == 0)
            return all_commands[i];
        if (edit_distance(name, all_commands[i]->name) < edit_distance(name, nearest->name))
            nearest = all_commands[i];
    }
    if (edit_distance(name, nearest->name) <= 2)
        error_set(error, "unknown command '%s'; did you mean '%s'?", name, nearest->name);
    else
        error_set(error, "unknown command '%s'; 'wavects --help' lists them", name);
    return NULL;
}

static void print_overview(void)
{
    puts("wavects checks a Vulkan driver's subgroup operations, lane by lane.\n\n"
         "Usage: wavects COMMAND [ARGUMENT...]\n"
         "       wavects COMMAND --help\n"
         "       wavects --version\n\n"
         "Commands:");
    for (size_t i = 0; all_commands[i]; i++)
        printf("  %-10s%s\n", all_commands[i]->name, all_commands[i]->summary);
    puts("\nExamples:");
    for (size_t i = 0; all_commands[i]; i++) {
        const Example *first = all_commands[i]->examples;
        if (first)
            printf("  wavects %s%s%s\n", all_commands[i]->name, *first->arguments ? " " : "",
                   first->arguments);
    }
    puts("\nExit status: 0 nothing unexpected, 1 a case went wrong, 2 bad usage, bad input,\n"
         "no device, or nothing ran.");
}

static ExitStatus help(Positionals positionals)
{
    if (positionals.count == 0) {
        print_overview();
        return EXIT_CLEAN;
    }
    Error error;
    const Command *command = find_command(positionals.items[0], &error);
    if (!command)
        return complain("%s", error.text);
    command_print_help(command);
    return EXIT_CLEAN;
}

const Command help_command = {
    .name = "help",
    .usage = "[COMMAND]",
    .summary = "List the commands, or describe one",
    .max_operands = 1,
    .examples = (const Example[]){{"run", "The options of the run command"}, {0}},
    .run = help,
};
