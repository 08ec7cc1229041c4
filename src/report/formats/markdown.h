/* Markdown, short enough for a job summary or to be committed. */
#pragma once

#include "report/run_set.h"

#define MARKDOWN_PAGE_TITLE "# wavects on "
#define MARKDOWN_INDEX_TITLE "# wavects results"

/* Escapes `plain` into `text`, empties it, and goes on with markup. */
void markdown_put(Text *text, Text *plain, const char *markup);
/* The same as preformatted lines. */
void markdown_put_block(Text *text, Text *plain);

/* `heading` starts the title of each section, as in "##". */
void add_markdown_bugs(Text *text, const Run *run, const char *heading);
void add_markdown_operators(Text *text, const Run *run);
void add_markdown_page(Text *text, const Run *run);

/* The head of the table that compares runs. */
extern const char markdown_comparison_head[];
/* A second table, which follows the first and explains it. */
extern const char markdown_comparison_legend[];
/* A run's row in that table, from its second cell on. */
void add_markdown_comparison(Text *text, const Run *run);
