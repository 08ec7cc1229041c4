/* A subcommand is one file that fills in a Command. Its table of options drives both the parser
 * and --help, and points at the file's own variables, whose first values are the defaults. */
#pragma once

#include "base/error.h"
#include "base/words.h"

typedef enum {
    EXIT_CLEAN = 0,       /* nothing unexpected */
    EXIT_WENT_WRONG = 1,  /* a case went wrong */
    EXIT_TROUBLE = 2,     /* bad usage, bad input, no device, or nothing ran */
    EXIT_CANT_TELL = 125, /* with --bisect: git skips the commit */
} ExitStatus;

/* Exactly one of `flag`, `text`, `list`, `number` and `choice` is set. */
typedef struct {
    const char *name;  /* without the dashes */
    const char *value; /* what --help calls the value; flags and choices need none */
    const char *help;
    bool *flag;
    const char **text;
    bool once;   /* a second text is refused; otherwise the last one counts */
    Words *list; /* gets a value each time that the option is given */
    uint64_t *number;
    uint64_t min, max; /* of a number; a `max` of 0 is no limit */
    unsigned *choice;  /* an index into `choices` */
    const char *const *choices;
    size_t choice_count;
    bool *given; /* optional, for a value whose default can also be typed */
} Option;

typedef struct {
    const char *arguments; /* what follows "wavects COMMAND" */
    const char *purpose;
} Example;

/* The arguments that are not options. */
typedef struct {
    const char *const *items;
    size_t count;
} Positionals;

#define ANY_NUMBER SIZE_MAX

typedef struct {
    const char *name;
    const char *usage;   /* what follows the name, as in "DIR... --out FILE" */
    const char *summary; /* one line, for the list of commands */
    const char *details; /* optional paragraphs for its own --help, which wraps them */
    size_t min_operands, max_operands;
    const Option *options;      /* ends with a row of zeros; may be NULL */
    const Example *examples;    /* likewise */
    const char *ignored_prefix; /* optional: unknown options that start with it are no error */
    ExitStatus (*run)(Positionals positionals);
} Command;

/* Sets the options' variables, and gathers the operands at the end of argv, where argv[0] is the
 * command's name. With --help, the rest is not checked. An option may be abbreviated, but not to
 * the name of an option that one of `siblings` has. That list ends with NULL, and may be NULL. */
bool command_parse(const Command *command, const Command *const *siblings, int argc, char **argv,
                   Positionals *positionals, bool *help, Error *error);
void command_print_help(const Command *command);
/* Parses the arguments, and then runs the command or prints its help. */
ExitStatus command_invoke(const Command *command, const Command *const *siblings, int argc,
                          char **argv);

/* Prints "wavects: MESSAGE" on standard error, made printable, and returns EXIT_TROUBLE. */
ExitStatus complain(const char *format, ...) PRINTF_LIKE(1, 2);
