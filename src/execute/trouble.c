#include "execute/trouble.h"

Verdict trouble_verdict(Arena *arena, TargetResult result, const Error *error)
{
    static const Verdict verdicts[] = {
        [TARGET_REFUSED] = {STATUS_FAIL, .blame = BLAME_DRIVER,
                            .rule = "A driver must compile and run a valid shader that uses only "
                                    "the features it offers."},
        [TARGET_HAZARD] = {STATUS_FAIL, .blame = BLAME_DRIVER,
                           .rule = "Machine code must wait for a register before it reads it, and "
                                   "stay within those that it was given."},
        [TARGET_DOUBTFUL] = {STATUS_WARN, .rule = "Machine code should avoid what compiler writers "
                                                  "have seen go wrong on the hardware."},
        [TARGET_NO_MEMORY] = {STATUS_ERROR, .resource_error = true},
        [TARGET_LOST] = {STATUS_CRASH, .blame = BLAME_DRIVER},
        [TARGET_HUNG] = {STATUS_TIMEOUT, .blame = BLAME_DRIVER},
        [TARGET_UNABLE] = {STATUS_ERROR},
    };
    static const char *const rule_names[] = {
        [TARGET_REFUSED] = "refusal",     [TARGET_HAZARD] = "hazard",
        [TARGET_DOUBTFUL] = "hazard",     [TARGET_LOST] = "device-lost",
        [TARGET_HUNG] = "hang running",   [TARGET_UNABLE] = "error",
        [TARGET_NO_MEMORY] = "no-memory",
    };
    Verdict verdict = verdicts[result];
    verdict.symptoms = one_symptom(arena, rule_names[result]);
    symptoms_add_word(arena, &verdict.symptoms, said_word(arena, error->text));
    verdict.message = arena_strdup(arena, error->text);
    return verdict;
}
