/* Every subcommand, in the order of --help. ROW(x) is `x_command`, in commands/x.c. */
#pragma once

#include "cli/command.h"

// clang-format off
#define COMMAND_TABLE(ROW) \
    ROW(run) \
    ROW(list) \
    ROW(show) \
    ROW(fuzz) \
    ROW(repro) \
    ROW(exec) \
    ROW(devices) \
    ROW(report) \
    ROW(diff) \
    ROW(bugs) \
    ROW(deqp) \
    ROW(bench) \
    ROW(help)
// clang-format on

#define DECLARE_COMMAND(name) extern const Command name##_command;
COMMAND_TABLE(DECLARE_COMMAND)
#undef DECLARE_COMMAND

/* Ends with NULL. */
extern const Command *const all_commands[];

/* An argument that starts like this selects the deqp command, whatever comes first. */
#define DEQP_OPTION_PREFIX "--deqp-"

/* NULL, with the nearest name in the message, if there is no such command. */
const Command *find_command(const char *name, Error *error);
