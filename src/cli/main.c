#include "cli/commands.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

static ExitStatus run_command_line(int argc, char **argv)
{
    if (argc < 2) {
        help_command.run((Operands){0});
        return EXIT_TROUBLE;
    }
    if (strcmp(argv[1], "--version") == 0) {
        puts("wavects " WAVECTS_VERSION);
        return EXIT_CLEAN;
    }

    Error error;
    bool asks_for_help = strcmp(argv[1], "--help") == 0 || strcmp(argv[1], "-h") == 0;
    const Command *command = asks_for_help ? &help_command : find_command(argv[1], &error);
    if (!command)
        return complain("%s", error.text);

    Operands operands;
    if (!command_parse(command, argc - 1, argv + 1, &operands, &asks_for_help, &error))
        return complain("%s (see 'wavects %s --help')", error.text, command->name);
    if (!asks_for_help)
        return command->run(operands);
    command_print_help(command);
    return EXIT_CLEAN;
}

int main(int argc, char **argv)
{
    ExitStatus status = run_command_line(argc, argv);
    if (fflush(stdout) != 0)
        status = complain("can't write to standard output: %s", strerror(errno));
    return (int)status;
}
