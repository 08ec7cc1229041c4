/* Keeps text from drivers and users as text, wherever it is shown. */
#pragma once

#include "base/text.h"

/* Spells each byte that is not UTF-8 as \xNN. */
void add_valid_utf8(Text *text, const char *bytes, size_t length);

/* The functions below also spell out control characters and those that reorder text, and take NULL
 * as empty. This one gives a single line. */
void add_printable(Text *text, const char *string);
/* Keeps line breaks and tabs, and starts each later line with `indent`. */
void add_printable_lines(Text *text, const char *string, const char *indent);
/* One line, for XML or HTML content and for attribute values in double quotes. */
void add_xml(Text *text, const char *string);
/* The same, keeping line breaks. */
void add_xml_lines(Text *text, const char *string);
/* One line that is safe in a table cell. */
void add_markdown(Text *text, const char *string);
/* One field (RFC 4180) that a spreadsheet won't run as a formula. */
void add_csv_field(Text *text, const char *string);
/* One word that a shell reads back as the same bytes. */
void add_shell_word(Text *text, const char *string);
