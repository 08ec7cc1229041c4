/* The axes' keys and values, as case names and case files spell them. */
#pragma once

#include "ir/variant.h"

enum { AXIS_VALUE_SIZE = 64 };

extern const char *const axis_keys[AXIS_COUNT];
/* AXIS_COUNT if there is none. */
Axis axis_keyed(const char *key);

bool axis_parse(const FlowList *flows, Axis axis, const char *text, Variant *variant);
/* The result may or may not be `buffer`. */
const char *axis_format(Axis axis, const Variant *variant, char buffer[AXIS_VALUE_SIZE]);
/* The values that a glob in a case file ranges over, by index; NULL past the last. Modes and
 * shapes have many more, which must be spelled out. */
const char *axis_listed(const FlowList *flows, const Family *family, Axis axis, size_t index,
                        char buffer[AXIS_VALUE_SIZE]);
