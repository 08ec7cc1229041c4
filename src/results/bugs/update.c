#include "results/bugs/update.h"

#include "base/file.h"
#include "cases/depth.h"
#include "results/bugs/known_bugs.h"
#include "results/describe_run.h"
#include "results/results_file.h"

#include <string.h>
#include <unistd.h>

enum { MOST_NAMED = 20 };

/* All that ran on one driver and chip. */
typedef struct {
    RunHeader header;
    NameSet names;
    CaseResult *results; /* numbered as the names are; only the name and sizes are kept */
} DeviceResults;

typedef struct {
    const SightingsUpdate *update;
    Arena arena;
    StringList standard;
    NameSet standard_set;
    DeviceResults *devices;
    size_t device_count;
    Text *log;
    size_t problems;
} Updater;

static bool check_header(const ResultsReader *reader, Error *error)
{
    const RunHeader *header = &reader->header;
    const char *id = header->device.id, *objection = NULL;
    if (header->seed || !same_text(header->depth, depth_names[DEPTH_STANDARD]))
        objection = "cases are recorded at the standard depth and seed 0";
    else if (header->hlsl_compiler || !header->glslang_version)
        objection = "cases are recorded with the built-in glslang";
    else if (!*id || id[strspn(id, "abcdefghijklmnopqrstuvwxyz0123456789.-")])
        objection = "the driver has no id";
    else if (strstr(id, "-gfx") && !header->device.emulated)
        objection = "RADV's cases are recorded on the emulated GPU";
    else if (was_told_not_to_run(&header->device))
        objection = "cases are recorded without --compile-only";
    return !objection || error_set(error, "%s: %s", reader->path, objection);
}

static DeviceResults *device_for(Updater *updater, const RunHeader *header)
{
    for (size_t i = 0; i < updater->device_count; i++)
        if (same_text(updater->devices[i].header.device.id, header->device.id))
            return &updater->devices[i];
    DeviceResults *device = ARENA_PUSH(&updater->arena, updater->devices, updater->device_count);
    device->header = *header;
    return device;
}

static bool keep_result(Arena *arena, DeviceResults *device, const CaseResult *result, Error *error)
{
    if (result->verdict.status > STATUS_ERROR && !result->verdict.symptoms.count)
        return error_set(error, "%s has no symptoms; run it again with this wavects", result->name);
    /* Neither says whether the driver has a bug. A case that the device lacks has a size. */
    if (result->verdict.status == STATUS_ERROR || !result->size_count)
        return true;
    size_t count = device->names.count;
    size_t number = name_set_intern(arena, &device->names, result->name);
    if (number == count)
        (void)ARENA_PUSH(arena, device->results, count);
    CaseResult bare = {result->name, {result->verdict.status}, .size_count = result->size_count};
    memcpy(bare.sizes, result->sizes, sizeof bare.sizes);
    device->results[number] = result_copy(arena, &bare);
    return true;
}

static bool read_results(Updater *updater, ResultsReader *reader, Error *error)
{
    DeviceResults *device = device_for(updater, &reader->header);
    if (!same_text(device->header.glslang_version, reader->header.glslang_version))
        return error_set(error, "%s: an earlier run had another glslang", reader->path);
    ReadStep step;
    do {
        Arena scratch = {0};
        CaseResult result;
        step = results_next(reader, &scratch, &result, error);
        if (step == READ_RESULT && !keep_result(&updater->arena, device, &result, error)) {
            error_set(error, "%s:%zu: %s", reader->path, reader->line_number, error->text);
            step = READ_FAILED;
        }
        arena_free(&scratch);
    } while (step == READ_RESULT);
    return step == READ_END && (!results_unfinished(reader) ||
                                error_set(error, "%s: the run is unfinished", reader->path));
}

static bool read_run(Updater *updater, const char *path, Error *error)
{
    ResultsReader reader;
    if (!results_open(&reader, &updater->arena, path, error))
        return false;
    bool read = check_header(&reader, error) && read_results(updater, &reader, error);
    results_close(&reader);
    return read;
}

/* One device's results on their way into its release's sightings. */
typedef struct {
    Updater *updater;
    const DeviceResults *device;
    KnownBugs known;
    Sightings *sightings;
    PlaceSet places; /* that the device ran at */
} Survey;

static const CaseResult *result_named(const DeviceResults *device, const char *name)
{
    size_t number;
    return name_set_find(&device->names, name, &number) ? &device->results[number] : NULL;
}

/* Records the bug's cases at one size. Returns whether it showed there. */
static bool note_size(Survey *survey, const Bug *bug, const char *name, const SizeResult *at,
                      BugSightings *seen)
{
    for (size_t i = 0; at->status > STATUS_ERROR && i < at->symptoms.count; i++) {
        if (known_bug_behind(&survey->known, name, at->size, at->symptoms.items[i]) != bug)
            continue;
        if (seen && !bug_comes_and_goes_in(bug, name))
            sightings_add(seen, &survey->updater->arena, name,
                          sightings_place(survey->sightings, survey->known.driver.chip, at->size));
        return true;
    }
    return false;
}

static void forget(BugSightings *seen, PlaceSet places)
{
    seen->tried &= ~places;
    for (size_t i = 0; i < seen->names.count; i++)
        seen->items[i].places &= ~places;
}

/* Keeps only the standard cases that did not run this time. */
static void forget_outdated(const Survey *survey, BugSightings *seen)
{
    for (size_t i = 0; i < seen->names.count; i++)
        if (!name_set_has(&survey->updater->standard_set, seen->items[i].name))
            seen->items[i].places = 0;
        else if (result_named(survey->device, seen->items[i].name))
            seen->items[i].places &= ~survey->places;
}

/* The first time at a chip and size, all cases that the bug can reach must have run. After that,
 * any run replaces what is recorded of its own cases. */
static void survey_bug(Survey *survey, const Bug *bug)
{
    Updater *updater = survey->updater;
    size_t missing = 0, supported = 0, shown = 0;
    for (size_t i = 0; i < updater->standard.count; i++)
        missing += !result_named(survey->device, updater->standard.items[i]) &&
                   bug_reaches_case(bug, updater->standard.items[i]);
    BugSightings *seen = sightings_of(survey->sightings, bug->id);
    if (bug->depends || (missing && (!seen || survey->places & ~seen->tried))) {
        seen = NULL;
    } else {
        seen = sightings_add_bug(survey->sightings, &updater->arena, bug->id);
        forget_outdated(survey, seen);
        seen->tried |= survey->places;
    }
    for (size_t i = 0; i < updater->standard.count; i++) {
        const CaseResult *result = result_named(survey->device, updater->standard.items[i]);
        bool shows = false;
        for (size_t s = 0; result && s < result->size_count; s++)
            shows |= note_size(survey, bug, result->name, &result->sizes[s], seen);
        shown += shows;
        supported +=
            result && result->verdict.status != STATUS_SKIP && bug_reaches_case(bug, result->name);
    }
    text_printf(updater->log, "%8s  %s", figure(shown).text, bug->id);
    if (bug->depends)
        text_printf(updater->log, ": not recorded, since it depends on the %s", bug->depends);
    else if (missing && seen)
        text_add(updater->log, ": in the cases that ran; the others keep their record");
    else if (missing)
        text_printf(updater->log,
                    ": not recorded, since %s of the cases that it can reach "
                    "did not run",
                    figure(missing).text);
    else if (!supported)
        text_add(updater->log, ": the device supports none of its cases");
    else if (!shown)
        text_add(updater->log, ": its record names this driver, but no case showed it");
    text_add(updater->log, "\n");
    updater->problems += seen && !missing && supported && !shown;
}

static const char *unexplained_symptom(const Survey *survey, const CaseResult *result)
{
    for (const SizeResult *at = result->sizes; at < result->sizes + result->size_count; at++)
        for (size_t i = 0; at->status > STATUS_ERROR && i < at->symptoms.count; i++)
            if (!known_bug_behind(&survey->known, result->name, at->size, at->symptoms.items[i]))
                return at->symptoms.items[i];
    return NULL;
}

static void name_unexplained(Survey *survey)
{
    Updater *updater = survey->updater;
    size_t count = 0;
    for (size_t i = 0; i < survey->device->names.count; i++) {
        const CaseResult *result = &survey->device->results[i];
        const char *symptom = unexplained_symptom(survey, result);
        if (symptom && count++ < MOST_NAMED)
            text_printf(updater->log, "  no bug explains %s: %s\n", result->name, symptom);
    }
    if (count > MOST_NAMED)
        text_printf(updater->log, "  nor %s more\n", figure(count - MOST_NAMED).text);
    updater->problems += count;
}

/* The front end's bugs give wrong values, which a compiler alone never shows. */
static bool can_show(const Survey *survey, const Bug *bug)
{
    return !survey->device->header.device.compile_only ||
           bug_was_found_in(bug, survey->known.driver);
}

static bool survey_device(Updater *updater, const DeviceResults *device, Sightings *sightings,
                          Error *error)
{
    const RunHeader *header = &device->header;
    Survey survey = {updater, device, .sightings = sightings};
    KnownBugsRequest request = {header->device.id, header->glslang_version, updater->update->bugs};
    if (!known_bugs_start(&survey.known, &updater->arena, &request, error))
        return false;
    for (size_t i = 0; i < device->names.count; i++)
        for (size_t s = 0; s < device->results[i].size_count; s++)
            if (device->results[i].sizes[s].status != STATUS_SKIP &&
                !sightings_add_place(sightings, &updater->arena, survey.known.driver.chip,
                                     device->results[i].sizes[s].size, &survey.places, error))
                return false;
    text_printf(updater->log, "%s\n", header->device.id);
    for (size_t i = 0; i < survey.known.count; i++)
        if (survey.known.suspects[i].listed && can_show(&survey, survey.known.suspects[i].bug))
            survey_bug(&survey, survey.known.suspects[i].bug);
    name_unexplained(&survey);
    return true;
}

/* Drops what a bug that has lost its record, or this chip, left behind. */
static void forget_unlisted(Updater *updater, Sightings *sightings, const RunHeader *header)
{
    Arena *arena = &updater->arena;
    DriverId driver = driver_id(arena, header->device.id);
    DriverId glslang = driver_id(arena, arena_printf(arena, "glslang-%s", header->glslang_version));
    for (size_t i = 0; i < sightings->bug_count; i++) {
        const Bug *bug = bug_with_id(updater->update->bugs, sightings->bugs[i].bug);
        if (!bug || bug->depends)
            forget(&sightings->bugs[i], ~(PlaceSet)0);
        else if (!bug_was_found_in(bug, driver) && !bug_was_found_in(bug, glslang))
            forget(&sightings->bugs[i], sightings_chip(sightings, driver.chip));
    }
}

static bool update_file(Updater *updater, const DeviceResults *device, Error *error)
{
    Arena *arena = &updater->arena;
    const RunHeader *header = &device->header;
    ListFile file = {arena_printf(arena, "%s/%s.txt", updater->update->folder,
                                  driver_id(arena, header->device.id).release)};
    Sightings sightings = {header->glslang_version};
    if (access(file.path, F_OK) == 0 &&
        (!(file.text = file_read_text(arena, file.path, LIST_MAX_BYTES, error)) ||
         !sightings_parse(&sightings, arena, file, error)))
        return false;
    if (!same_text(sightings.glslang_version, header->glslang_version))
        return error_set(error, "%s was made with glslang %s, and the run with %s; remove it first",
                         file.path, sightings.glslang_version, header->glslang_version);
    forget_unlisted(updater, &sightings, header);
    if (!survey_device(updater, device, &sightings, error))
        return false;
    Text text = {0};
    sightings_write(&sightings, &text);
    bool written = file_write(file.path, text.bytes, text.length, error);
    text_free(&text);
    return written;
}

bool update_sightings(const SightingsUpdate *update, Text *log, size_t *problems, Error *error)
{
    Updater updater = {update, .log = log};
    bool fine = standard_case_names(&updater.arena, &updater.standard, error);
    for (size_t i = 0; i < updater.standard.count; i++)
        name_set_add(&updater.arena, &updater.standard_set, updater.standard.items[i]);
    for (size_t i = 0; fine && i < update->run_count; i++)
        fine = read_run(&updater, update->runs[i], error);
    fine = fine && make_folders(update->folder, error);
    for (size_t i = 0; fine && i < updater.device_count; i++)
        fine = update_file(&updater, &updater.devices[i], error);
    *problems = updater.problems;
    arena_free(&updater.arena);
    return fine;
}
