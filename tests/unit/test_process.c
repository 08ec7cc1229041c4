#include "unit.h"

#include "base/file.h"
#include "base/os/process.h"
#include "base/os/scratch.h"

#include <errno.h>
#include <math.h>
#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

static ProcessEnd run_script(const char *script, ProcessSpec spec)
{
    spec.argv = (const char *[]){"sh", "-c", script, NULL};
    return process_run(&spec);
}

static void assert_end(ProcessEnd end, unsigned how, int code)
{
    assert_int_equal(end.how, how);
    assert_int_equal(end.code, code);
}

TEST(each_way_to_end_is_told_apart)
{
    assert_end(run_script("exit 7", (ProcessSpec){0}), PROCESS_EXITED, 7);
    assert_end(run_script("kill -KILL $$", (ProcessSpec){0}), PROCESS_KILLED, SIGKILL);
    assert_end(run_script("exec sleep 600", (ProcessSpec){.seconds = 0.01}), PROCESS_OVERDUE, 0);
    assert_end(process_run(&(ProcessSpec){(const char *[]){"/no/such/program", NULL}}),
               PROCESS_NOT_STARTED, ENOENT);
}

TEST(variables_and_streams_are_the_programs_alone)
{
    Arena arena = {0};
    Error error;
    const char *folder = scratch_make(&arena, &error);
    assert_non_null(folder);
    const char *log = arena_printf(&arena, "%s/log", folder);
    setenv("COLOUR", "red", true);
    setenv("COLOURS", "2", true);
    ProcessSpec spec = {
        .environment = (const char *[]){"COLOUR=blue", "SHAPE=round", NULL},
        .input = "/dev/null",
        .output = log,
        .errors = log,
    };
    assert_end(run_script("cat; echo $COLOUR $COLOURS; echo $SHAPE >&2", spec), PROCESS_EXITED, 0);
    assert_string_equal(file_read_text(&arena, log, 99, &error), "blue 2\nround\n");
    assert_string_equal(getenv("COLOUR"), "red");
    scratch_remove(folder);
    assert_int_equal(access(folder, F_OK), -1);
    arena_free(&arena);
}

TEST(a_program_that_takes_our_signals_gets_them)
{
    ProcessSpec spec = {.takes_signals = true, .seconds = 200};
    assert_end(run_script("kill -TERM $PPID; exec sleep 600", spec), PROCESS_KILLED, SIGTERM);
}

static void exit_with(void *context, int channel)
{
    (void)channel;
    _exit(*(int *)context);
}

TEST(a_child_can_be_awaited_without_limit)
{
    Child child;
    Error error;
    assert_true(child_start(&child, exit_with, &(int){5}, &error));
    assert_end(child_stop(&child, INFINITY), PROCESS_EXITED, 5);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_way_to_end_is_told_apart),
        cmocka_unit_test(variables_and_streams_are_the_programs_alone),
        cmocka_unit_test(a_program_that_takes_our_signals_gets_them),
        cmocka_unit_test(a_child_can_be_awaited_without_limit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
