/* Starting processes: another program, or a forked copy of this one. */
#pragma once

#include "base/error.h"
#include "base/memory.h"

#include <sys/types.h>

typedef struct {
    enum { PROCESS_EXITED, PROCESS_KILLED, PROCESS_OVERDUE, PROCESS_NOT_STARTED } how;
    int code;           /* the exit status, the signal, nothing, or errno */
    double cpu_seconds; /* with that of the processes that it waited for */
} ProcessEnd;

/* As in "was killed by signal 11 (Segmentation fault)". */
const char *process_end_text(Arena *arena, ProcessEnd end);

/* Only `argv` is required. Both lists end with NULL. */
typedef struct {
    const char *const *argv;        /* a first word without a slash is looked up in PATH */
    const char *const *environment; /* "NAME=VALUE", each added or in place of our own */
    /* Files in place of our own standard streams. The last two may be the same. */
    const char *input, *output, *errors;
    double seconds; /* after which it is killed; 0 for no limit */
    /* It acts in our place: Ctrl-C, and a signal that asks us to end, are its own to answer. */
    bool takes_signals;
} ProcessSpec;

/* Runs a program to its end, without a shell. It stays in our process group, so whoever ends the
 * group ends it too. */
ProcessEnd process_run(const ProcessSpec *spec);

/* A forked process that can't outlive its parent, and that Ctrl-C reaches only through it. */
typedef struct {
    pid_t pid; /* 0 when there is none */
    int channel;
} Child;

/* The child runs `body` with its end of the channel, and exits. */
bool child_start(Child *child, void (*body)(void *context, int channel), void *context,
                 Error *error);
/* Tells the child that there is no more work, without waiting. */
void child_dismiss(const Child *child);
/* Gives the child `grace` seconds to exit, which may be INFINITY, then kills it and all that it
 * started. */
ProcessEnd child_stop(Child *child, double grace);
