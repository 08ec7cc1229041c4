#include "base/text.h"
#include "cli/commands.h"
#include "shader/versions.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

static bool has_option(int argc, char **argv, const char *prefix)
{
    for (int i = 1; i < argc && strcmp(argv[i], "--") != 0; i++)
        if (starts_with(argv[i], prefix))
            return true;
    return false;
}

/* exec's arguments are another program's, which may well be the Khronos suite. */
static bool is_called_as_deqp(int argc, char **argv)
{
    return strcmp(argv[1], exec_command.name) != 0 && has_option(argc, argv, DEQP_OPTION_PREFIX);
}

/* Known even if the command line is bad, which git must not take for a bad commit. */
static bool is_called_to_bisect(int argc, char **argv)
{
    return argc > 1 && strcmp(argv[1], run_command.name) == 0 && has_option(argc, argv, "--bisect");
}

static ExitStatus run_command_line(int argc, char **argv)
{
    if (argc < 2) {
        help_command.run((Positionals){0});
        return EXIT_TROUBLE;
    }
    if (is_called_as_deqp(argc, argv)) {
        int words =
            strcmp(argv[1], deqp_command.name) == 0 || strcmp(argv[1], run_command.name) == 0;
        return command_invoke(&deqp_command, all_commands, argc - words, argv + words);
    }
    if (strcmp(argv[1], "--version") == 0) {
        printf("wavects " WAVECTS_VERSION "\nglslang %s\nSPIRV-Tools %s\n",
               shader_glslang_version(), shader_spirv_tools_version());
        return EXIT_CLEAN;
    }
    Error error;
    bool asks_for_help = strcmp(argv[1], "--help") == 0 || strcmp(argv[1], "-h") == 0;
    const Command *command = asks_for_help ? &help_command : find_command(argv[1], &error);
    return command ? command_invoke(command, all_commands, argc - 1, argv + 1)
                   : complain("%s", error.text);
}

/* Otherwise the next file to be opened, such as results.jsonl, would get what is printed. */
static void occupy_closed_streams(void)
{
    for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; stream++)
        if (fcntl(stream, F_GETFD) < 0)
            (void)open("/dev/null", O_RDONLY);
}

int main(int argc, char **argv)
{
    occupy_closed_streams();
    bool bisecting = is_called_to_bisect(argc, argv);
    ExitStatus status = run_command_line(argc, argv);
    if (fflush(stdout) != 0)
        status = complain("can't write to standard output: %s", strerror(errno));
    else if (ferror(stdout))
        status = complain("can't write to standard output");
    return (int)(bisecting && status == EXIT_TROUBLE ? EXIT_CANT_TELL : status);
}
