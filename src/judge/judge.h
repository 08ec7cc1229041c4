/* Turns what a program's shader recorded into a verdict for each of its cases. */
#pragma once

#include "oracle/verdict.h"
#include "stimulus/program.h"

typedef struct Judge Judge;

/* Everything, the verdicts' strings included, lives in the arena. */
Judge *judge_start(Arena *arena, const Program *program);
void judge_chunk(Judge *judge, unsigned chunk, const uint8_t *input, const uint8_t *output);
/* One for each case of the batch. */
void judge_finish(Judge *judge, Verdict *verdicts);
