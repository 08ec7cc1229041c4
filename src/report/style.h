/* Text for a terminal that shows colours. */
#pragma once

#include "base/text.h"

typedef enum { PLAIN = 0, BOLD = 1, RED = 31, GREEN = 32, YELLOW = 33 } Style;

static inline void add_style(Text *text, Style style)
{
    text_printf(text, "\x1b[%dm", style);
}
