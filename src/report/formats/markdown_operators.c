/* A Markdown table of operator by type, in which every case of the run is counted once. */
#include "base/escape.h"
#include "base/type.h"
#include "report/formats/markdown.h"

#include <stdlib.h>
#include <string.h>

/* A column for each scalar type, and one for cases that have none. */
enum { UNTYPED = SCALAR_COUNT, COLUMNS, MOST_ROWS = 400, MOST_BUGS = 8 };

typedef struct {
    size_t counts[MARK_COUNT], total;
} OperatorCell;

typedef struct {
    const char *name;
    OperatorCell cells[COLUMNS];
    size_t bugs[MOST_BUGS + 1], bug_count; /* the lowest ranks, in order */
} OperatorRow;

typedef struct {
    OperatorRow *rows;
    size_t count;
    OperatorRow others, all;
    NameSet names;
    Arena arena;
} OperatorTable;

/* As on the page: integers by width, then floats, then bool. */
static const char *const column_names[] = {"i8",  "u8",  "i16", "u16", "i32",  "u32",    "i64",
                                           "u64", "f16", "f32", "f64", "bool", "no type"};
_Static_assert(COUNT_OF(column_names) == COLUMNS, "each scalar type needs a column");

static size_t column_of(const CaseParts *name)
{
    size_t column = 0;
    while (column < UNTYPED && strcmp(column_names[column], name->parts[PART_TYPE]) != 0)
        column++;
    return column;
}

static OperatorRow *find_row(OperatorTable *table, const CaseParts *name, Via via)
{
    Text key = {0};
    text_printf(&key, "%s%s%s", name->parts[PART_FAMILY], *name->parts[PART_OP] ? "." : "",
                name->parts[PART_OP]);
    if (via != VIA_NATIVE && via != VIA_EMULATED)
        text_printf(&key, " (%s)", via_names[via]);
    size_t position = MOST_ROWS;
    if (table->count < MOST_ROWS || name_set_has(&table->names, text_string(&key)))
        position = name_set_intern(&table->arena, &table->names, text_string(&key));
    if (position == table->count && position < MOST_ROWS)
        ARENA_PUSH(&table->arena, table->rows, table->count)->name =
            text_finish(&key, &table->arena);
    text_free(&key);
    return position < MOST_ROWS ? &table->rows[position] : &table->others;
}

static void note_bug(OperatorRow *row, size_t rank)
{
    size_t at = 0;
    while (at < row->bug_count && row->bugs[at] < rank)
        at++;
    if (at > MOST_BUGS || (at < row->bug_count && row->bugs[at] == rank))
        return;
    row->bug_count += row->bug_count <= MOST_BUGS;
    memmove(row->bugs + at + 1, row->bugs + at, (row->bug_count - 1 - at) * sizeof rank);
    row->bugs[at] = rank;
}

static void count_in(OperatorCell *cell, Mark mark)
{
    cell->counts[mark]++;
    cell->total++;
}

static void count_case(OperatorTable *table, const RunCase *entry)
{
    CaseParts name = case_parts(entry->result->name);
    OperatorRow *row = find_row(table, &name, entry->result->verdict.via);
    Mark mark = mark_of(entry->result);
    count_in(&row->cells[column_of(&name)], mark);
    count_in(&table->all.cells[column_of(&name)], mark);
    for (size_t i = 0; mark != MARK_SKIP && i < entry->cause_count; i++)
        note_bug(row, entry->causes[i]->rank);
}

/* The symbol touches its figure, so that no narrow screen parts them. */
static void add_cell(Text *text, const OperatorCell *cell)
{
    Mark worst = 0;
    while (worst < MARK_COUNT && !cell->counts[worst])
        worst++;
    if (worst == MARK_COUNT)
        return;
    const char *emphasis = worst <= MARK_KNOWN ? "**" : "";
    text_printf(text, " %s%s%s", emphasis, mark_info[worst].symbol,
                figure(cell->counts[worst]).text);
    if (cell->counts[worst] < cell->total)
        text_printf(text, "/%s", figure(cell->total).text);
    text_add(text, emphasis);
}

static void add_row(Text *text, const OperatorTable *table, const OperatorRow *row)
{
    size_t total = 0;
    for (size_t column = 0; column < COLUMNS; column++)
        total += row->cells[column].total;
    if (!total)
        return;
    text_add(text, "| ");
    add_markdown(text, row->name);
    for (size_t column = 0; column < COLUMNS; column++)
        if (table->all.cells[column].total) {
            text_add(text, " |");
            add_cell(text, &row->cells[column]);
        }
    text_printf(text, " | %s |", figure(total).text);
    for (size_t i = 0; i < MIN(row->bug_count, (size_t)MOST_BUGS); i++)
        text_printf(text, "%s %zu", i ? "," : "", row->bugs[i] + 1);
    text_add(text, row->bug_count > MOST_BUGS ? " and more |\n" : " |\n");
}

static void add_legend(Text *text)
{
    for (Mark mark = 0; mark < MARK_COUNT; mark++)
        text_printf(text, "%s`%s` %s", mark ? "; " : "", mark_info[mark].symbol,
                    mark_info[mark].meaning);
    text_add(
        text,
        ".\n\nA cell shows the first of these that it holds: `◆3/40` is 3 of 40 cases, and "
        "`✓40` all of them. So only `✓` and `!` mean that every case that ran was right. "
        "Vectors count under their scalar type. A lowered row ran other operations in place of "
        "its own. The last column has the numbers of the entries above.\n\n");
}

static void add_head(Text *text, const OperatorTable *table)
{
    Text rule = {0};
    text_add(text, "| operator |");
    for (size_t column = 0; column < COLUMNS; column++)
        if (table->all.cells[column].total) {
            text_printf(text, " %s |", column_names[column]);
            text_add(&rule, "--:|");
        }
    text_printf(text, " cases | see |\n|---|%s--:|---|\n", text_string(&rule));
    text_free(&rule);
}

static int compare_rows(const void *a, const void *b)
{
    return run_name_order(((const OperatorRow *)a)->name, ((const OperatorRow *)b)->name);
}

void add_markdown_operators(Text *text, const Run *run)
{
    OperatorTable table = {.others.name = "other operators", .all.name = "all"};
    for (size_t i = 0; i < run->case_count; i++)
        count_case(&table, &run->cases[i]);
    if (table.count)
        qsort(table.rows, table.count, sizeof *table.rows, compare_rows);
    add_legend(text);
    add_head(text, &table);
    for (size_t i = 0; i < table.count; i++)
        add_row(text, &table, &table.rows[i]);
    add_row(text, &table, &table.others);
    add_row(text, &table, &table.all);
    text_add(text, "\n");
    arena_free(&table.arena);
}
