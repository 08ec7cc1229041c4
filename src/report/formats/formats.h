/* The formats of `wavects report`. Each appends a whole document. */
#pragma once

#include "report/run_set.h"

void write_csv(Text *text, const RunSet *set);
void write_html(Text *text, const RunSet *set);
void write_junit(Text *text, const RunSet *set);
void write_markdown(Text *text, const RunSet *set);

/* Saves a Markdown page for each run beside `path`, and at `path` a table that links to them. Rows
 * already there stay while their pages exist, since no one machine can run every driver. */
bool save_markdown_index(const char *path, const RunSet *set, Error *error);
