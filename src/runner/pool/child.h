/* A forked process that can't outlive its parent, and that Ctrl-C reaches only through it. */
#pragma once

#include "base/error.h"
#include "base/memory.h"

#include <sys/types.h>

typedef struct {
    pid_t pid; /* 0 when there is none */
    int channel;
} Child;

/* The child runs `body` with its end of the channel, and exits. */
bool child_start(Child *child, void (*body)(void *context, int channel), void *context,
                 Error *error);
/* Tells the child that there is no more work, without waiting. */
void child_dismiss(const Child *child);
/* Gives the child `grace` seconds to exit, then kills it and all that it started. Returns how it
 * ended, as in "was killed by signal 11 (Segmentation fault)". */
const char *child_stop(Child *child, double grace, Arena *arena);
