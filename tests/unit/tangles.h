/* Builds tangles from short lists, and asks the oracle about them. */
#pragma once

#include "unit.h"

#include "base/memory.h"
#include "oracle/compare.h"
#include "oracle/operations/oracles.h"

#include <stdio.h>

typedef struct {
    Tangle tangle;
    LaneValues operand, other;
    uint32_t argument[MAX_LANES];
    Expected expected;
} Question;

/* Reads lane values from "1 -2 _ 0x7f", where `_` marks an inactive lane, which gets poison. */
static inline LaneMask read_lanes(Scalar scalar, const char *text, uint64_t *values)
{
    char word[64];
    LaneMask active = 0;
    int used;
    for (unsigned lane = 0; sscanf(text, "%63s%n", word, &used) == 1; lane++, text += used) {
        values[lane] = 0x5a5a5a5a5a5a5a5au & scalar_all_ones(scalar);
        if (strcmp(word, "_") == 0)
            continue;
        assert_true(scalar_parse(scalar, word, &values[lane]));
        active |= lane_bit(lane);
    }
    return active;
}

/* The question stays valid until the next one is posed. */
static inline Question *pose(Scalar scalar, unsigned size, const char *operands)
{
    static Question question;
    memset(&question, 0, sizeof question);
    question.tangle = (Tangle){.type = {scalar, 1, false},
                               .size = size,
                               .active = read_lanes(scalar, operands, question.operand.at[0]),
                               .operand = &question.operand,
                               .other = &question.other,
                               .argument = question.argument};
    return &question;
}

static inline Question *ask(Question *question, OracleFunction *oracle)
{
    expected_reset(&question->expected);
    oracle(&question->tangle, &question->expected);
    assert_non_null(question->expected.rule);
    return question;
}

/* The answer in the form that read_lanes reads, with `?` for an undefined lane. */
static inline const char *answer(const Question *question, Scalar scalar)
{
    static char text[MAX_LANES * SCALAR_TEXT_SIZE];
    char *end = text, value[SCALAR_TEXT_SIZE];
    for (unsigned lane = 0; lane <= lanes_last(question->tangle.active); lane++) {
        const char *word =
            !lanes_have(question->tangle.active, lane) ? "_"
            : lanes_have(question->expected.undefined[0], lane)
                ? "?"
                : scalar_format(scalar, question->expected.value.at[0][lane], false, value);
        end = stpcpy(stpcpy(end, lane ? " " : ""), word);
    }
    return text;
}

static inline Status verdict_on(const Question *question, unsigned lane, const char *actual)
{
    uint64_t bits;
    assert_true(scalar_parse(question->tangle.type.scalar, actual, &bits));
    assert_false(lanes_have(question->expected.undefined[0], lane));
    return compare_lane(&question->expected, question->tangle.type.scalar, 0, lane, bits).status;
}
