/* Measures the suite: plants each fault of a catalogue beneath it, and counts those it catches. */
#include "cli/command.h"
#include "faulty_target.h"
#include "hunt.h"
#include "runner/run.h"

#include <fnmatch.h>
#include <stdio.h>

static const char *catalogue_path = PLANTED_CATALOGUE, *device = "llvmpipe", *cases_pattern,
                  *cases_folder, *folder, *known;
static bool quick, near_only;
static uint64_t seed;
static unsigned depth;

static bool is_chosen(Arena *arena, const Fault *fault, Positionals globs)
{
    const char *full_name = arena_printf(arena, "%s/%s", fault->kind, fault->name);
    bool chosen = globs.count == 0;
    for (size_t i = 0; i < globs.count; i++)
        chosen |= fnmatch(globs.items[i], fault->name, 0) == 0 ||
                  fnmatch(globs.items[i], full_name, 0) == 0;
    return chosen && (fault->quick || !quick);
}

static bool choose_faults(Arena *arena, Catalogue all, Positionals globs, Catalogue *chosen,
                          Error *error)
{
    for (size_t i = 0; i < all.count; i++) {
        Fault fault = all.items[i];
        fault.device = fault.device ? fault.device : device;
        if (is_chosen(arena, &fault, globs))
            *ARENA_PUSH(arena, chosen->items, chosen->count) = fault;
    }
    if (folder && chosen->count > 1)
        return error_set(error, "--out takes one fault, and %zu match", chosen->count);
    return chosen->count > 0 || error_set(error, "no fault in %s matches", catalogue_path);
}

static ExitStatus score(const Hunt *hunt)
{
    unsigned counts[FATE_COUNT] = {0};
    Error error;
    if (!hunt_faults(hunt, counts, &error))
        return complain("%s", error.text);
    printf("caught %u of %zu planted faults: %u survived, %u not tried, %u broken, %u swallowed by "
           "known bugs\n",
           counts[FATE_CAUGHT], hunt->faults.count, counts[FATE_SURVIVED], counts[FATE_NOT_TRIED],
           counts[FATE_BROKEN], counts[FATE_SWALLOWED]);
    if (counts[FATE_SURVIVED] || counts[FATE_SWALLOWED])
        return EXIT_WENT_WRONG;
    return counts[FATE_CAUGHT] == hunt->faults.count ? EXIT_CLEAN : EXIT_TROUBLE;
}

/* The run keeps the hooks' context for itself. */
static const Fault *fault_of_run;

static Target *plant(void *context, Target *target)
{
    (void)context;
    return &faulty_target_wrap(target, fault_of_run)->target;
}

/* An ordinary run, to see what a user of the faulty driver would. */
static ExitStatus run_with_fault(const Fault *fault, Selection selection, CaseList cases)
{
    fault_of_run = fault;
    RunRequest request = {
        .session = {.engine = {{fault->device},
                               seed,
                               .timeout = DEFAULT_TIMEOUT_SECONDS,
                               .repeats = DEFAULT_REPEATS,
                               .skip_probe = true,
                               .wrap_target = plant},
                    .expect.known = known,
                    .folder = folder},
        .selection = selection,
        .cases = cases,
        .shard = {1, 1},
    };
    Error error;
    Score score = {0};
    if (!run_on_device(&request, &score, &error))
        return complain("%s", error.text);
    return score_outcome(&score) == RUN_CLEAN ? EXIT_CLEAN : EXIT_WENT_WRONG;
}

static ExitStatus measure(Positionals globs)
{
    Arena arena = {0};
    Error error;
    Catalogue all, chosen = {0};
    Selection selection = {&cases_pattern, cases_pattern != NULL, (Depth)depth, cases_folder};
    CaseList cases;
    ExitStatus status;
    if (!catalogue_read(&arena, catalogue_path, &all, &error) ||
        !choose_faults(&arena, all, globs, &chosen, &error) ||
        !select_cases(&arena, &selection, &cases, &error))
        status = complain("%s", error.text);
    else if (folder && chosen.count == 1)
        status = run_with_fault(chosen.items, selection, cases);
    else
        status = score(&(Hunt){chosen, plan_batches(&arena, cases, false), seed, near_only, known});
    catalogue_free(&all);
    arena_free(&arena);
    return status;
}

static const Command command = {
    .name = "planted",
    .usage = "[FAULT...] [OPTION...]",
    .summary = "Plant driver faults beneath the suite, and count those that it catches",
    .details =
        "FAULT is a glob for NAME or KIND/NAME. The exit status is 0 if all were caught, 1 if "
        "one survived or was swallowed by a known bug, and otherwise 2.",
    .max_operands = ANY_NUMBER,
    .options =
        (const Option[]){
            {"quick", NULL, "only the faults marked quick", .flag = &quick},
            {"near", NULL, "give up after the cases near each fault", .flag = &near_only},
            {"device", "D", "for faults that name no device; lavapipe by default", .text = &device},
            {"depth", .help = "the cases to search; standard by default", .choice = &depth,
             .choices = depth_names, .choice_count = DEPTH_COUNT},
            {"seed", "N", "the run's seed", .number = &seed},
            {"catalogue", "FILE", "another file of faults", .text = &catalogue_path},
            {"known", "FILE", "known bugs in place of the built-in ones", .text = &known},
            {"only", "PATTERN", "only these cases, not the whole standard depth",
             .text = &cases_pattern},
            {"cases", "DIR", "a folder of further case files", .text = &cases_folder},
            {"out", "DIR", "make an ordinary run with one fault planted, into this folder",
             .text = &folder},
            {0}},
    .run = measure,
};

int main(int argc, char **argv)
{
    return (int)command_invoke(&command, NULL, argc, argv);
}
