/* An emulated target's machine code, marked where the wrong lanes are stored. The oracle knows no
 * register's right value, so that store is the first place where they are certainly wrong. */
#include "repro/exhibit.h"

#include "target/amd/assembly.h"

enum { REGISTER_COUNT = VGPR_COUNT + REGISTER_SCC + 2 };

static const Demand *first_unmet(const Exhibit *exhibit)
{
    for (size_t i = 0; i < exhibit->demand_count; i++)
        if (!exhibit->demands[i].premise && !demand_is_met(&exhibit->demands[i], exhibit->output))
            return &exhibit->demands[i];
    return NULL;
}

static bool is_store(const Instruction *instruction)
{
    return starts_with(instruction->mnemonic, "buffer_store");
}

/* The store without which the wrong value is not there. Leaves `store` alone if there is none. */
static bool find_store(const Exhibit *exhibit, const Assembly *code, size_t *store, Error *error)
{
    const Demand *wrong = first_unmet(exhibit);
    Capture *capture = exhibit->capture;
    for (size_t i = 0; wrong && i < code->count; i++) {
        if (!is_store(&code->instructions[i]))
            continue;
        Specimen maimed = {exhibit->shrunk.smallest.subject};
        capture->dropped_line = code->instructions[i].line;
        memcpy(capture->output, exhibit->output, capture->output_bytes);
        if (!look_for_failure(exhibit->lab, exhibit->arena, &maimed, 1, error))
            return false;
        if (demand_read(wrong, capture->output) != demand_read(wrong, exhibit->output)) {
            *store = i;
            break;
        }
    }
    return true;
}

/* Sets the operand's registers, and says whether any was set before. */
static bool set_registers(bool *registers, const Operand *operand, bool value)
{
    bool any = false;
    if (operand->kind != OPERAND_VGPR && operand->kind != OPERAND_SGPR)
        return false;
    unsigned first = operand->index + (operand->kind == OPERAND_SGPR ? VGPR_COUNT : 0);
    for (unsigned i = first; i < MIN(first + operand->count, REGISTER_COUNT); i++) {
        any |= registers[i];
        registers[i] = value;
    }
    return any;
}

static bool reads_any(const bool *registers, const Operand *operand)
{
    bool copy[REGISTER_COUNT];
    return set_registers(memcpy(copy, registers, sizeof copy), operand, false);
}

/* Follows the stored registers back through the text, as far as the loads. */
static void trace_back(const Assembly *code, size_t store, const char **marks)
{
    bool needed[REGISTER_COUNT] = {false};
    set_registers(needed, &code->instructions[store].operands[0], true);
    for (size_t i = store; i-- > 0;) {
        const Instruction *each = &code->instructions[i];
        if (!each->operand_count || is_store(each) || starts_with(each->mnemonic, "s_cmp") ||
            !reads_any(needed, &each->operands[0]))
            continue;
        marks[i] = "leads to it";
        bool keeps_some = strstr(each->suffix, "dpp") || strstr(each->suffix, "sdwa") ||
                          starts_with(each->mnemonic, "v_writelane");
        if (!keeps_some)
            set_registers(needed, &each->operands[0], false);
        for (unsigned o = 1; !strstr(each->mnemonic, "_load") && o < each->operand_count; o++)
            set_registers(needed, &each->operands[o], true);
    }
}

static const char *describe_wrong_lanes(const Exhibit *exhibit)
{
    enum { MOST_SHOWN = 4 };
    const Evidence *evidence = &exhibit->shrunk.smallest.result.verdict.evidence;
    Text text = {0};
    unsigned shown = 0;
    for (const LaneRow *row = evidence->rows; row < evidence->rows + evidence->row_count; row++)
        if (row->wrong && shown++ < MOST_SHOWN)
            text_printf(&text, "%slane %u has %s, expected %s", text.length ? "; " : "", row->lane,
                        row->actual, row->expected);
    if (shown > MOST_SHOWN)
        text_printf(&text, "; %u more lanes are wrong", shown - MOST_SHOWN);
    return text_finish(&text, exhibit->arena);
}

static void add_marked_lines(Text *text, const char *rest, const Assembly *code, const char **marks)
{
    size_t next = 0;
    for (unsigned line = 1; *rest; line++) {
        int length = (int)strcspn(rest, "\n");
        const char *mark = NULL;
        for (; next < code->count && code->instructions[next].line == line; next++)
            mark = marks[next] ? marks[next] : mark;
        text_printf(text, "%.*s%s%s\n", length, rest, mark ? "  <- " : "", mark ? mark : "");
        rest += length + (rest[length] == '\n');
    }
}

const char *write_marked_code(const Exhibit *exhibit, Error *error)
{
    Assembly code;
    if (!assembly_parse(exhibit->arena, exhibit->machine_code, &code, &(Error){0}))
        code = (Assembly){0};
    size_t store = code.count;
    if (!find_store(exhibit, &code, &store, error))
        return NULL;
    const char **marks = ARENA_NEW(exhibit->arena, const char *, code.count);
    Text text = {0};
    if (store < code.count) {
        marks[store] =
            arena_printf(exhibit->arena, "FIRST WRONG HERE: %s", describe_wrong_lanes(exhibit));
        trace_back(&code, store, marks);
    } else if (exhibit->output) {
        text_printf(&text, "; No one store is to blame: %s\n", describe_wrong_lanes(exhibit));
    }
    add_marked_lines(
        &text, *exhibit->machine_code ? exhibit->machine_code : "; The compiler gave no code.",
        &code, marks);
    return text_finish(&text, exhibit->arena);
}
