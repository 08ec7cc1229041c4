/* What deqp-runner asks of a dEQP binary. main.c sends any command line with --deqp- options here.
 */
#include "base/escape.h"
#include "base/file.h"
#include "cli/commands.h"
#include "cli/engine_flags.h"
#include "report/describe.h"
#include "results/expectations/list_file.h"
#include "runner/prompt_run.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

/* deqp-runner gives up after 60 s of silence, and finding a hang takes two timeouts. */
enum { DEQP_TIMEOUT_SECONDS = 15 };

/* deqp-runner starts a process for each core itself. */
static EngineFlags flags = {.jobs = 1, .timeout = DEQP_TIMEOUT_SECONDS, .repeats = DEFAULT_REPEATS};
static const char *case_list_path, *case_patterns, *log_path;

static const Option options[] = {
    {"deqp-caselist-file", "FILE", "The cases to run, a name a line.", .text = &case_list_path},
    {"deqp-case", "LIST", "Names or patterns, with commas between.", .text = &case_patterns},
    {"deqp-log-filename", "FILE", "Where the log goes.", .text = &log_path},
    ENGINE_OPTIONS(flags),
    {0},
};

/* deqp-runner would count a result that changes as a success, so a flake is reported as Fail. */
static const char *const deqp_statuses[STATUS_COUNT] = {
    [STATUS_SKIP] = "NotSupported",   [STATUS_PASS] = "Pass",   [STATUS_WARN] = "QualityWarning",
    [STATUS_ERROR] = "InternalError", [STATUS_FLAKE] = "Fail",  [STATUS_FAIL] = "Fail",
    [STATUS_TIMEOUT] = "Timeout",     [STATUS_CRASH] = "Crash",
};

typedef struct {
    Arena arena;
    const char **queries; /* names such as khr.info.renderer, which ask about the device */
    size_t query_count;
    const char **patterns;
    size_t pattern_count;
    Session session;
    FILE *log;
    bool has_unknown_names;
} Exchange;

static void add_version(Text *text, const DeviceCaps *caps)
{
    text_printf(text, "Vulkan %u.%u.%u %s", caps->api_major, caps->api_minor, caps->api_patch,
                caps->driver_info);
}

static void add_renderer(Text *text, const DeviceCaps *caps)
{
    add_printable(text, caps->name);
}

static void add_device_name(Text *text, const DeviceCaps *caps)
{
    text_add(text, "deviceName: ");
    add_renderer(text, caps);
}

static void add_extensions(Text *text, const DeviceCaps *caps)
{
    for (Feature feature = 0; feature < FEATURE_COUNT; feature++)
        if (caps->features >> feature & 1)
            text_printf(text, "%s\n", feature_name(feature));
}

static const struct Query {
    const char *suffix;
    void (*answer)(Text *text, const DeviceCaps *caps);
} queries[] = {
    {".info.renderer", add_renderer},
    {".info.version", add_version},
    {".info.extensions", add_extensions},
    {".info.device", add_device_name},
};

static const struct Query *find_query(const char *name)
{
    for (size_t i = 0; i < COUNT_OF(queries); i++)
        if (ends_with(name, queries[i].suffix))
            return &queries[i];
    return NULL;
}

/* Uses up the details. */
static void report(Exchange *exchange, const char *name, Status status, const char *reason,
                   Text *details)
{
    Text title = {0}, xml = {0};
    add_printable(&title, name);
    printf("Test case '%s'..\n  %s (%s)\n", title.bytes, deqp_statuses[status], reason);
    fflush(stdout);

    text_printf(&xml, "#beginTestCaseResult %s\n<TestCaseResult Version=\"0.3.4\" CasePath=\"",
                title.bytes);
    add_xml(&xml, name);
    text_add(&xml, "\" CaseType=\"SelfValidate\">\n<Text>");
    add_xml_lines(&xml, text_string(details));
    text_printf(&xml, "</Text>\n<Result StatusCode=\"%s\">", deqp_statuses[status]);
    add_xml(&xml, reason);
    text_add(&xml, "</Result>\n</TestCaseResult>\n\n#endTestCaseResult\n\n");
    if (exchange->log) {
        fputs(xml.bytes, exchange->log);
        fflush(exchange->log);
    }
    text_free(&title);
    text_free(&xml);
    text_free(details);
}

static bool take_result(void *context, CaseResult *result, Error *error)
{
    Exchange *exchange = context;
    Status status = result->verdict.status;
    Text reason = {0}, details = {0};
    describe_status(&reason, result);
    if (status != STATUS_PASS) {
        text_add(&reason, ": ");
        describe_reason(&reason, result);
    }
    if (status >= STATUS_WARN)
        describe_failure(&details, &exchange->session.header, result, "", false);
    report(exchange, result->name, status, reason.bytes, &details);
    text_free(&reason);
    return session_record(&exchange->session, result, error);
}

static bool add_name(void *context, char *name, unsigned line, Error *error)
{
    (void)line, (void)error;
    Exchange *exchange = context;
    Arena *arena = &exchange->arena;
    if (find_query(name))
        *ARENA_PUSH(arena, exchange->queries, exchange->query_count) = arena_strdup(arena, name);
    else
        *ARENA_PUSH(arena, exchange->patterns, exchange->pattern_count) = arena_strdup(arena, name);
    return true;
}

static bool read_names(Exchange *exchange, Error *error)
{
    if (flags.devices.count > 1)
        return error_set(error, "deqp-runner takes the results of one --device");
    if (!case_list_path == !case_patterns)
        return error_set(error, "give one of --deqp-caselist-file and --deqp-case");
    ListFile list = {case_list_path, NULL};
    if (case_list_path) {
        list.text = file_read_text(&exchange->arena, case_list_path, LIST_MAX_BYTES, error);
    } else {
        char *lines = arena_strdup(&exchange->arena, case_patterns);
        for (char *comma = lines; (comma = strchr(comma, ','));)
            *comma = '\n';
        list = (ListFile){"--deqp-case", lines};
    }
    return list.text && list_file_each_line(list, add_name, exchange, error);
}

/* One outdated name in a case list must not cost the others their results. */
static bool drop_unknown_names(Exchange *exchange, Error *error)
{
    Catalog catalog = {0};
    if (!catalog_load(&exchange->arena, flags.cases_folder, &catalog, error))
        return false;
    size_t kept = 0;
    for (size_t i = 0; i < exchange->pattern_count; i++) {
        if (is_case_name(&catalog, exchange->patterns[i]))
            exchange->patterns[kept++] = exchange->patterns[i];
        else
            report(exchange, exchange->patterns[i], STATUS_ERROR, "no such case", &(Text){0});
    }
    exchange->has_unknown_names = kept < exchange->pattern_count;
    exchange->pattern_count = kept;
    return true;
}

static bool choose_cases(Exchange *exchange, CaseList *cases, Error *error)
{
    if (case_list_path && !drop_unknown_names(exchange, error))
        return false;
    Selection selection = {exchange->patterns, exchange->pattern_count, (Depth)flags.depth,
                           flags.cases_folder};
    return !selection.pattern_count || select_cases(&exchange->arena, &selection, cases, error);
}

static bool answer(Exchange *exchange, CaseList cases, Error *error)
{
    Session *session = &exchange->session;
    SessionRequest request = {engine_options_from(&flags), .expect.strict = true,
                              .driver = flags.driver};
    request.engine.stop_at_hang = true;
    if (!session_open(session, &request, error))
        return false;
    session->header.cases_folder = flags.cases_folder;
    for (size_t i = 0; i < exchange->query_count; i++) {
        Text details = {0};
        find_query(exchange->queries[i])->answer(&details, &session->header.device);
        report(exchange, exchange->queries[i], STATUS_PASS, "information", &details);
    }
    BatchList batches = plan_batches_at(&exchange->arena, cases, request.engine.depth, false);
    return run_promptly(session, batches, (EngineListener){take_result, NULL, exchange}, error);
}

static bool open_log(Exchange *exchange, Error *error)
{
    exchange->log = log_path ? fopen(log_path, "we") : NULL;
    return !log_path || exchange->log || error_set(error, "%s: %s", log_path, strerror(errno));
}

static ExitStatus deqp(Positionals none)
{
    (void)none;
    Exchange exchange = {0};
    CaseList cases = {0};
    Error error;
    bool ran = read_names(&exchange, &error) &&
               (exchange.pattern_count || exchange.query_count ||
                error_set(&error, "nothing ran: the list of cases is empty")) &&
               open_log(&exchange, &error) && choose_cases(&exchange, &cases, &error) &&
               answer(&exchange, cases, &error);
    if (exchange.log) {
        bool kept = !ferror(exchange.log);
        if ((fclose(exchange.log) != 0 || !kept) && ran)
            ran = error_set(&error, "%s: the log could not be written", log_path);
    }
    /* To deqp-runner, a list of which the device supports nothing is no trouble. */
    bool went_wrong =
        exchange.has_unknown_names || score_outcome(&exchange.session.score) == RUN_WENT_WRONG;
    session_close(&exchange.session);
    arena_free(&exchange.arena);
    if (!ran)
        return complain("%s", error.text);
    return went_wrong ? EXIT_WENT_WRONG : EXIT_CLEAN;
}

const Command deqp_command = {
    .name = "deqp",
    .usage = "--deqp-caselist-file=FILE [OPTION...]",
    .summary = "Answer deqp-runner as a dEQP binary does",
    .details =
        "The word deqp may be left out, so deqp-runner needs only the binary's path. Other "
        "--deqp- options are accepted and ignored. The defaults are one job and a timeout of "
        "15 seconds. Known bugs excuse nothing here.",
    .ignored_prefix = DEQP_OPTION_PREFIX,
    .options = options,
    .examples =
        (const Example[]){{"--deqp-case='khr.add.reduce.i32.*'", "Results in dEQP's words"}, {0}},
    .run = deqp,
};
