#include "runner/pool/child.h"

#include "base/os/clock.h"

#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

/* A process stuck in a kernel driver ignores even SIGKILL, and is given up on after this long. */
enum { KILL_PATIENCE_SECONDS = 5 };

static void detach_from(pid_t parent)
{
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    if (getppid() != parent)
        _exit(2);
    setpgid(0, 0);
    signal(SIGINT, SIG_DFL);
    signal(SIGTERM, SIG_DFL);
    signal(SIGCHLD, SIG_DFL); /* if it were ignored, its own children would leave no status */
    /* Outside the terminal's foreground group, a write could otherwise stop the process. */
    signal(SIGTTOU, SIG_IGN);
}

bool child_start(Child *child, void (*body)(void *context, int channel), void *context,
                 Error *error)
{
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0)
        return error_set(error, "can't start a process: %s", strerror(errno));
    fflush(NULL);
    pid_t parent = getpid(), pid = fork();
    if (pid == 0) {
        close(ends[0]);
        detach_from(parent);
        body(context, ends[1]);
        fflush(stdout);
        _exit(0);
    }
    int cause = errno;
    close(ends[1]);
    if (pid < 0) {
        close(ends[0]);
        return error_set(error, "can't start a process: %s", strerror(cause));
    }
    setpgid(pid, pid); /* on both sides, so that it holds whichever runs first */
    *child = (Child){pid, ends[0]};
    return true;
}

void child_dismiss(const Child *child)
{
    /* Closing would not do, since younger children hold copies of this end. */
    shutdown(child->channel, SHUT_RDWR);
}

/* Leaves the child unreaped, so that its id can't yet pass to another process. */
static bool await_end(pid_t pid, double seconds, siginfo_t *end)
{
    double deadline = clock_seconds() + seconds;
    for (;;) {
        end->si_pid = 0;
        if (waitid(P_PID, (id_t)pid, end, WEXITED | WNOHANG | WNOWAIT) != 0)
            return false;
        if (end->si_pid || clock_seconds() >= deadline)
            return end->si_pid != 0;
        usleep(500);
    }
}

const char *child_stop(Child *child, double grace, Arena *arena)
{
    siginfo_t end, killed;
    child_dismiss(child);
    bool ended = await_end(child->pid, grace, &end);
    kill(-child->pid, SIGKILL);
    await_end(child->pid, KILL_PATIENCE_SECONDS, &killed);
    waitpid(child->pid, NULL, WNOHANG);
    close(child->channel);
    *child = (Child){0};

    if (!ended)
        return "stopped answering";
    if (end.si_code == CLD_EXITED)
        return arena_printf(arena, "exited with status %d", end.si_status);
    return arena_printf(arena, "was killed by signal %d (%s)", end.si_status,
                        strsignal(end.si_status));
}
