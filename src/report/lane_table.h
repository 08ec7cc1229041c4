/* A verdict's evidence as a table in plain text. */
#pragma once

#include "base/text.h"
#include "oracle/verdict.h"

#define WRONG_LANE_MARK "<- wrong"

/* Neighbouring lanes that say the same share a line. */
void add_lane_table(Text *text, const Verdict *verdict, const char *indent);
