/* Holds each memory cell's first and last value against the accesses in an access log. */
#include "judge/recording.h"

#include "base/text.h"
#include "ir/cells.h"
#include "oracle/float_cell.h"
#include "oracle/operations/oracles.h"

#include <math.h>

typedef struct {
    Judge *judge;
    const PlacedStep *placed;
    unsigned address;
    History history;
    const LogEntry **entries; /* one for each access */
    Ordering ordering;
    size_t culprit;   /* the access to show */
    FloatCell floats; /* exact for integers */
} Cell;

static const char *format_value(const Cell *cell, uint64_t value)
{
    const Step *step = cell->placed->step;
    char text[SCALAR_TEXT_SIZE];
    return arena_strdup(cell->judge->arena,
                        scalar_format(step->type.scalar, value,
                                      combiner_is_bitwise(step->operation->combiner), text));
}

static const char *format_access(const Cell *cell, uint64_t result, uint64_t left)
{
    return arena_printf(cell->judge->arena, "%s, leaving %s", format_value(cell, result),
                        format_value(cell, left));
}

static bool is_stray(const Cell *cell, size_t i)
{
    return cell->ordering.stray && cell->ordering.stray[i];
}

static bool is_beside_culprit(const Cell *cell, size_t i)
{
    const LogEntry *a = cell->entries[i], *b = cell->entries[cell->culprit];
    return a->workgroup == b->workgroup && a->subgroup == b->subgroup && a->visit == b->visit;
}

static void fill_row(const Cell *cell, size_t i, LaneRow *row)
{
    Arena *arena = cell->judge->arena;
    const LogEntry *entry = cell->entries[i];
    Access access = cell->history.accesses[i];
    uint64_t unclaimed = cell->ordering.unclaimed;
    if (step_has_operand(cell->placed->step))
        row->input = format_value(cell, entry->operand);
    if (cell->placed->step->cells.result_unused || cell->floats.promise == CELL_ROUNDED) {
        row->expected = arena_printf(arena, "%s in the end", format_value(cell, unclaimed));
        row->actual = arena_printf(arena, "%s in the end", format_value(cell, cell->history.last));
        return;
    }
    row->expected = row->actual = format_access(cell, entry->result, access.left);
    if (is_stray(cell, i)) {
        uint64_t ones = scalar_all_ones(cell->placed->step->type.scalar);
        row->expected =
            arena_printf(arena, "an unclaimed value, such as %s",
                         format_value(cell, (unclaimed + entry->result - access.found) & ones));
    } else if (row->wrong) {
        row->actual = format_access(cell, entry->result, cell->history.last);
    }
}

static const char *format_story(const Cell *cell)
{
    Judge *judge = cell->judge;
    const Step *step = cell->placed->step;
    Text text = {0};
    if (cell->history.count) {
        const LogEntry *entry = cell->entries[cell->culprit];
        text_printf(&text, "%s, ", format_place(judge, entry->site, entry->visit));
    }
    if (judge->program->batch.items[cell->placed->case_index]->step_count > 1)
        text_printf(&text, "%s.%s, ", step->family->name, step->operation->name);
    text_printf(&text, "cell %u, which went from %s to %s in %zu access%s", cell->address,
                format_value(cell, cell->history.first), format_value(cell, cell->history.last),
                cell->history.count, cell->history.count == 1 ? "" : "es");
    return text_finish(&text, judge->arena);
}

/* An atomic that is alone finds the cell's first value. Among others, a stray one found what no
 * order gives. */
static void note_culprit_output(const Cell *cell, Evidence *evidence)
{
    Judge *judge = cell->judge;
    const Step *step = cell->placed->step;
    if (!cell->history.count || !is_stray(cell, cell->culprit) || judge->program->setting.bare)
        return;
    const LogEntry *entry = cell->entries[cell->culprit];
    OutputPlace place = {cell->placed->result, entry->visit, entry->lane};
    if (cell->history.count == 1 && step->operation->kind != OPERATION_QUEUE &&
        !scalar_is_float(step->type.scalar))
        note_expected_output(judge, evidence, place, cell->history.first);
    else
        note_ruled_out(judge, evidence, place);
}

/* Shows the lanes that used the cell together with the culprit. */
static void explain(const Cell *cell, Status status, const char *rule_name, const char *rule)
{
    Judge *judge = cell->judge;
    Finding finding = {status, rule, 0, cell->history.count ? 0 : judge->subgroup.present};
    finding.breakage.rule = rule_name;
    for (size_t i = 0; i < cell->history.count; i++) {
        if (!is_beside_culprit(cell, i))
            continue;
        LaneMask lane = lane_bit(cell->entries[i]->lane);
        finding.active |= lane;
        finding.wrong |=
            !cell->ordering.stray || is_stray(cell, i) || i == cell->culprit ? lane : 0;
    }
    if (cell->history.count) {
        const LogEntry *culprit = cell->entries[cell->culprit];
        load_subgroup(judge, culprit->workgroup, culprit->subgroup, judge->subgroup.count);
    }
    Evidence *evidence = note_finding(judge, cell->placed->case_index, finding);
    if (!evidence)
        return;
    evidence->where = format_story(cell);
    note_culprit_output(cell, evidence);
    for (size_t i = 0; i < cell->history.count; i++)
        if (is_beside_culprit(cell, i)) {
            LaneMask earlier = judge->subgroup.present & lanes_below(cell->entries[i]->lane);
            fill_row(cell, i, &evidence->rows[lanes_count(earlier)]);
        }
}

/* The first stray access; failing that, the last whose value never reached the cell. */
static size_t find_culprit(const Cell *cell)
{
    size_t culprit = 0;
    for (size_t i = 0; i < cell->history.count; i++) {
        if (is_stray(cell, i))
            return i;
        if (cell->history.accesses[i].left == cell->ordering.unclaimed)
            culprit = i;
    }
    return culprit;
}

/* Lanes that stayed apart after the elected lane's branch never learnt their slots. */
static bool check_rejoining(Cell *cell)
{
    for (size_t i = 0; cell->placed->step->operation->branches && i < cell->history.count; i++) {
        if (cell->entries[i]->result != QUEUE_NOT_REJOINED)
            continue;
        cell->culprit = i;
        if (lanes_rejoin(&cell->judge->program->setting, cell->entries[i]->site))
            explain(cell, STATUS_FAIL, "queue-rejoining",
                    "Lanes rejoin after a branch in uniform flow, and after any branch under "
                    "maximal reconvergence (SPIR-V 2.2.5; SPV_KHR_maximal_reconvergence).");
        else
            explain(cell, STATUS_WARN, "queue-rejoining",
                    "The lanes did not rejoin after the elected lane's branch. Divergent flow "
                    "allows that (SPIR-V 2.2.5), but it breaks the usual way to append.");
        return false;
    }
    return true;
}

/* Where nothing is promised, lanes may join or part between the count and the election. */
static bool may_regroup(const Cell *cell)
{
    const Setting *setting = &cell->judge->program->setting;
    Reconvergence rules = binding_reconvergence(setting);
    for (size_t i = 0; cell->placed->step->operation->branches && i < cell->history.count; i++)
        if (setting->flow->sites[cell->entries[i]->site].promise[rules] == PROMISE_NOTHING)
            return true;
    return false;
}

static void check_rounded_sum(Cell *cell)
{
    Scalar scalar = cell->placed->step->type.scalar;
    if (fabs(float_to_double(scalar, cell->history.last) - cell->floats.ideal) <=
        cell->floats.allowed)
        return;
    cell->ordering.unclaimed = float_from_double(scalar, cell->floats.ideal);
    explain(cell, STATUS_FAIL, "rounded-sum", rounded_cell_rule);
}

static void check_order(Cell *cell)
{
    const Step *step = cell->placed->step;
    const Operation *operation = step->operation;
    const Scratch *scratch = &cell->judge->scratch;
    if (step->cells.result_unused) {
        cell->ordering.unclaimed =
            possible_last_value(operation->access, step_read_scalar(step), operation->combiner,
                                cell->history, scratch->values);
        cell->ordering.explained = cell->ordering.unclaimed == cell->history.last;
    } else {
        cell->ordering = find_order(scratch->orderer, cell->history);
    }
    if (cell->ordering.explained)
        return;
    cell->culprit = find_culprit(cell);
    if (may_regroup(cell))
        explain(cell, STATUS_WARN, "regrouping",
                "A queue skipped or repeated a slot, in a flow where lanes may regroup between one "
                "subgroup operation and the next (SPIR-V 2.2.5; SPV_KHR_maximal_reconvergence).");
    else if (cell->floats.promise == CELL_ADVISORY)
        explain(cell, STATUS_WARN, "serial-order", float_cell_advice);
    else if (operation->kind == OPERATION_QUEUE)
        explain(cell, STATUS_FAIL, "queue-slots", queue_rule);
    else
        explain(cell, STATUS_FAIL, "serial-order", serial_rule);
}

static void check_cell(Cell *cell)
{
    const Step *step = cell->placed->step;
    if (scalar_is_float(step->type.scalar))
        cell->floats =
            float_cell(step->type.scalar, step->operation->combiner, cell->placed->floats_preserved,
                       cell->history, cell->judge->scratch.values);
    if (cell->floats.promise == CELL_ROUNDED)
        check_rounded_sum(cell);
    else if (cell->floats.promise != CELL_OPEN && check_rejoining(cell))
        check_order(cell);
}

static void read_history(Cell *cell, size_t index)
{
    const Step *step = cell->placed->step;
    const Scratch *scratch = &cell->judge->scratch;
    const AccessLog *access_log = access_log_of(cell->judge, cell->placed);
    size_t count = 0;
    for (const LogEntry *entry = access_log->entries;
         entry < access_log->entries + access_log->count; entry++) {
        if (entry->address != cell->address)
            continue;
        scratch->entries[count] = entry;
        scratch->values[count] = entry->operand;
        scratch->accesses[count++] = step->operation->access(
            step_read_scalar(step), step->operation->combiner, entry->operand, entry->result);
    }
    cell->entries = scratch->entries;
    uint64_t last = column_read_scalar(cell->placed->cells, cell->judge->output, index);
    cell->history = (History){cell_first_value(cell->judge->program, cell->placed, index),
                              cell_value(step->type.scalar, last), scratch->accesses, count};
}

void check_cells(Judge *judge, const PlacedStep *placed)
{
    size_t first =
        first_cell(judge->program, placed->step, judge->subgroup.workgroup, judge->subgroup.id);
    for (unsigned address = 0; address < step_addresses(placed->step); address++) {
        Cell cell = {judge, placed, address};
        read_history(&cell, first + address);
        check_cell(&cell);
    }
}
