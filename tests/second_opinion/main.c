/* Holds the two oracles against each other. A sample of generated cases runs on a device twice: as
 * usual, and as a user's shader, which the oracle for whole shaders judges. */
#include "as_shader.h"
#include "base/text.h"
#include "cases/selection.h"
#include "cli/command.h"
#include "execute/execute.h"
#include "target/open.h"

#include <stdio.h>

static const char *device;
static uint64_t seed, wanted = 100;

typedef struct {
    unsigned runs[STATUS_COUNT][STATUS_COUNT]; /* by the judge's status, then the oracle's */
    unsigned agreements, disagreements;
    uint64_t values;
} Opinions;

/* One chunk of trials will do, except to find the one in which the judge saw a failure. */
static Verdict second_verdict(const Executor *executor, Arena *arena, Batch batch, unsigned size,
                              bool every_chunk)
{
    Error error;
    Shader shader;
    const Program *program = program_plan(arena, batch, &executor->target->caps, size, seed);
    bool built = build_shader(arena, program, (HlslCompiler){0}, &shader, &error);
    Random random = random_stream(seed, batch.items[0]->name);
    unsigned first = random_below(&random, program->chunks);
    Verdict verdict, worst = {0};
    for (unsigned i = 0; i < (every_chunk ? program->chunks : 1); i++) {
        const Case *whole = built ? as_shader_case(arena, program, shader.spirv,
                                                   (first + i) % program->chunks, &error)
                                  : NULL;
        if (!whole)
            return (Verdict){STATUS_ERROR, .message = arena_strdup(arena, error.text)};
        execute_batch(executor, arena, (Batch){&whole, 1}, size, &verdict);
        worst = verdict.status >= worst.status ? verdict : worst;
        if (status_went_wrong(verdict.status))
            break;
    }
    return worst;
}

/* Where lanes need not reconverge, the judge still holds a result to the ballot recorded beside it.
 * The second oracle knows of no such ballot, and only warns. */
static bool statuses_agree(Status judge, Status oracle)
{
    if (judge == STATUS_FAIL)
        return oracle == STATUS_FAIL || oracle == STATUS_WARN;
    return !status_went_wrong(judge) && (oracle == STATUS_PASS || oracle == STATUS_WARN);
}

static void compare(const Executor *executor, Batch batch, unsigned size, Opinions *opinions)
{
    Arena arena = {0};
    Verdict first;
    execute_batch(executor, &arena, batch, size, &first);
    /* The second oracle runs the driver's SPIR-V, and so can't see a front end's mistake. */
    if (first.status != STATUS_SKIP && first.blame != BLAME_FRONTEND) {
        Verdict second = second_verdict(executor, &arena, batch, size, first.status == STATUS_FAIL);
        bool agree = statuses_agree(first.status, second.status);
        opinions->runs[first.status][second.status]++;
        opinions->values += second.lanes;
        *(agree ? &opinions->agreements : &opinions->disagreements) += 1;
        if (!agree)
            printf("%s at size %u: the judge says %s, and the oracle %s: %s\n",
                   batch.items[0]->name, size, status_names[first.status],
                   status_names[second.status], second.message ? second.message : "");
    }
    arena_free(&arena);
}

static void compare_sample(const Executor *executor, CaseList cases, Opinions *opinions)
{
    /* A whole shader has only the one oracle. */
    size_t count = 0;
    for (size_t i = 0; i < cases.count; i++)
        if (cases.items[i]->step_count)
            cases.items[count++] = cases.items[i];
    cases.count = count;
    Random random = random_stream(seed, "sample");
    for (uint64_t drawn = 0; drawn < wanted && cases.count; drawn++) {
        const Case **chosen = &cases.items[random_below(&random, (uint32_t)cases.count)];
        Batch batch = {chosen, 1};
        unsigned sizes[MAX_SIZES];
        size_t size_count = batch_sizes(batch, &executor->target->caps, sizes);
        for (size_t i = 0; i < size_count; i++)
            compare(executor, batch, sizes[i], opinions);
        *chosen = cases.items[--cases.count];
    }
}

static ExitStatus print_opinions(const Opinions *opinions)
{
    for (Status first = 0; first < STATUS_COUNT; first++)
        for (Status second = 0; second < STATUS_COUNT; second++)
            if (opinions->runs[first][second])
                printf("judge %s, oracle %s: %u\n", status_names[first], status_names[second],
                       opinions->runs[first][second]);
    printf("%u agree, %u disagree; the oracle compared %s values\n", opinions->agreements,
           opinions->disagreements, figure(opinions->values).text);
    return opinions->agreements && !opinions->disagreements ? EXIT_CLEAN : EXIT_WENT_WRONG;
}

static ExitStatus run(Positionals patterns)
{
    Arena arena = {0};
    Error error;
    CaseList cases;
    Selection selection = {patterns.items, patterns.count, DEPTH_STANDARD};
    Target *target = select_cases(&arena, &selection, &cases, &error)
                         ? target_open(&(TargetOptions){device}, &error)
                         : NULL;
    Opinions opinions = {0};
    if (target) {
        compare_sample(&(Executor){target, seed, DEPTH_STANDARD}, cases, &opinions);
        target->methods->close(target);
    }
    arena_free(&arena);
    return target ? print_opinions(&opinions) : complain("%s", error.text);
}

static const Command command = {
    .name = "second-opinion",
    .usage = "[PATTERN...] [OPTION...]",
    .summary = "Judge a sample of cases with both oracles, and name those on which they disagree",
    .details = "It runs in one process, so leave out the cases that crash the driver.",
    .max_operands = ANY_NUMBER,
    .options =
        (const Option[]){{"device", "D", "as for wavects run", .text = &device},
                         {"seed", "N", "picks the sample and its data", .number = &seed},
                         {"count", "N", "the cases to draw (default: 100)", .number = &wanted},
                         {0}},
    .run = run,
};

int main(int argc, char **argv)
{
    return (int)command_invoke(&command, NULL, argc, argv);
}
