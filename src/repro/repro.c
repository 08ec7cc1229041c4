#include "repro/repro.h"

#include "base/escape.h"
#include "base/file.h"
#include "cases/yaml/pinned_file.h"
#include "ir/pinned.h"
#include "reduce/draft.h"
#include "reduce/pin.h"
#include "report/describe.h"
#include "report/lane_table.h"
#include "repro/reproducer.h"
#include "runner/run.h"
#include "shader/compile/spirv_tools.h"

#include <dirent.h>
#include <errno.h>
#include <strings.h>
#include <unistd.h>

enum { LOOKS = 16, LONGEST_ORIGIN = 80 };

static void take_header(Arena *arena, const RunHeader *header, ReproRequest *request)
{
    EngineOptions *engine = &request->engine;
    engine->seed = header->seed;
    if (!engine->target.selector) {
        request->seen_on = arena_copy(arena, &header->device, 1, sizeof header->device);
        engine->target.selector = request->seen_on->selector;
    }
    if (!request->cases_folder)
        request->cases_folder = header->cases_folder;
}

static bool take_result(Arena *arena, const CaseResult *found, const ResultsReader *reader,
                        ReproRequest *request, Error *error)
{
    CaseResult result = result_copy(arena, found);
    if (result.verdict.status < STATUS_WARN)
        return error_set(error, "%s did not go wrong in %s: its status is %s", result.name,
                         reader->path, status_names[result.verdict.status]);
    /* Results get passed around, so a command in them is never run unasked. */
    const char *compiler = reader->header.hlsl_compiler;
    if (compiler && !request->engine.hlsl_compiler && starts_with(result.name, "hlsl."))
        return error_set(error,
                         "%s was made with another HLSL compiler; if you trust this command, give "
                         "it to --hlsl-compiler: %s",
                         reader->path, compiler);
    const char *depth = reader->header.depth;
    if (depth && strcmp(depth, depth_names[DEPTH_EXHAUSTIVE]) == 0)
        request->exhaustive_trial = result.verdict.evidence;
    if (result.batch_count) {
        request->names = result.batch;
        request->name_count = result.batch_count;
    }
    return true;
}

bool repro_take_from_run(Arena *arena, const char *results, ReproRequest *request, Error *error)
{
    ResultsReader reader;
    if (!results_open(&reader, arena, results, error))
        return false;
    take_header(arena, &reader.header, request);
    ReadStep step = READ_RESULT;
    bool found = false, taken = false;
    while (step == READ_RESULT && !found) {
        Arena scratch = {0};
        CaseResult result;
        step = results_next(&reader, &scratch, &result, error);
        found = step == READ_RESULT && strcasecmp(result.name, request->names[0]) == 0;
        taken = found && take_result(arena, &result, &reader, request, error);
        arena_free(&scratch);
    }
    if (step == READ_END)
        error_set(error, "%s has no result for '%s'", reader.path, request->names[0]);
    results_close(&reader);
    return taken;
}

static const Case *find_subject(Arena *arena, const ReproRequest *request, Error *error)
{
    if (request->name_count == 1) {
        const Case *named = find_case(arena, request->cases_folder, request->names[0], error);
        const Evidence *trial = &request->exhaustive_trial;
        return named && trial->row_count ? pin_evidence(arena, named, trial) : named;
    }
    Selection selection = {request->names, request->name_count, DEPTH_STANDARD,
                           request->cases_folder};
    CaseList cases;
    if (!select_cases(arena, &selection, &cases, error))
        return NULL;
    BatchList batches = plan_batches(arena, cases, false);
    if (batches.count == 1)
        return merge_batch(arena, batches.items[0]);
    error_set(error, "these cases don't share a shader; name one, or those of one batch");
    return NULL;
}

static bool folder_is_free(const ReproRequest *request, Error *error)
{
    DIR *folder = opendir(request->folder);
    if (!folder)
        return errno == ENOENT || error_set(error, "%s: %s", request->folder, strerror(errno));
    unsigned entries = 0;
    while (readdir(folder))
        entries++;
    closedir(folder);
    return request->overwrite || entries <= 2 ||
           error_set(error, "%s is not empty; --overwrite writes into it anyway", request->folder);
}

static void say(const Exhibit *exhibit, const char *format, const char *detail)
{
    Text text = {0};
    add_printable(&text, detail);
    printf("%s%s\n", format, text_finish(&text, exhibit->arena));
    fflush(stdout);
}

static bool see_failure(const Exhibit *exhibit, const ReproRequest *request, Specimen *failure,
                        Error *error)
{
    const DeviceCaps *caps = lab_caps(exhibit->lab);
    if (request->seen_on && strcmp(request->seen_on->id, caps->id) != 0)
        return error_set(error, "the run was on %s, but device %s is now %s; choose with --device",
                         request->seen_on->id, caps->selector, caps->id);
    if (!look_for_failure(exhibit->lab, exhibit->arena, failure, LOOKS, error))
        return false;
    const Verdict *verdict = &failure->result.verdict;
    if (verdict->status == STATUS_PASS)
        return error_set(error, "%s passes on %s, %d times in a row; there is nothing to shrink",
                         exhibit->origin, caps->id, LOOKS);
    if (verdict->status == STATUS_SKIP || verdict->status == STATUS_ERROR)
        return error_set(error, "%s can't be judged on %s (%s): %s", exhibit->origin, caps->id,
                         status_names[verdict->status], result_reason(&failure->result));
    say(exhibit, "Shrinking ",
        arena_printf(exhibit->arena, "%s (%s on %s)", exhibit->origin,
                     status_names[verdict->status], caps->id));
    return true;
}

/* From here on the case is what its file says, so that all files show the same thing. */
static bool pass_through_file(Exhibit *exhibit, Error *error)
{
    Arena *arena = exhibit->arena;
    Specimen *smallest = &exhibit->shrunk.smallest;
    Case *named = draft_of(arena, smallest->subject).subject;
    bool prefixed = starts_with(exhibit->origin, PINNED_PREFIX);
    named->name = arena_printf(arena, "%s%.*s-shrunk", prefixed ? "" : PINNED_PREFIX,
                               LONGEST_ORIGIN, exhibit->origin);
    Text text = {0};
    pinned_write(&text, named, specimen_program(exhibit->lab, arena, smallest)->geometry.lanes);
    exhibit->case_file = text_finish(&text, arena);
    Catalog catalog = {0};
    catalog.flows = (FlowList){&named->setting.flow, 1};
    if (!catalog_add_file(arena, &catalog, "case.yaml", exhibit->case_file, error))
        return false;
    smallest->subject = catalog.pinned.items[0];
    return true;
}

typedef struct {
    const char *name;
    const void *bytes; /* NULL if this reproducer has no such file */
    size_t length;     /* 0 for a string */
} ReproFile;

static bool write_files(Arena *arena, const char *folder, const ReproFile *files, size_t count,
                        Error *error)
{
    if (!make_folders(folder, error))
        return false;
    for (const ReproFile *file = files; file < files + count; file++) {
        const char *path = arena_printf(arena, "%s/%s", folder, file->name);
        /* One from an earlier reproducer would mislead. */
        if (!file->bytes)
            unlink(path);
        else if (!file_write(path, file->bytes, file->length ? file->length : strlen(file->bytes),
                             error))
            return false;
    }
    return true;
}

static bool write_folder(const Exhibit *exhibit, const char *folder, Error *error)
{
    const Shader *shader = &exhibit->shader;
    bool built = shader->spirv.words, emulated = exhibit->header.device.emulated;
    const char *code = emulated ? write_marked_code(exhibit, error) : NULL;
    const ReproFile files[] = {
        {"README.md", write_readme(exhibit)},
        {"case.yaml", exhibit->case_file},
        {exhibit->source_file, exhibit->source},
        {"shader.spv", shader->spirv.words, shader->spirv.count * sizeof(uint32_t)},
        {"shader.spvasm",
         built ? spirv_disassemble(exhibit->arena, shader->validated, error) : NULL},
        {"repro.c", built && !emulated ? write_c_program(exhibit) : NULL},
        {"machine-code.s", code},
        {"repro.amber", built ? write_amber_script(exhibit) : NULL},
    };
    return (code || !emulated) &&
           write_files(exhibit->arena, folder, files, COUNT_OF(files), error);
}

static void sum_up(const Exhibit *exhibit, const char *folder)
{
    const Shrunk *shrunk = &exhibit->shrunk;
    Text text = {0};
    text_printf(&text, "\n%s\n", exhibit->case_file);
    describe_reason(&text, &shrunk->smallest.result);
    text_add(&text, "\n\n");
    if (exhibit->output) {
        add_lane_table(&text, &shrunk->smallest.result.verdict, "");
        text_add(&text, "\n");
    }
    unsigned lines = 0;
    for (const char *c = exhibit->source; *c; c++)
        lines += *c == '\n';
    printf("%sAfter %u runs the shader has %u lines.%s\n", text_finish(&text, exhibit->arena),
           shrunk->runs, lines, shrunk->out_of_time ? " More --time might make it smaller." : "");
    say(exhibit, "Reproducer: ", folder);
}

static bool work_in_lab(Exhibit *exhibit, const ReproRequest *request, const Case *subject,
                        Error *error)
{
    Specimen failure = {subject};
    exhibit->header = start_run_header(exhibit->arena, lab_caps(exhibit->lab), &request->engine);
    if (!see_failure(exhibit, request, &failure, error) || !make_folders(request->folder, error) ||
        !shrink(exhibit->lab, exhibit->arena, &failure, (ShrinkOptions){true, request->seconds},
                &exhibit->shrunk, error) ||
        !pass_through_file(exhibit, error) || !exhibit_record(exhibit, error) ||
        !write_folder(exhibit, request->folder, error))
        return false;
    sum_up(exhibit, request->folder);
    return true;
}

bool make_reproducer(const ReproRequest *request, Error *error)
{
    Arena arena = {0};
    Exhibit exhibit = {.arena = &arena, .timeout = request->engine.timeout};
    const Case *subject = find_subject(&arena, request, error);
    EngineOptions options = request->engine;
    options.wrap_target = capture_wrap;
    if (subject && folder_is_free(request, error) &&
        (options.context = exhibit.capture = capture_open(error))) {
        exhibit.origin = subject->name;
        exhibit.lab = lab_open(&options, (Ticker){0}, error);
    }
    bool made = exhibit.lab && work_in_lab(&exhibit, request, subject, error);
    if (exhibit.lab)
        lab_close(exhibit.lab);
    capture_close(exhibit.capture);
    arena_free(&arena);
    return made;
}
