/* An emulated target's machine code, marked where the wrong lanes are stored. The oracle knows no
 * register's right value, so that store is the first place where they are certainly wrong. */
#include "repro/reproducer.h"

#include "isa_lint/dataflow.h"

#include <ctype.h>

/* Scalar registers, then vector ones. */
typedef bool Needed[2][VGPR_COUNT];

static const ReproCheck *first_unmet(const ReproDispatch *dispatch)
{
    for (size_t i = 0; i < dispatch->check_count; i++)
        if (!dispatch->checks[i].expected.premise && !check_was_met(dispatch, &dispatch->checks[i]))
            return &dispatch->checks[i];
    return NULL;
}

static bool is_store(const Instruction *instruction)
{
    return starts_with(instruction->mnemonic, "buffer_store");
}

static bool is_load(const Instruction *instruction)
{
    return strstr(instruction->mnemonic, "_load");
}

/* The store without which the wrong value is not there. Leaves `store` alone if there is none. */
static bool find_store(const Reproducer *reproducer, const Assembly *code, size_t *store,
                       Error *error)
{
    const ReproCheck *wrong = first_unmet(&reproducer->dispatch);
    Capture *capture = reproducer->capture;
    for (size_t i = 0; wrong && i < code->count; i++) {
        if (!is_store(&code->instructions[i]))
            continue;
        FailingCase maimed = {reproducer->dispatched};
        const ReproBuffer *seen = &reproducer->dispatch.buffers[wrong->buffer];
        uint8_t *captured = capture->bytes + capture->starts[wrong->buffer];
        capture->dropped_line = code->instructions[i].line;
        memcpy(captured, seen->after, seen->size);
        if (!look_for_failure(reproducer->executor, reproducer->arena, &maimed, 1, error))
            return false;
        if (checked_bits(wrong, captured) != checked_bits(wrong, seen->after)) {
            *store = i;
            break;
        }
    }
    return true;
}

static void need_operand(Needed needed, const Operand *operand)
{
    for (unsigned i = 0; operand_is_register(operand) && i < operand->count; i++)
        needed[operand->kind == OPERAND_VGPR][MIN(operand->index + i, VGPR_COUNT - 1u)] = true;
}

/* Whether it writes a needed register. One that it wholly replaces is needed no further back. */
static bool supplies(const Instruction *instruction, Needed needed)
{
    bool any = false;
    for (unsigned vector = 0; vector < 2; vector++)
        for (unsigned index = 0; index < VGPR_COUNT; index++) {
            Register each = {vector ? OPERAND_VGPR : OPERAND_SGPR, index};
            if (!needed[vector][index] || !instruction_writes(instruction, each))
                continue;
            any = true;
            needed[vector][index] = instruction_reads(instruction, each) && !is_load(instruction);
        }
    return any;
}

/* Follows the stored registers back through the text, as far as the loads. */
static void trace_back(const Assembly *code, size_t store, const char **marks)
{
    Needed needed = {{false}};
    need_operand(needed, &code->instructions[store].operands[0]);
    for (size_t i = store; i-- > 0;) {
        const Instruction *each = &code->instructions[i];
        if (!supplies(each, needed))
            continue;
        marks[i] = "leads to it";
        for (unsigned o = first_source(each); !is_load(each) && o < each->operand_count; o++)
            need_operand(needed, &each->operands[o]);
    }
}

static const char *describe_wrong_lanes(const Reproducer *reproducer)
{
    enum { MOST_SHOWN = 4 };
    const Evidence *evidence = &reproducer->shrunk.smallest.result.verdict.evidence;
    Text text = {0};
    unsigned shown = 0;
    for (const LaneRow *row = evidence->rows; row < evidence->rows + evidence->row_count; row++)
        if (row->wrong && shown++ < MOST_SHOWN)
            text_printf(&text, "%s%s has %s, expected %s", text.length ? "; " : "",
                        same_text(evidence->where, BY_BYTE_OFFSET)
                            ? row->input
                            : arena_printf(reproducer->arena, "lane %u", row->lane),
                        row->actual, row->expected);
    if (shown > MOST_SHOWN)
        text_printf(&text, "; %u more are wrong", shown - MOST_SHOWN);
    return text_finish(&text, reproducer->arena);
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

const char *write_marked_code(const Reproducer *reproducer, Error *error)
{
    Assembly code;
    if (!assembly_parse(reproducer->arena, reproducer->machine_code, &code, &(Error){0}))
        code = (Assembly){0};
    size_t store = code.count;
    if (!find_store(reproducer, &code, &store, error))
        return NULL;
    const char **marks = ARENA_NEW(reproducer->arena, const char *, code.count);
    Text text = {0};
    if (store < code.count) {
        marks[store] = arena_printf(reproducer->arena, "FIRST WRONG HERE: %s",
                                    describe_wrong_lanes(reproducer));
        trace_back(&code, store, marks);
    } else if (reproducer->dispatch.buffers->after) {
        text_printf(&text, "; No one store is to blame: %s\n", describe_wrong_lanes(reproducer));
    }
    add_marked_lines(&text,
                     *reproducer->machine_code ? reproducer->machine_code
                                               : "; The compiler gave no code.",
                     &code, marks);
    char *marked = text_finish(&text, reproducer->arena);
    for (char *c = marked; *c; c++)
        if (iscntrl((unsigned char)*c) && *c != '\n' && *c != '\t')
            *c = '?';
    return marked;
}
