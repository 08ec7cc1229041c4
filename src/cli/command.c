#include "cli/command.h"

#include "base/escape.h"
#include "base/text.h"

#include <getopt.h>
#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum {
    FIRST_OPTION_CODE = 256, /* above every code that getopt_long gives a meaning */
    HELP_WIDTH = 100,
    HELP_INDENT = 26,
};

/* Like the options' variables, their lists last as long as the process. */
static Arena lists;

static size_t count_options(const Command *command)
{
    size_t count = 0;
    while (command->options && command->options[count].name)
        count++;
    return count;
}

static void add_choices(Text *text, const Option *option)
{
    for (size_t i = 0; i < option->choice_count; i++)
        text_printf(text, "%s%s", i ? "|" : "", option->choices[i]);
}

static bool set_choice(const Option *option, const char *value, Error *error)
{
    for (unsigned i = 0; i < option->choice_count; i++) {
        if (strcasecmp(value, option->choices[i]) == 0) {
            *option->choice = i;
            return true;
        }
    }
    Text choices = {0};
    add_choices(&choices, option);
    error_set(error, "--%s takes %s, not '%s'", option->name, text_string(&choices), value);
    text_free(&choices);
    return false;
}

static bool set_number(const Option *option, const char *value, Error *error)
{
    uint64_t max = option->max ? option->max : UINT64_MAX;
    uint64_t number;
    if (!parse_u64(value, &number) || number < option->min || number > max)
        return error_set(error,
                         "--%s takes a whole number from %" PRIu64 " to %" PRIu64 ", not '%s'",
                         option->name, option->min, max, value);
    *option->number = number;
    return true;
}

static bool set_option(const Option *option, const char *value, Error *error)
{
    if (option->given)
        *option->given = true;
    if (option->flag) {
        *option->flag = true;
        return true;
    }
    if (!*value)
        return error_set(error, "--%s needs a value", option->name);
    if (option->list) {
        *ARENA_PUSH(&lists, option->list->items, option->list->count) = value;
        return true;
    }
    if (option->once && *option->text && strcmp(*option->text, value) != 0)
        return error_set(error, "--%s can be given only once", option->name);
    if (option->text) {
        *option->text = value;
        return true;
    }
    return option->number ? set_number(option, value, error) : set_choice(option, value, error);
}

static bool refuse_unknown(const Command *command, const char *argument, Error *error)
{
    char name[64];
    snprintf(name, sizeof name, "%.*s", (int)strcspn(argument, "="), argument);
    for (size_t i = 0; i < count_options(command); i++) {
        const char *known = command->options[i].name;
        if (edit_distance(name + strspn(name, "-"), known) <= 2)
            return error_set(error, "unknown option '%s'; did you mean --%s?", name, known);
    }
    return error_set(error, "unknown option '%s'", name);
}

/* fuzz's --time must not pass for run's --timeout. */
static bool check_abbreviation(const Option *option, const Command *const *siblings, char **argv,
                               Error *error)
{
    const char *typed = argv[optind - (optarg == argv[optind - 1] ? 2 : 1)] + strlen("--");
    size_t length = strcspn(typed, "=");
    for (; siblings && *siblings && length < strlen(option->name); siblings++)
        for (size_t i = 0; i < count_options(*siblings); i++) {
            const char *other = (*siblings)->options[i].name;
            if (strlen(other) == length && starts_with(typed, other))
                return error_set(error, "unknown option '--%s', which is %s's; did you mean --%s?",
                                 other, (*siblings)->name, option->name);
        }
    return true;
}

/* Acts on one result of getopt_long. */
static bool take_option(const Command *command, const Command *const *siblings, int code,
                        char **argv, Error *error)
{
    if (code >= FIRST_OPTION_CODE) {
        const Option *option = &command->options[code - FIRST_OPTION_CODE];
        return check_abbreviation(option, siblings, argv, error) &&
               set_option(option, optarg, error);
    }
    if (optopt >= FIRST_OPTION_CODE)
        return error_set(error, "--%s %s value", command->options[optopt - FIRST_OPTION_CODE].name,
                         code == ':' ? "needs a" : "takes no");
    if (optopt)
        return error_set(error, "unknown option '-%c'", optopt);
    const char *argument = argv[optind - 1];
    return (command->ignored_prefix && starts_with(argument, command->ignored_prefix)) ||
           refuse_unknown(command, argument, error);
}

static struct option *getopt_table(const Command *command)
{
    size_t count = count_options(command);
    struct option *table = xcalloc(count + 2, sizeof *table);
    for (size_t i = 0; i < count; i++) {
        const Option *option = &command->options[i];
        table[i] = (struct option){option->name, option->flag ? no_argument : required_argument,
                                   NULL, FIRST_OPTION_CODE + (int)i};
    }
    table[count] = (struct option){"help", no_argument, NULL, 'h'};
    return table;
}

bool command_parse(const Command *command, const Command *const *siblings, int argc, char **argv,
                   Positionals *positionals, bool *help, Error *error)
{
    struct option *table = getopt_table(command);
    bool ok = true;
    int code;
    *help = false;
    optind = 0;
    while (ok && !*help && (code = getopt_long(argc, argv, ":h", table, NULL)) != -1) {
        *help = code == 'h';
        ok = *help || take_option(command, siblings, code, argv, error);
    }
    free(table);
    if (!ok || *help)
        return ok;

    *positionals = (Positionals){(const char *const *)argv + optind, (size_t)(argc - optind)};
    if (positionals->count > command->max_operands)
        return error_set(error, "unexpected argument '%s'",
                         positionals->items[command->max_operands]);
    if (positionals->count < command->min_operands)
        return error_set(error, "too few arguments: wavects %s %s", command->name, command->usage);
    return true;
}

/* Starts at column `indent`, and ends the last line. */
static void print_wrapped(const char *text, int indent)
{
    int column = indent;
    while (*text) {
        int length = (int)strcspn(text, " \n");
        if (column > indent && column + 1 + length > HELP_WIDTH)
            column = printf("\n%*s", indent, "") - 1;
        column += printf("%s%.*s", column > indent ? " " : "", length, text);
        text += length;
        if (*text == '\n')
            column = printf("\n%*s", indent, "") - 1;
        text += *text != '\0';
    }
    putchar('\n');
}

static void print_option(const Option *option)
{
    Text label = {0};
    text_printf(&label, "  --%s %s", option->name, option->value ? option->value : "");
    add_choices(&label, option);
    if (label.length >= HELP_INDENT)
        printf("%s\n%*s", text_string(&label), HELP_INDENT, "");
    else
        printf("%-*s", HELP_INDENT, text_string(&label));
    print_wrapped(option->help, HELP_INDENT);
    text_free(&label);
}

void command_print_help(const Command *command)
{
    printf("Usage: wavects %s%s%s\n\n%s.\n", command->name, *command->usage ? " " : "",
           command->usage, command->summary);
    if (command->details) {
        putchar('\n');
        print_wrapped(command->details, 0);
    }
    if (command->options)
        puts("\nOptions:");
    for (size_t i = 0; i < count_options(command); i++)
        print_option(&command->options[i]);
    if (command->examples)
        puts("\nExamples:");
    for (const Example *example = command->examples; example && example->purpose; example++)
        printf("  # %s\n  wavects %s%s%s\n", example->purpose, command->name,
               *example->arguments ? " " : "", example->arguments);
}

ExitStatus command_invoke(const Command *command, const Command *const *siblings, int argc,
                          char **argv)
{
    Error error;
    Positionals positionals;
    bool asks_for_help;
    if (!command_parse(command, siblings, argc, argv, &positionals, &asks_for_help, &error))
        return complain("%s (see '%s%s --help')", error.text, siblings ? "wavects " : "",
                        command->name);
    if (!asks_for_help)
        return command->run(positionals);
    command_print_help(command);
    return EXIT_CLEAN;
}

ExitStatus complain(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *message = xvasprintf(format, arguments);
    va_end(arguments);
    /* It may quote a file or a driver. */
    Text shown = {0};
    add_printable_lines(&shown, message, "");
    fflush(stdout);
    fprintf(stderr, "wavects: %s\n", text_string(&shown));
    text_free(&shown);
    free(message);
    return EXIT_TROUBLE;
}
