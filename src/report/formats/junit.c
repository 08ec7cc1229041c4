/* JUnit XML: a suite for each run and each way of running, so lowered results stand apart. */
#include "base/escape.h"
#include "report/describe.h"
#include "report/formats/formats.h"

#include <string.h>

/* CI services refuse large files, so later failures leave out their lanes and driver output. */
enum { DETAIL_BYTES = 8 * 1024 * 1024 };

typedef enum { PASSED, FAILURE, ERROR, SKIPPED, OUTCOME_COUNT } JunitOutcome;
static const char *const outcome_tags[OUTCOME_COUNT] = {"system-out", "failure", "error",
                                                        "skipped"};

typedef struct {
    Text body;
    size_t counts[OUTCOME_COUNT];
    double seconds;
} Element;

/* A CI service fails on the same cases as the run's exit status did. */
static JunitOutcome outcome_of(const CaseResult *result)
{
    if (fails_the_run(result))
        return is_driver_fault(result) || result->unexpected_pass ? FAILURE : ERROR;
    Status status = result->verdict.status;
    return status == STATUS_PASS || status == STATUS_WARN ? PASSED : SKIPPED;
}

static void add_attribute(Text *text, const char *name, const char *value)
{
    text_printf(text, " %s=\"", name);
    add_xml(text, value);
    text_add(text, "\"");
}

static void add_detail(Text *text, const Run *run, const CaseResult *result, bool brief)
{
    CaseResult shown = *result;
    if (brief) {
        shown.verdict.evidence.row_count = 0;
        shown.driver_output = NULL;
    }
    Text detail = {0};
    describe_failure(&detail, &run->header, &shown, "", false);
    add_xml_lines(text, detail.bytes);
    text_free(&detail);
}

static void add_unexpected_pass(Text *text, const Run *run, const CaseResult *result)
{
    text_add(text, "<failure message=\"unexpected pass: the baseline says that it goes wrong\" "
                   "type=\"unexpected pass\">");
    add_detail(text, run, result, true);
    text_add(text, "</failure>");
}

static void add_outcome(Text *text, const Run *run, const CaseResult *result, bool brief)
{
    JunitOutcome outcome = outcome_of(result);
    Text message = {0};
    describe_status(&message, result);
    text_add(&message, ": ");
    describe_reason(&message, result);
    text_printf(text, "<%s", outcome_tags[outcome]);
    if (outcome != PASSED)
        add_attribute(text, "message", message.bytes);
    if (is_unexpected(result))
        add_attribute(text, "type",
                      result->verdict.blame == BLAME_FRONTEND
                          ? blame_names[BLAME_FRONTEND]
                          : status_names[result->verdict.status]);
    text_add(text, outcome == PASSED ? ">warning\n" : ">");
    if (result->verdict.status != STATUS_SKIP)
        add_detail(text, run, result, brief);
    text_printf(text, "</%s>", outcome_tags[outcome]);
    text_free(&message);
}

static void add_case(Element *suite, const char *class_name, const Run *run,
                     const CaseResult *result, size_t *detail_bytes)
{
    Text *text = &suite->body;
    suite->counts[outcome_of(result)]++;
    suite->seconds += result->seconds;
    text_add(text, "    <testcase");
    add_attribute(text, "classname", class_name);
    add_attribute(text, "name", result->name);
    text_printf(text, " time=\"%.3f\"", result->seconds);
    if (result->verdict.status == STATUS_PASS && !result->unexpected_pass) {
        text_add(text, "/>\n");
        return;
    }
    text_add(text, ">");
    size_t before = text->length;
    if (result->unexpected_pass)
        add_unexpected_pass(text, run, result);
    else
        add_outcome(text, run, result, *detail_bytes > DETAIL_BYTES);
    if (result->verdict.status != STATUS_SKIP)
        *detail_bytes += text->length - before;
    text_add(text, "</testcase>\n");
}

static void add_property(Text *text, const char *name, Text *value)
{
    text_printf(text, "      <property name=\"%s\"", name);
    add_attribute(text, "value", text_string(value));
    text_add(text, "/>\n");
    text_free(value);
}

static void add_properties(Text *text, const Run *run)
{
    Text value = {0};
    text_add(text, "    <properties>\n");
    describe_device(&value, &run->header.device);
    add_property(text, "device", &value);
    describe_tools(&value, &run->header);
    add_property(text, "tools", &value);
    describe_command(&value, &run->header, NULL);
    add_property(text, "command", &value);
    text_add(&value, NOT_CONFORMANCE);
    add_property(text, "note", &value);
    text_add(text, "    </properties>\n");
}

static void add_element(Text *text, const char *indent, const char *tag, const char *name,
                        Element *element)
{
    const size_t *counts = element->counts;
    text_printf(text, "%s<%s", indent, tag);
    add_attribute(text, "name", name);
    text_printf(text,
                " tests=\"%zu\" failures=\"%zu\" errors=\"%zu\" skipped=\"%zu\" time=\"%.3f\">\n",
                counts[PASSED] + counts[FAILURE] + counts[ERROR] + counts[SKIPPED], counts[FAILURE],
                counts[ERROR], counts[SKIPPED], element->seconds);
    text_add(text, text_string(&element->body));
    text_printf(text, "%s</%s>\n", indent, tag);
    text_free(&element->body);
}

static void add_suite(Element *root, const char *name, Element *suite)
{
    for (JunitOutcome outcome = 0; outcome < OUTCOME_COUNT; outcome++)
        root->counts[outcome] += suite->counts[outcome];
    root->seconds += suite->seconds;
    add_element(&root->body, "  ", "testsuite", name, suite);
}

static void add_gaps(Element *root, const char *name, const char *class_name, Words gaps)
{
    Element suite = {.counts[ERROR] = gaps.count};
    for (size_t i = 0; i < gaps.count; i++) {
        text_add(&suite.body, "    <testcase");
        add_attribute(&suite.body, "classname", class_name);
        add_attribute(&suite.body, "name", gaps.items[i]);
        text_add(&suite.body, " time=\"0\"><error type=\"incomplete\"");
        add_attribute(&suite.body, "message", gaps.items[i]);
        text_add(&suite.body, "/></testcase>\n");
    }
    add_suite(root, name, &suite);
}

/* CI services know a test by its class and name, so the class leaves out the driver's version
 * unless only that tells two runs apart. Jenkins would take a dot for the end of a package. */
static const char *class_of(Arena *arena, const RunSet *set, const Run *run)
{
    char *name = driver_without_version(arena, run->header.device.id);
    bool unique = *name;
    for (const Run *other = set->runs; other < set->runs + set->count; other++)
        unique &= other == run ||
                  strcmp(name, driver_without_version(arena, other->header.device.id)) != 0;
    if (!unique)
        name = arena_strdup(arena, run->label);
    for (char *dot = name; (dot = strchr(dot, '.'));)
        *dot = '_';
    return name;
}

static void add_run(Element *root, const RunSet *set, const Run *run, size_t *detail_bytes)
{
    Arena arena = {0};
    const char *driver = class_of(&arena, set, run);
    if (!run_is_whole(run))
        add_gaps(root, arena_printf(&arena, "%s incomplete", run->label),
                 arena_printf(&arena, "%s incomplete", driver), run->gaps);
    for (Via via = 0; via < VIA_COUNT; via++) {
        const char *class_name = arena_printf(&arena, "%s %s", driver, via_names[via]);
        Element suite = {0};
        for (size_t i = 0; i < run->case_count; i++) {
            if (run->cases[i].result->verdict.via != via)
                continue;
            if (!suite.body.length)
                add_properties(&suite.body, run);
            add_case(&suite, class_name, run, run->cases[i].result, detail_bytes);
        }
        if (suite.body.length)
            add_suite(root, arena_printf(&arena, "%s %s", run->label, via_label(via)), &suite);
    }
    arena_free(&arena);
}

void write_junit(Text *text, const RunSet *set)
{
    Element root = {0};
    size_t detail_bytes = 0;
    for (size_t i = 0; i < set->count; i++)
        add_run(&root, set, &set->runs[i], &detail_bytes);
    Score score = run_set_score(set);
    if (score_outcome(&score) == RUN_NOTHING_RAN)
        add_gaps(&root, "incomplete", "incomplete", (Words){(const char *[]){"Nothing ran."}, 1});
    text_add(text, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n");
    add_element(text, "", "testsuites", "wavects", &root);
}
