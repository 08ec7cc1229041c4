#include "runner/pool/worker_handle.h"

#include "base/file.h"
#include "base/os/clock.h"

#include <errno.h>
#include <fcntl.h>
#include <malloc.h>
#include <poll.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <unistd.h>

enum {
    TICK_MILLISECONDS = 100,
    KEPT_OUTPUT_BYTES = 8192, /* from each end of a long output */
    KEPT_HEAP_BYTES = 64 << 20,
    PIPE_BYTES = 65536,
    DYING_SECONDS = 5, /* from the channel's closing to the process's end */
};

typedef struct {
    const EngineOptions *options;
    WorkerBody body;
    Heartbeat *heartbeat;
    int output;
} Launch;

static void become_worker(void *context, int channel)
{
    const Launch *launch = context;
    dup2(launch->output, STDOUT_FILENO);
    dup2(launch->output, STDERR_FILENO);
    setvbuf(stdout, NULL, _IONBF, 0);
    /* Hundreds of crashes must not fill the disk; --no-fork gives a core file. */
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    /* When a driver eats all memory, the kernel should pick this process. */
    Error ignored;
    file_write("/proc/self/oom_score_adj", "1000", 4, &ignored);
    /* Each batch allocates and frees some megabytes; handing them back costs page faults. */
    mallopt(M_MMAP_THRESHOLD, KEPT_HEAP_BYTES / 2);
    mallopt(M_TRIM_THRESHOLD, KEPT_HEAP_BYTES);
    launch->body(launch->options, launch->heartbeat, channel);
}

static void release(WorkerHandle *worker)
{
    close(worker->output_pipe);
    munmap(worker->heartbeat, sizeof *worker->heartbeat);
    text_free(&worker->output);
}

bool worker_start(WorkerHandle *worker, const EngineOptions *options, WorkerBody body, Error *error)
{
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0)
        return error_set(error, "can't start a worker: %s", strerror(errno));
    fcntl(ends[0], F_SETFL, O_NONBLOCK);
    *worker = (WorkerHandle){
        .heartbeat = mmap(NULL, sizeof(Heartbeat), PROT_READ | PROT_WRITE,
                          MAP_SHARED | MAP_ANONYMOUS, -1, 0),
        .output_pipe = ends[0],
        .live_output = options->live_output,
    };
    Launch launch = {options, body, worker->heartbeat, ends[1]};
    bool started = worker->heartbeat == MAP_FAILED
                       ? error_set(error, "can't start a worker: %s", strerror(errno))
                       : child_start(&worker->child, become_worker, &launch, error);
    close(ends[1]);
    if (!started) {
        release(worker);
        return false;
    }
    /* A worker can also stall halfway through a message. */
    struct timeval limit = {.tv_sec = options->timeout};
    setsockopt(worker->child.channel, SOL_SOCKET, SO_RCVTIMEO, &limit, sizeof limit);
    return true;
}

/* A driver may give its reason halfway through the listing of a shader, so that much stays. */
static void drop_middle(Text *output)
{
    enum { ROOM_FOR_REASON = 2048 };
    if (output->length <= 2 * KEPT_OUTPUT_BYTES + ROOM_FOR_REASON)
        return;
    Arena arena = {0};
    const char *head = arena_printf(&arena, "%.*s", KEPT_OUTPUT_BYTES, output->bytes);
    const char *tail = arena_strdup(&arena, output->bytes + output->length - KEPT_OUTPUT_BYTES);
    const char *reason = telling_lines(&arena, output->bytes);
    text_free(output);
    text_printf(output, "%s\n[...]\n", head);
    if (reason && !strstr(head, reason) && !strstr(tail, reason))
        text_printf(output, "%s\n[...]\n", reason);
    text_add(output, tail);
    arena_free(&arena);
}

/* Takes what is in the pipe now. Returns false once nobody can write to it. */
static bool collect_output(WorkerHandle *worker)
{
    char chunk[PIPE_BYTES];
    ssize_t got = read(worker->output_pipe, chunk, sizeof chunk);
    if (got <= 0)
        return got < 0;
    if (worker->live_output)
        fwrite(chunk, 1, (size_t)got, stderr);
    for (ssize_t i = 0; i < got; i++)
        if (!chunk[i])
            chunk[i] = '?';
    text_add_bytes(&worker->output, chunk, (size_t)got);
    drop_middle(&worker->output);
    return true;
}

/* Returns false if the worker stayed in one stage for too long. */
static bool await_channel(WorkerHandle *worker, unsigned timeout)
{
    struct pollfd watched[] = {{worker->child.channel, POLLIN, 0},
                               {worker->output_pipe, POLLIN, 0}};
    unsigned beats = worker->heartbeat->beats;
    double silence = 0, before = clock_seconds();
    while (silence < timeout) {
        poll(watched, COUNT_OF(watched), TICK_MILLISECONDS);
        if (watched[0].revents)
            return true;
        if (watched[1].revents && !collect_output(worker))
            watched[1].fd = -1;
        /* A long gap means that the whole container was paused, which is not the driver's doing. */
        double now = clock_seconds();
        unsigned latest = worker->heartbeat->beats;
        silence = latest == beats ? silence + MIN(now - before, 2e-3 * TICK_MILLISECONDS) : 0;
        beats = latest;
        before = now;
    }
    return false;
}

Reply worker_await(WorkerHandle *worker, Arena *arena, unsigned timeout)
{
    Reply reply = {.outcome = WORKER_ANSWERED};
    if (!await_channel(worker, timeout)) {
        child_stop(&worker->child, 0);
        reply.outcome = WORKER_HUNG;
        reply.ending = arena_printf(arena, "made no progress for %u s", timeout);
    } else if (!channel_receive(worker->child.channel, arena, &reply.message)) {
        reply.outcome = WORKER_DIED;
        reply.end = child_stop(&worker->child, DYING_SECONDS);
        reply.ending = process_end_text(arena, reply.end);
    }
    unsigned stage = worker->heartbeat->stage;
    reply.stage = stage < STAGE_COUNT ? (Stage)stage : STAGE_OWN;
    collect_output(worker);
    if (worker->output.length)
        reply.output = text_finish(&worker->output, arena);
    if (!worker_running(worker))
        release(worker);
    return reply;
}

void worker_stop(WorkerHandle *worker, double grace)
{
    if (!worker_running(worker))
        return;
    child_stop(&worker->child, grace);
    collect_output(worker);
    release(worker);
}

bool reply_arrived(const Reply *reply, const char *doing, Error *error)
{
    return reply->outcome == WORKER_ANSWERED ||
           error_set(error, "the driver %s while %s%s%s", reply->ending, doing,
                     reply->output ? ". It printed:\n" : "", reply->output ? reply->output : "");
}
