/* Ways to make a case simpler. Each kind of edit has numbered tries. No edit undoes another, so
 * applying them comes to an end. */
#pragma once

#include "reduce/draft.h"

typedef enum { EDIT_MADE, EDIT_IDLE, EDIT_EXHAUSTED } EditOutcome;

typedef struct {
    Arena *arena;
    Draft draft;
    unsigned lanes;    /* how many of a pinned trial's lanes count */
    bool wrong_values; /* and not a crash or the like */
} Editor;

/* The result need not be legal. */
typedef EditOutcome Edit(Editor *editor, unsigned number);

static inline EditOutcome made_if(bool changed)
{
    return changed ? EDIT_MADE : EDIT_IDLE;
}

/* Stretch 0 is all of `count` things, 1 and 2 are its halves, 3 to 6 its quarters, and so on down
 * to single ones. Some are empty. False past the last. */
typedef struct {
    unsigned first, end;
} Stretch;
bool numbered_stretch(unsigned number, size_t count, Stretch *stretch);

/* edit_steps.c */
Edit keep_one_step, drop_steps, drop_site, plain_setting, plain_step, one_subgroup;
Mode with_plain_numbers(Mode mode);
/* What stands in where any operation shows the fault. */
Step plainest_step(void);
/* edit_flow.c */
Edit plain_flow, drop_statement, unwrap_statement, drop_arm, plain_condition;
/* edit_trials.c */
Edit drop_trials, usual_field, clear_field, repeat_values, zero_values, unit_values;
