/* Which rule a case broke, and in what way: words with a space between, the rule's name first.
 *
 *     vote.all-equal nan-input gave-true
 *     crash compiling signal-6 said:llvm-error-cannot-select-truncate
 *
 * Known bugs are recognized by these words, so one that has been released keeps its meaning.
 * docs/known-bugs.md lists them. */
#pragma once

#include "base/memory.h"

enum { MAX_SYMPTOMS = 1024 };

/* All that went wrong with a case at one size, in any of its trials. */
typedef struct {
    const char **items;
    size_t count;
} Symptoms;

Symptoms one_symptom(Arena *arena, const char *symptom);
/* Adds a word to each. */
void symptoms_add_word(Arena *arena, Symptoms *symptoms, const char *word);
/* "said:" and the line's first words. Those with digits are left out, being addresses, registers
 * and line numbers that differ from case to case. */
const char *said_word(Arena *arena, const char *line);
/* The same for the assertion or fatal error among what a process printed. NULL if there is none. */
const char *last_words(Arena *arena, const char *output);
/* The line or lines of that assertion or error, as they were printed. NULL if there is none. */
const char *telling_lines(Arena *arena, const char *output);
