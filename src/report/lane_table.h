/* A verdict's evidence as a table in plain text. */
#pragma once

#include "base/text.h"
#include "oracle/verdict.h"

/* Neighbouring lanes that say the same share a line. With `colour`, wrong ones are red. */
void add_lane_table(Text *text, const Verdict *verdict, const char *indent, bool colour);
