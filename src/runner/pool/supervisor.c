#include "runner/pool/supervisor.h"

#include "base/os/clock.h"
#include "runner/pool/bundle.h"
#include "runner/pool/worker_handle.h"
#include "shader/compile/frontend.h"

#include <signal.h>
#include <string.h>
#include <unistd.h>

enum {
    MIN_OPEN_SECONDS = 10,    /* a tight --timeout is meant for shaders, not for loading a driver */
    MAX_REVIVAL_SECONDS = 15, /* long enough for a GPU reset */
    FIRST_PAUSE_MICROSECONDS = 250000,
    CLOSE_SECONDS = 2,
    /* Once a batch and then two of its cases have hung, with nothing finishing in between, each
     * further hang in that row is waited out for only a part of the timeout. */
    FULL_HANGS_IN_A_ROW = 3,
    SHORT_TIMEOUT_DIVISOR = 10,
};

typedef struct {
    const EngineOptions *options;
    const DeviceLock *lock;
    WorkerHandle worker;
    DeviceCaps caps;
    bool upset; /* the last attempt lost the device or hung it */
    bool alone; /* this job holds the device for the rest of its batch */
    unsigned hangs_in_a_row;
    unsigned upsets_at_open; /* any later one may have cost this worker its device */
} Supervisor;

static const struct {
    Blame blame;
    const char *who, *doing;
    const char *word; /* in a symptom */
} stages[] = {
    [STAGE_OWN] = {BLAME_NONE, "wavects", "preparing or judging the shader"},
    [STAGE_TRIALS] = {BLAME_NONE, "wavects", "generating trials"},
    [STAGE_ORACLE] = {BLAME_NONE, "wavects", "judging the results"},
    [STAGE_FRONTEND] = {BLAME_FRONTEND, "the front end", "compiling the shader to SPIR-V",
                        "front-end"},
    [STAGE_DRIVER_OPEN] = {BLAME_DRIVER, "the driver", "opening the device", "opening"},
    [STAGE_DRIVER_COMPILE] = {BLAME_DRIVER, "the driver", "creating the pipeline", "compiling"},
    [STAGE_DRIVER_DISPATCH] = {BLAME_DRIVER, "the driver", "running the shader", "running"},
};

static bool open_worker(Supervisor *supervisor, bool skip_probe, DeviceCaps *caps, Error *error)
{
    EngineOptions options = *supervisor->options;
    options.skip_probe = skip_probe;
    supervisor->upsets_at_open = *supervisor->lock->upsets;
    if (!worker_start(&supervisor->worker, &options, worker_serve, error))
        return false;
    Arena arena = {0};
    Reply reply = worker_await(&supervisor->worker, &arena, MAX(options.timeout, MIN_OPEN_SECONDS));
    bool ready = reply_arrived(&reply,
                               skip_probe ? "opening the device"
                                          : "opening the device and running a trivial shader",
                               error) &&
                 message_caps(&reply.message, caps, error);
    arena_free(&arena);
    return ready;
}

static bool reopen_worker(Supervisor *supervisor, Error *error)
{
    DeviceCaps caps;
    /* A driver that kills one worker will probably kill many. */
    frontend_warm_up();
    return open_worker(supervisor, !supervisor->upset, &caps, error) &&
           (same_device(&caps, &supervisor->caps) ||
            error_set(error, "it is gone, and %s has taken its place", caps.name));
}

static bool revive_worker(Supervisor *supervisor, Error *error)
{
    double deadline = clock_seconds() + MIN(supervisor->options->timeout, MAX_REVIVAL_SECONDS);
    for (unsigned pause = FIRST_PAUSE_MICROSECONDS; !reopen_worker(supervisor, error); pause *= 2) {
        worker_stop(&supervisor->worker, 0);
        if (clock_seconds() >= deadline)
            return error_set(error, "the device stays dead: %s", error->text);
        usleep(pause);
    }
    return true;
}

static Symptoms symptom_of_death(Arena *arena, const Reply *reply)
{
    const char *stage = stages[reply->stage].word;
    if (reply->outcome == WORKER_HUNG)
        return one_symptom(arena, arena_printf(arena, "hang %s", stage));
    const char *how = reply->end.how == PROCESS_KILLED ? "signal" : "exit";
    return one_symptom(arena, arena_printf(arena, "crash %s %s-%d", stage, how, reply->end.code));
}

/* A crash or a refusal gets the driver's own reason, if it printed one. */
static void quote_driver(Arena *arena, const char *output, Verdict *verdict)
{
    const char *symptom = verdict->symptoms.count ? verdict->symptoms.items[0] : "";
    if (!starts_with(symptom, "crash ") && !starts_with(symptom, "refusal "))
        return;
    const char *lines = telling_lines(arena, output);
    if (!lines || !verdict->message)
        return;
    symptoms_add_word(arena, &verdict->symptoms, last_words(arena, output));
    verdict->message = arena_printf(arena, "%s\n%s", verdict->message, lines);
}

/* By a person or by the kernel, which does so when memory runs out. */
static bool was_killed_from_outside(const Reply *reply)
{
    int number = reply->end.code;
    return reply->outcome == WORKER_DIED && reply->end.how == PROCESS_KILLED &&
           (number == SIGKILL || number == SIGTERM || number == SIGINT || number == SIGHUP);
}

static Verdict verdict_of_death(Arena *arena, const Reply *reply)
{
    if (was_killed_from_outside(reply))
        return (Verdict){
            .status = STATUS_ERROR,
            .resource_error = true,
            .message = arena_printf(arena, "the worker %s while %s, perhaps for want of memory",
                                    reply->ending, stages[reply->stage].doing),
        };
    bool hung = reply->outcome == WORKER_HUNG;
    Verdict verdict = {
        .status = STATUS_ERROR,
        .blame = stages[reply->stage].blame,
        .message = arena_printf(arena, "%s %s while %s", stages[reply->stage].who, reply->ending,
                                stages[reply->stage].doing),
    };
    if (verdict.blame != BLAME_NONE) {
        verdict.status = hung ? STATUS_TIMEOUT : STATUS_CRASH;
        verdict.symptoms = symptom_of_death(arena, reply);
        verdict.rule = arena_printf(arena, "%s must %s while %s", stages[reply->stage].who,
                                    hung ? "not hang" : "not crash", stages[reply->stage].doing);
    }
    return verdict;
}

static void give_to_each(const Supervisor *supervisor, Attempt *attempt, Verdict verdict)
{
    for (size_t i = 0; i < attempt->cases.count; i++) {
        attempt->verdicts[i] = verdict;
        attempt->verdicts[i].via = case_via(attempt->cases.items[i], &supervisor->caps);
    }
}

/* Returns whether the worker can be trusted with more. After the driver has refused something or
 * run out of memory it can't: the next case might pay for what this one leaked. An emulated
 * target refuses illegal machine code, and holds no device that could be the worse for it. */
static bool take_answer(Supervisor *supervisor, Arena *arena, const Message *answer,
                        Attempt *attempt)
{
    Error error;
    const CaseResult *results = message_results(answer, arena, attempt->cases.count, &error);
    if (!results) {
        Verdict garbled = {.status = STATUS_ERROR, .message = arena_strdup(arena, error.text)};
        give_to_each(supervisor, attempt, garbled);
        return false;
    }
    bool refused = false;
    for (size_t i = 0; i < attempt->cases.count; i++) {
        const Verdict *verdict = &results[i].verdict;
        attempt->verdicts[i] = *verdict;
        refused |= status_went_wrong(verdict->status) && verdict->blame == BLAME_DRIVER &&
                   verdict->lanes == 0;
    }
    supervisor->upset = !answer->detail;
    return !supervisor->upset && !lacked_resources(attempt) &&
           (!refused || supervisor->caps.emulated);
}

static bool attempt_on_worker(Supervisor *supervisor, Arena *arena, Attempt *attempt, Error *error)
{
    WorkerHandle *worker = &supervisor->worker;
    if (!worker_running(worker) && !revive_worker(supervisor, error))
        return false;
    unsigned timeout = supervisor->options->timeout;
    if (!attempt->bundle.count && supervisor->hangs_in_a_row >= FULL_HANGS_IN_A_ROW)
        timeout = MAX(timeout / SHORT_TIMEOUT_DIVISOR, 1);
    /* Its threads may have to share a core. */
    timeout *= (unsigned)MAX(attempt->bundle.count, 1);

    BatchList batches = attempt->bundle.count ? attempt->bundle : (BatchList){&attempt->cases, 1};
    channel_send_batches(worker->child.channel, batches, attempt->size, attempt->rerolled);
    Reply reply = worker_await(worker, arena, timeout);
    bool hung = reply.outcome == WORKER_HUNG;
    supervisor->hangs_in_a_row = hung ? supervisor->hangs_in_a_row + 1 : 0;
    supervisor->upset = hung && reply.stage == STAGE_DRIVER_DISPATCH;
    attempt->output = reply.output;
    attempt->verdicts = ARENA_NEW(arena, Verdict, attempt->cases.count);
    if (reply.outcome != WORKER_ANSWERED)
        give_to_each(supervisor, attempt, verdict_of_death(arena, &reply));
    else if (!take_answer(supervisor, arena, &reply.message, attempt))
        worker_stop(worker, 0);
    for (size_t i = 0; i < attempt->cases.count; i++)
        quote_driver(arena, reply.output, &attempt->verdicts[i]);
    attempt->hung = hung;
    attempt->fatal = !worker_running(worker) && !lacked_resources(attempt);
    *supervisor->lock->upsets += supervisor->upset;
    return true;
}

/* Trouble that another job or another program may have caused is tried once more, in a fresh
 * worker, and on a GPU with the other jobs waiting. */
static bool attempt_in_turn(void *context, Arena *arena, Attempt *attempt, Error *error)
{
    Supervisor *supervisor = context;
    const DeviceLock *lock = supervisor->lock;
    bool shared = supervisor->caps.gpu && !supervisor->alone;
    if (shared)
        device_lock_take(lock, false);
    bool ran = attempt_on_worker(supervisor, arena, attempt, error);
    if (shared)
        device_lock_release(lock);
    if (!ran)
        return false;

    bool again = lacked_resources(attempt);
    if (shared && (again || supervisor->upset)) {
        device_lock_take(lock, true);
        supervisor->alone = true;
        again |= *lock->upsets - supervisor->upsets_at_open > 1;
    }
    return !again || attempt_on_worker(supervisor, arena, attempt, error);
}

static void start_batch(void *context)
{
    Supervisor *supervisor = context;
    supervisor->hangs_in_a_row = 0;
}

static bool answer_batch(Supervisor *supervisor, Triage *triage, Arena *arena, BatchList bundle,
                         int channel)
{
    Error error;
    const CaseResult *results = triage_bundle(triage, arena, bundle, &error);
    if (supervisor->alone)
        device_lock_release(supervisor->lock);
    supervisor->alone = false;
    if (results)
        return channel_send_results(channel, results, join_batches(arena, bundle).count, true);
    channel_send_failure(channel, error.text);
    return false;
}

void supervise(const EngineOptions *options, const DeviceLock *lock, int channel)
{
    Supervisor supervisor = {.options = options, .lock = lock};
    Triage triage = {options, &supervisor.caps, attempt_in_turn, &supervisor, 0, start_batch};
    Error error;
    bool connected = open_worker(&supervisor, options->skip_probe, &supervisor.caps, &error);
    if (connected)
        connected = channel_send_caps(channel, &supervisor.caps);
    else
        channel_send_failure(channel, error.text);

    while (connected) {
        Arena arena = {0};
        Message request;
        connected =
            channel_receive(channel, &arena, &request) &&
            answer_batch(&supervisor, &triage, &arena, message_batches(&request, &arena), channel);
        arena_free(&arena);
    }
    worker_stop(&supervisor.worker, CLOSE_SECONDS);
}
