/* The ways in which a rule can break, and how a case's findings add up to its symptoms. */
#pragma once

#include "oracle/symptom.h"

/* Each is a fact about one wrong lane. Chance can add a fact, as when garbage happens to be 0, but
 * can't take one away, so a bug is described by the facts that always hold for it. */
#define WAY_TABLE(ROW)                                                                             \
    ROW(NAN_INPUT, "nan-input")                                                                    \
    ROW(ZERO_INPUT, "zero-input")                                                                  \
    ROW(SAME_INPUT, "same-input")                                                                  \
    ROW(FED_INPUT, "fed-input")                                                                    \
    ROW(IDLE_LANES, "idle-lanes")                                                                  \
    ROW(PARTIAL_SUBGROUP, "partial-subgroup")                                                      \
    ROW(LATER_COMPONENT, "later-component")                                                        \
    ROW(AFTER_FLOW, "after-flow")                                                                  \
    ROW(WANTED_ZERO, "wanted-zero")                                                                \
    ROW(GAVE_ZERO, "gave-zero")                                                                    \
    ROW(GAVE_TRUE, "gave-true")                                                                    \
    ROW(GAVE_FALSE, "gave-false")                                                                  \
    ROW(GAVE_ONE_LESS, "gave-one-less")                                                            \
    ROW(GAVE_OWN, "gave-own")                                                                      \
    ROW(GAVE_INCLUSIVE, "gave-inclusive")                                                          \
    ROW(GAVE_FIRST_COMPONENT, "gave-first-component")                                              \
    ROW(ABSENT, "absent")                                                                          \
    ROW(JOINED, "joined")                                                                          \
    ROW(PARTED, "parted")

#define WAY_CONSTANT(suffix, word) WAY_##suffix,
typedef enum { WAY_TABLE(WAY_CONSTANT) WAY_COUNT } Way;
#undef WAY_CONSTANT

typedef unsigned WaySet;
#define WAY(suffix) (1u << WAY_##suffix)

/* The rule that an operation's own results break is named after it, as "khr.min". */
typedef struct {
    const char *family; /* NULL for any other rule */
    const char *rule;
    WaySet ways;
} Breakage;

/* Holds none whose ways include all of another's with the same rule: a bug that explains the
 * barer one explains that one too. */
typedef struct {
    Breakage *items;
    size_t count;
} Breakages;

void breakages_add(Arena *arena, Breakages *breakages, Breakage added);
/* In alphabetical order. */
Symptoms breakages_to_symptoms(Arena *arena, Breakages breakages);
