/* The end of a run, as text for a terminal or a log. */
#pragma once

#include "report/summary.h"

/* The summary must be sorted. Colour only repeats what the words say. */
void add_text_report(Text *text, const RunHeader *header, const Summary *summary, bool colour);
