/* Pinned trials: what their control words are made of, and what their values must be like. */
#pragma once

#include "base/memory.h"
#include "ir/variant.h"

enum { MOST_PINNED_STEPS = 128, MOST_PINNED_TRIALS = 256, MOST_PINNED_INPUTS = 4096 };

/* The shape of a case that has trials and names no other. */
extern const Shape single_subgroup;

/* A part of the control word, as case files name it. */
typedef struct {
    const char *key;
    unsigned shift, bits;
    unsigned usual[2]; /* when none is given: outside the mask, and inside it */
    bool shared;       /* the same in all lanes */
} ControlField;

/* The first is the mask. */
extern const ControlField control_fields[];
extern const size_t control_field_count;

unsigned field_get(const ControlField *field, uint32_t control);
void field_set(const ControlField *field, uint32_t *control, unsigned value);
bool field_is_usual(const ControlField *field, const uint32_t *control, unsigned lanes);
void field_make_usual(const ControlField *field, uint32_t control[MAX_LANES]);
/* The word of a lane inside the mask, with every field usual. */
uint32_t usual_control(void);

/* Whether the step's operand is one value, taken from the first lane of the first trial. */
bool step_has_constant(const Step *step);
/* Whether a trial has any say in the step's operand. */
bool step_takes_values(const Step *step);
/* The least power of two after which the first `lanes` values repeat. */
unsigned values_period(const LaneValues *values, unsigned width, unsigned lanes);
/* Why these inputs would be undefined behaviour or can't be judged, or NULL. `first` holds the
 * step's inputs in the case's first trial. */
const char *inputs_validation_error(const Step *step, const StepInputs *inputs,
                                    const StepInputs *first);
const char *pinned_validation_error(const Case *subject);

/* Whether the axis belongs to a case's setting, and is not its flow. */
bool axis_is_setting(Axis axis);
