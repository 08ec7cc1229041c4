#include "base/os/process.h"

#include "base/os/clock.h"
#include "base/text.h"

#include <errno.h>
#include <fcntl.h>
#include <math.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

/* A process stuck in a kernel driver ignores even SIGKILL, and is given up on after this long. */
enum { KILL_PATIENCE_SECONDS = 5 };

const char *process_end_text(Arena *arena, ProcessEnd end)
{
    if (end.how == PROCESS_EXITED)
        return arena_printf(arena, "exited with status %d", end.code);
    if (end.how == PROCESS_KILLED)
        return arena_printf(arena, "was killed by signal %d (%s)", end.code, strsignal(end.code));
    if (end.how == PROCESS_NOT_STARTED)
        return arena_printf(arena, "could not be started: %s", strerror(end.code));
    return "stopped answering";
}

/* Leaves the process unreaped, so that its id can't yet pass to another. */
static bool await_end(pid_t pid, double seconds, siginfo_t *end)
{
    double deadline = clock_seconds() + seconds;
    int options = WEXITED | WNOWAIT | (isinf(seconds) ? 0 : WNOHANG);
    for (;;) {
        end->si_pid = 0;
        if (waitid(P_PID, (id_t)pid, end, options) != 0 && errno != EINTR)
            return false;
        if (end->si_pid || clock_seconds() >= deadline)
            return end->si_pid != 0;
        usleep(500);
    }
}

static double seconds_in(struct timeval time)
{
    return (double)time.tv_sec + (double)time.tv_usec * 1e-6;
}

/* `doomed` is the process or its group, as kill takes them. */
static ProcessEnd finish(pid_t pid, double grace, pid_t doomed)
{
    siginfo_t end, killed;
    struct rusage usage = {0};
    bool ended = await_end(pid, grace, &end);
    kill(doomed, SIGKILL);
    await_end(pid, KILL_PATIENCE_SECONDS, &killed);
    wait4(pid, NULL, WNOHANG, &usage);
    double cpu_seconds = seconds_in(usage.ru_utime) + seconds_in(usage.ru_stime);
    if (!ended)
        return (ProcessEnd){PROCESS_OVERDUE, 0, cpu_seconds};
    return (ProcessEnd){end.si_code == CLD_EXITED ? PROCESS_EXITED : PROCESS_KILLED, end.si_status,
                        cpu_seconds};
}

static char **environment_with(Arena *arena, const char *const *extras)
{
    char **all = NULL;
    size_t count = 0;
    for (char **own = environ; *own; own++) {
        bool replaced = false;
        for (const char *const *extra = extras; extra && *extra; extra++)
            replaced |= strncmp(*own, *extra, strcspn(*extra, "=") + 1) == 0;
        if (!replaced)
            *ARENA_PUSH(arena, all, count) = *own;
    }
    for (const char *const *extra = extras; extra && *extra; extra++)
        *ARENA_PUSH(arena, all, count) = arena_strdup(arena, *extra);
    (void)ARENA_PUSH(arena, all, count);
    return all;
}

/* Returns 0 or an errno. */
static int spawn(const ProcessSpec *spec, const sigset_t *mask, pid_t *pid)
{
    enum { WRITE = O_WRONLY | O_CREAT | O_TRUNC };
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    if (spec->input)
        posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, spec->input, O_RDONLY, 0);
    if (spec->output)
        posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, spec->output, WRITE, 0600);
    if (spec->errors && same_text(spec->errors, spec->output))
        posix_spawn_file_actions_adddup2(&actions, STDOUT_FILENO, STDERR_FILENO);
    else if (spec->errors)
        posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, spec->errors, WRITE, 0600);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setsigmask(&attributes, mask);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK);

    Arena arena = {0};
    int cause = posix_spawnp(pid, spec->argv[0], &actions, &attributes, (char *const *)spec->argv,
                             environment_with(&arena, spec->environment));
    arena_free(&arena);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    return cause;
}

/* Until the process ends, hands it those of the blocked `signals` that it hasn't had: the
 * terminal's Ctrl-C goes to the whole group. Returns the seconds that are left. */
static double relay_signals(pid_t pid, const sigset_t *signals, double seconds)
{
    const struct timespec tick = {.tv_nsec = 100000000};
    double deadline = clock_seconds() + seconds;
    siginfo_t info;
    while (!await_end(pid, 0, &info) && clock_seconds() < deadline) {
        int number = sigtimedwait(signals, &info, &tick);
        if (number > 0 && number != SIGCHLD && (info.si_code != SI_KERNEL || number == SIGHUP))
            kill(pid, number);
    }
    return deadline - clock_seconds();
}

ProcessEnd process_run(const ProcessSpec *spec)
{
    static const int relayed[] = {SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGCHLD};
    sigset_t signals, before;
    sigemptyset(&signals);
    for (size_t i = 0; spec->takes_signals && i < COUNT_OF(relayed); i++)
        sigaddset(&signals, relayed[i]);
    signal(SIGCHLD, SIG_DFL); /* if it were ignored, the process would leave no status */
    fflush(NULL);
    pthread_sigmask(SIG_BLOCK, &signals, &before);

    pid_t pid;
    ProcessEnd end = {PROCESS_NOT_STARTED, spawn(spec, &before, &pid)};
    if (!end.code) {
        double seconds = spec->seconds > 0 ? spec->seconds : (double)INFINITY;
        end =
            finish(pid, spec->takes_signals ? relay_signals(pid, &signals, seconds) : seconds, pid);
    }
    /* A Ctrl-C that ended the process has been answered. */
    while (sigtimedwait(&signals, NULL, &(struct timespec){0}) > 0)
        continue;
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    return end;
}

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

ProcessEnd child_stop(Child *child, double grace)
{
    child_dismiss(child);
    ProcessEnd end = finish(child->pid, grace, -child->pid);
    close(child->channel);
    *child = (Child){0};
    return end;
}
