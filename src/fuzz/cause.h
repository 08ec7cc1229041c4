/* Tells findings apart by what they shrink to, and knows those that are no news. */
#pragma once

#include "cases/name_set.h"
#include "reduce/shrink.h"
#include "results/expectations/expectations.h"

/* A name for all programs like this one, in the style of a case's name. A flow that is not
 * `uniform` or `branch` is spelled by the kinds of statement in it, and several steps are joined by
 * +. */
const char *cause_name(Arena *arena, const Case *smallest);

typedef struct {
    const char *key;      /* what its findings have in common */
    const char *name;     /* what the first of them shrank to */
    FailingCase smallest; /* likewise */
    const char *first;    /* the first program that showed it */
    size_t count;
    bool known; /* then `smallest` names the bugs, and else those that it resembles */
} FuzzCause;

/* Start with the first field set. */
typedef struct {
    Expectations *expectations;
    Arena arena;
    FuzzCause *items;
    size_t count;
    NameSet names; /* of all findings */
} FuzzCauses;

/* Counts a finding under its cause. The result lasts until the next call. */
const FuzzCause *causes_add(FuzzCauses *causes, const char *program, const FailingCase *smallest);

/* Whether one of the program's operations goes wrong by itself, as far as is known or has been
 * found, or its flow is like one that crashed. Such a program would show that again, and hide
 * whatever else it might. */
bool causes_foretell(const FuzzCauses *causes, const Case *program, const DeviceCaps *caps);
