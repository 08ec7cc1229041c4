/* Markdown, short enough for a job summary or to be committed: the parts that an index shares. */
#pragma once

#include "report/run_set.h"

#define MARKDOWN_PAGE_TITLE "# wavects on "
#define MARKDOWN_INDEX_TITLE "# wavects results"

void add_markdown_page(Text *text, const Run *run);

/* A title, and the head of the table that compares runs. */
extern const char markdown_comparison_head[];
/* A run's row in that table, from its second cell on. */
void add_markdown_comparison(Text *text, const Run *run);
