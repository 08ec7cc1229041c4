/* What is amiss with the lines of the user's lists, once a run has ended. */
#pragma once

#include "base/text.h"
#include "cases/catalog.h"
#include "results/expectations/expectations.h"

/* A line for each unexpected pass, stale entry, and pattern that matches no case at all. A line for
 * a real case that this run left out is fine. */
void describe_list_lines(Text *text, const Expectations *expectations, CaseList selected,
                         const char *cases_folder);
