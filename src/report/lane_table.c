#include "report/lane_table.h"

#include "base/escape.h"
#include "report/style.h"

#include <string.h>

enum { COLUMNS = 5, WIDEST_PADDED = 60 };

typedef struct {
    const char *cells[COLUMNS];
    bool wrong;
} Line;

static const char *printable(Arena *arena, const char *string)
{
    Text text = {0};
    add_printable(&text, *string ? string : "-");
    return text_finish(&text, arena);
}

static bool continues(const LaneRow *row, const LaneRow *next)
{
    return next->lane == row->lane + 1 && next->active == row->active &&
           next->wrong == row->wrong && !strcmp(next->input, row->input) &&
           !strcmp(next->expected, row->expected) && !strcmp(next->actual, row->actual);
}

static size_t make_lines(Arena *arena, const Evidence *evidence, Line *lines)
{
    size_t count = 0;
    bool places = same_text(evidence->where, BY_BYTE_OFFSET);
    lines[count++] = places ? (Line){{"byte", "", "place", "expected", "actual"}}
                            : (Line){{"lane", "active", "input", "expected", "actual"}};
    const LaneRow *end = evidence->rows + evidence->row_count;
    for (const LaneRow *row = evidence->rows, *last; row < end; row = last + 1) {
        for (last = row; last + 1 < end && continues(last, last + 1);)
            last++;
        if (last - row < 2)
            last = row;
        const char *lanes = last == row ? arena_printf(arena, "%u", row->lane)
                                        : arena_printf(arena, "%u-%u", row->lane, last->lane);
        lines[count++] = (Line){{lanes,
                                 places        ? ""
                                 : row->active ? "yes"
                                               : "no",
                                 printable(arena, row->input), printable(arena, row->expected),
                                 printable(arena, row->actual)},
                                row->wrong};
    }
    return count;
}

void add_lane_table(Text *text, const Verdict *verdict, const char *indent, bool colour)
{
    Arena arena = {0};
    Line *lines = ARENA_NEW(&arena, Line, verdict->evidence.row_count + 1);
    size_t count = make_lines(&arena, &verdict->evidence, lines);
    int widths[COLUMNS] = {0};
    for (size_t i = 0; i < count; i++)
        for (size_t column = 0; column < COLUMNS; column++)
            widths[column] =
                MAX(widths[column], (int)strnlen(lines[i].cells[column], WIDEST_PADDED));
    for (size_t i = 0; i < count; i++) {
        bool red = colour && lines[i].wrong && verdict->status != STATUS_WARN;
        if (red)
            add_style(text, RED);
        text_add(text, indent);
        for (size_t column = 0; column < COLUMNS; column++)
            text_printf(text, "  %*s", widths[column], lines[i].cells[column]);
        if (lines[i].wrong)
            text_add(text, verdict->status == STATUS_WARN ? "  <- surprising" : "  <- wrong");
        if (red)
            add_style(text, PLAIN);
        text_add(text, "\n");
    }
    arena_free(&arena);
}
