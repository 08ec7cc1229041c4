#include "amdgpu/isa/disassembler_fallback.h"

#include "amdgpu/isa/operand.h"

#include <stdlib.h>
#include <string.h>

enum { VOPC_PREFIX = 0x3e, WRITES_EXEC = 0x10, DPP8 = 0xe9, DPP8_FETCH = 0xea, DPP16 = 0xfa };
enum { SOURCE_SCC = 253, LITERAL = 255, FIRST_VGPR = 256 };

/* ISA, "VOPC Opcodes": runs of opcodes that take the conditions in order, from `condition`. */
static const struct Run {
    bool rdna;
    unsigned first, count, condition;
    const char *type;
} runs[] = {
    {false, 0x20, 16, 0, "f16"}, {false, 0x40, 16, 0, "f32"}, {false, 0xa0, 8, 0, "i16"},
    {false, 0xa8, 8, 0, "u16"},  {false, 0xc0, 8, 0, "i32"},  {false, 0xc8, 8, 0, "u32"},
    {true, 0x00, 16, 0, "f32"},  {true, 0x80, 8, 0, "i32"},   {true, 0x89, 6, 1, "i16"},
    {true, 0xa9, 6, 1, "u16"},   {true, 0xc0, 8, 0, "u32"},   {true, 0xc8, 8, 0, "f16"},
    {true, 0xe8, 8, 8, "f16"},
};

static bool add_mnemonic(Text *text, unsigned opcode, bool rdna)
{
    static const char *const floats[] = {"f", "lt",  "eq",  "le",  "gt",  "lg",  "ge",  "o",
                                         "u", "nge", "nlg", "ngt", "nle", "neq", "nlt", "tru"};
    static const char *const integers[] = {"f", "lt", "eq", "le", "gt", "ne", "ge", "t"};
    for (const struct Run *run = runs; run < runs + COUNT_OF(runs); run++) {
        unsigned index = (opcode & ~(unsigned)WRITES_EXEC) - run->first;
        if (run->rdna == rdna && index < run->count) {
            text_printf(text, "\tv_cmp%s_%s_%s_dpp ", opcode & WRITES_EXEC ? "x" : "",
                        (*run->type == 'f' ? floats : integers)[run->condition + index], run->type);
            return true;
        }
    }
    return false;
}

static void add_source(Text *text, unsigned vgpr, unsigned negate_and_absolute)
{
    const char *bar = negate_and_absolute & 2 ? "|" : "";
    text_printf(text, "%s%sv%u%s", negate_and_absolute & 1 ? "-" : "", bar, vgpr & 0xff, bar);
}

static void add_list(Text *text, const char *name, uint32_t packed, unsigned count, unsigned bits)
{
    text_printf(text, " %s:", name);
    for (unsigned i = 0; i < count; i++)
        text_printf(text, "%c%u", i ? ',' : '[', packed >> i * bits & ((1u << bits) - 1));
    text_add(text, "]");
}

/* A control that isn't named here is left for the decoder to refuse. */
static void add_dpp16(Text *text, uint32_t word)
{
    static const char *const by_row[] = {"row_shl", "row_shr",   "row_ror",  NULL,
                                         NULL,      "row_share", "row_xmask"};
    static const char *const by_wave[] = {"wave_shl", "wave_rol", "wave_shr", "wave_ror"};
    unsigned control = word >> 8 & 0x1ff, row = control / 16 - 16;
    if (control < 0x100)
        add_list(text, "quad_perm", control, 4, 2);
    else if (control == 0x140 || control == 0x141)
        text_add(text, control & 1 ? " row_half_mirror" : " row_mirror");
    else if (control == 0x142 || control == 0x143)
        text_add(text, control & 1 ? " row_bcast:31" : " row_bcast:15");
    else if (control / 16 == 0x13 && control % 4 == 0)
        text_printf(text, " %s:1", by_wave[control % 16 / 4]);
    else if (row < COUNT_OF(by_row) && by_row[row])
        text_printf(text, " %s:%u", by_row[row], control % 16);
    text_printf(text, " row_mask:0x%x bank_mask:0x%x%s%s", word >> 28, word >> 24 & 15,
                word >> 19 & 1 ? " bound_ctrl:1" : "", word >> 18 & 1 ? " fi:1" : "");
}

static bool add_comparison(Text *text, const uint32_t words[2], bool rdna, unsigned wave_size)
{
    unsigned kind = words[0] & 0x1ff, opcode = words[0] >> 17 & 0xff;
    if (words[0] >> 25 != VOPC_PREFIX || (kind != DPP16 && kind != DPP8 && kind != DPP8_FETCH) ||
        !add_mnemonic(text, opcode, rdna))
        return false;
    if (!rdna || !(opcode & WRITES_EXEC))
        text_add(text, wave_size == 32 ? "vcc_lo, " : "vcc, ");
    unsigned signs = kind == DPP16 ? words[1] >> 20 : 0;
    add_source(text, words[1], signs);
    text_add(text, ", ");
    add_source(text, words[0] >> 9, signs >> 2);
    if (kind == DPP16)
        add_dpp16(text, words[1]);
    else
        add_list(text, "dpp8", words[1] >> 8, 8, 3);
    text_add(text, kind == DPP8_FETCH ? " fi:1" : "");
    return true;
}

/* ISA, "Instruction Operands". Constants of 16-bit moves are integers or literals. */
static bool add_operand(Text *text, unsigned code, uint32_t literal)
{
    if (code >= FIRST_VGPR)
        text_printf(text, "v%u", code - FIRST_VGPR);
    else if (code < NUMBERED_SGPRS)
        text_printf(text, "s%u", code);
    else if (code == REGISTER_VCC || code == REGISTER_VCC + 1)
        text_add(text, code == REGISTER_VCC ? "vcc_lo" : "vcc_hi");
    else if (code == SOURCE_SCC)
        text_add(text, "src_scc");
    else if (code >= 128 && code <= 208)
        text_printf(text, "%d", code <= 192 ? (int)code - 128 : 192 - (int)code);
    else if (code == LITERAL)
        text_printf(text, "0x%x", literal);
    else
        return false;
    return true;
}

/* Returns how many words it took, or 0. The long form's op_sel is read from the encoding later. */
static unsigned add_half_move(Text *text, const uint32_t words[2])
{
    enum { VOP1_PREFIX = 0x3f, MOVE = 0x1c, SWAP = 0x66 };
    const uint32_t plain_long_move = 0xd59c0000;
    unsigned opcode = words[0] >> 9 & 0xff, source = words[0] & 0x1ff;
    if ((words[0] & 0xffff8700) == plain_long_move && words[1] != LITERAL && words[1] < 0x200) {
        text_printf(text, "\tv_mov_b16_e64 v%u, ", words[0] & 0xff);
        return add_operand(text, words[1], 0) ? 2 : 0;
    }
    if (words[0] >> 25 != VOP1_PREFIX || (opcode != MOVE && opcode != SWAP))
        return 0;
    text_printf(text, "\tv_%s_b16_e32 v%u, ", opcode == MOVE ? "mov" : "swap",
                words[0] >> 17 & 0xff);
    return !add_operand(text, source, words[1]) ? 0 : source == LITERAL ? 2 : 1;
}

/* From GFX10 a move takes the float modifiers (ACO's can_use_input_modifiers), which LLVM denies.
 */
static bool add_signed_move(Text *text, const uint32_t words[2])
{
    const uint32_t move = 0x7e000200 | DPP16, destination = 0xffu << 17;
    if ((words[0] & ~destination) != move)
        return false;
    text_printf(text, "\tv_mov_b32_dpp v%u, ", words[0] >> 17 & 0xff);
    add_source(text, words[1], words[1] >> 20);
    add_dpp16(text, words[1]);
    return true;
}

unsigned fallback_spell(Text *text, const uint32_t words[2], Generation generation,
                        unsigned wave_size)
{
    if (generation >= GFX10 && add_signed_move(text, words))
        return 2;
    if (generation >= GFX11)
        return add_half_move(text, words);
    return add_comparison(text, words, generation >= GFX10, wave_size) ? 2 : 0;
}

/* LLVM 22 drops the control's eighth bit from a VOP3P instruction such as v_fma_mixlo_f16. */
const char *fallback_respell_dpp(Arena *arena, const char *text, const uint32_t *words,
                                 unsigned word_count)
{
    enum { VOP3P_PREFIX = 0xcc };
    bool packed = word_count == 3 && words[0] >> 24 == VOP3P_PREFIX && (words[1] & 0x1ff) == DPP16;
    const char *control = packed ? strstr(text, " quad_perm:") : NULL;
    if (!control)
        return text;
    Text respelled = {0};
    text_add_bytes(&respelled, text, (size_t)(control - text));
    add_dpp16(&respelled, words[2]);
    return text_finish(&respelled, arena);
}

/* Returns the end of the line, or NULL unless its comment holds exactly one word. */
static const char *read_lone_word(const char *line, uint32_t *word)
{
    const char *comment = line + strcspn(line, ";\n");
    if (!starts_with(comment, "; "))
        return NULL;
    char *end;
    *word = (uint32_t)strtoul(comment + 2, &end, 16);
    return *end == '\n' ? end : NULL;
}

/* The disassembler gives up on one word, and prints any second word on a line of its own. Returns
 * the end of the last line used, or NULL. */
static const char *respell(Text *text, const char *line, Generation generation, unsigned wave_size)
{
    uint32_t words[2] = {0};
    const char *ends[2] = {read_lone_word(line, &words[0])};
    if (!ends[0])
        return NULL;
    ends[1] = read_lone_word(ends[0] + 1, &words[1]);
    unsigned count = fallback_spell(text, words, generation, wave_size);
    text_printf(text, " ; %08x", words[0]);
    if (count == 2)
        text_printf(text, " %08x\n", words[1]);
    return count ? ends[count - 1] : NULL;
}

const char *fallback_respell_listing(Arena *arena, const char *text, Generation generation,
                                     unsigned wave_size)
{
    Text whole = {0};
    for (const char *invalid; (invalid = strstr(text, INVALID_INSTRUCTION));) {
        Text line = {0};
        const char *end = respell(&line, invalid, generation, wave_size);
        text_add_bytes(&whole, text, (size_t)(invalid - text));
        text_add(&whole, end ? text_string(&line) : INVALID_INSTRUCTION);
        text = end ? end : invalid + strlen(INVALID_INSTRUCTION);
        text_free(&line);
    }
    text_add(&whole, text);
    return text_finish(&whole, arena);
}
