#include "amdgpu/isa/disassembler.h"

#include "amdgpu/isa/disassembler_fallback.h"
#include "amdgpu/isa/operand.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_WORDS = 1 << 20, MAX_LINE = 256, LONGEST_ENCODING = 5 };

typedef struct {
    const char *text;
    size_t at, length; /* in words */
} CodeLine;

typedef struct {
    const Llvm *llvm;
    void *const *contexts; /* the second may be NULL */
    TextCache *cache;
    Generation generation;
    unsigned wave_size;
    const uint32_t *words;
    size_t count;
} CodeReader;

static size_t ask_llvm(const CodeReader *reader, const uint32_t *words, char text[MAX_LINE])
{
    size_t bytes = 0;
    for (size_t i = 0; i < 2 && reader->contexts[i] && !bytes; i++)
        bytes = reader->llvm->instruction(reader->contexts[i], words,
                                          LONGEST_ENCODING * sizeof *words, 0, text, MAX_LINE);
    return bytes / sizeof *words;
}

/* ACO puts a constant 0 in the fields of the sources that a VOP3 instruction doesn't have, and for
 * some instructions LLVM insists on zero bits there. */
static size_t read_without_filler(const CodeReader *reader, const uint32_t *original,
                                  char text[MAX_LINE])
{
    enum { ZERO = 0x80 };
    uint32_t words[LONGEST_ENCODING];
    memcpy(words, original, sizeof words);
    size_t length = 0;
    for (unsigned shift = 18; shift && !length && (words[1] >> shift & 0x1ff) == ZERO; shift -= 9) {
        words[1] ^= (uint32_t)ZERO << shift;
        length = ask_llvm(reader, words, text);
    }
    return length;
}

/* LLVM knows only some of the integer additions that can saturate. */
static size_t read_without_clamp(const CodeReader *reader, uint32_t *words, char text[MAX_LINE])
{
    enum { CLAMP = 1 << 15 };
    if (!(words[0] & CLAMP))
        return 0;
    words[0] ^= CLAMP;
    size_t length = ask_llvm(reader, words, text), used = length ? strlen(text) : 0;
    snprintf(text + used, MAX_LINE - used, " clamp");
    return length;
}

/* The fields of RDNA's memory instructions that name a run of SGPRs. */
typedef struct {
    unsigned encoding, word, shift, bits, scale, operand;
} TupleField;

enum { SMEM = 0x3d, MUBUF = 0x38, MTBUF = 0x3a, VBUFFER = 0x31, FIRST_TO_REACH_VCC = 92 };
static const TupleField tuple_fields[] = {
    {SMEM, 0, 6, 7, 1, 0},   {SMEM, 0, 0, 6, 2, 1},    {MUBUF, 1, 16, 5, 4, 2},
    {MTBUF, 1, 16, 5, 4, 2}, {VBUFFER, 1, 9, 7, 1, 2},
};

/* 0 unless the instruction has that field, and the run may reach VCC. */
static unsigned high_tuple(const TupleField *field, const uint32_t *words)
{
    unsigned first =
        (words[field->word] >> field->shift & ((1u << field->bits) - 1)) * field->scale;
    bool high = first >= FIRST_TO_REACH_VCC && first < NUMBERED_SGPRS;
    return words[0] >> 26 == field->encoding && high ? first : 0;
}

/* The operand is "s0" or "s[0:3]", and moves up to `first`. */
static void raise_operand(char text[MAX_LINE], unsigned operand, unsigned first)
{
    char *start = strchr(text, ' '), *rest, tail[MAX_LINE];
    for (unsigned i = 0; start && i < operand; i++)
        start = strchr(start + 1, ' ');
    if (!start)
        return;
    const char *last = after_prefix(start, " s[0:");
    unsigned long more = last ? strtoul(last, NULL, 10) : 0;
    rest = start + strcspn(start, ",");
    snprintf(tail, sizeof tail, "%s", rest);
    snprintf(start, MAX_LINE - (size_t)(start - text), " s[%u:%lu]%s", first, first + more, tail);
}

/* From GFX10 VCC is also s106 and s107, and ACO lets a run of SGPRs end there. LLVM has no name for
 * such a run, so it is shown one that starts at s0. */
static size_t read_with_tuples_lowered(const CodeReader *reader, const uint32_t *original,
                                       char text[MAX_LINE])
{
    uint32_t words[LONGEST_ENCODING];
    memcpy(words, original, sizeof words);
    const TupleField *end = tuple_fields + COUNT_OF(tuple_fields);
    for (const TupleField *field = tuple_fields; field < end; field++)
        words[field->word] ^= high_tuple(field, original) / field->scale << field->shift;
    size_t length = ask_llvm(reader, words, text);
    for (const TupleField *field = tuple_fields; length && field < end; field++)
        if (high_tuple(field, original))
            raise_operand(text, field->operand, high_tuple(field, original));
    return length;
}

/* Its length is 0 if it can't be read. */
static CodeLine read_line(const CodeReader *reader, Arena *arena, size_t at)
{
    enum { GCN_VOP3 = 0x34, RDNA_VOP3 = 0x35 };
    uint32_t words[LONGEST_ENCODING] = {0};
    memcpy(words, reader->words + at, MIN(reader->count - at, COUNT_OF(words)) * sizeof *words);
    char text[MAX_LINE];
    size_t length;
    const char *known = text_cache_find(reader->cache, words, &length);
    if (!known && (length = ask_llvm(reader, words, text)))
        text_cache_add(reader->cache, words, length, known = text);
    if (known)
        return (CodeLine){arena_strdup(arena, known), at, length};
    Text spelled = {0};
    length = fallback_spell(&spelled, words, reader->generation, reader->wave_size);
    CodeLine line = {text_finish(&spelled, arena), at, length};
    if (length)
        return line;
    if (words[0] >> 26 == (reader->generation >= GFX10 ? RDNA_VOP3 : GCN_VOP3) &&
        !(length = read_without_filler(reader, words, text)))
        length = read_without_clamp(reader, words, text);
    else if (!length && reader->generation >= GFX10)
        length = read_with_tuples_lowered(reader, words, text);
    return (CodeLine){length ? arena_strdup(arena, text) : "\t" INVALID_INSTRUCTION, at, length};
}

/* ISA, "SOPP": a branch holds a signed count of words from the next instruction. */
static bool find_target(const CodeReader *reader, const CodeLine *line, size_t *target)
{
    if (!starts_with(line->text, "\ts_branch") && !starts_with(line->text, "\ts_cbranch_"))
        return false;
    *target = line->at + 1 + (size_t)(int16_t)reader->words[line->at];
    return true;
}

static bool stops_flow(const CodeLine *line)
{
    return starts_with(line->text, "\ts_endpgm") || starts_with(line->text, "\ts_branch") ||
           starts_with(line->text, "\ts_setpc");
}

/* Constants follow the code, so reading must stop where it does. A computed jump hides its target,
 * and after one only the padding that ends every shader shows where that is. */
static size_t read_lines(const CodeReader *reader, Arena *arena, CodeLine **lines)
{
    const uint32_t code_end = 0xbf9f0000;
    size_t count = 0, furthest = 0, target;
    bool jumps_blindly = false;
    for (size_t at = 0; at < reader->count && reader->words[at] != code_end;) {
        CodeLine line = *ARENA_PUSH(arena, *lines, count) = read_line(reader, arena, at);
        at += line.length;
        if (find_target(reader, &line, &target) && target < reader->count)
            furthest = MAX(furthest, target);
        jumps_blindly |= starts_with(line.text, "\ts_setpc");
        if (!line.length || (stops_flow(&line) && at > furthest && !jumps_blindly))
            break;
    }
    return count;
}

static void print_line(Text *text, const CodeReader *reader, const CodeLine *line, size_t end)
{
    size_t target;
    if (find_target(reader, line, &target))
        text_printf(text, "%.*s L%zx", (int)strcspn(line->text, " "), line->text, 4 * target);
    else
        text_add(text, line->text);
    text_add(text, " ;");
    for (size_t at = line->at; at < end; at++)
        text_printf(text, " %08x", reader->words[at]);
    text_add(text, "\n");
}

/* An invalid instruction is given two words, which is enough to say what was meant. */
static size_t end_of(const CodeReader *reader, const CodeLine *line)
{
    return MIN(line->at + (line->length ? line->length : 2), reader->count);
}

static const char *print_lines(const CodeReader *reader, Arena *arena, const CodeLine *lines,
                               size_t count, size_t end)
{
    bool *labelled = ARENA_NEW(arena, bool, end);
    for (size_t i = 0, target; i < count; i++)
        if (find_target(reader, &lines[i], &target) && target < end)
            labelled[target] = true;
    Text text = {0};
    for (const CodeLine *line = lines; line < lines + count; line++) {
        if (labelled[line->at])
            text_printf(&text, "L%zx:\n", 4 * line->at);
        print_line(&text, reader, line, end_of(reader, line));
    }
    return text_finish(&text, arena);
}

static void *create_context(const Disassembler *disassembler, unsigned wave_size,
                            bool half_registers)
{
    char features[64];
    snprintf(features, sizeof features, "+wavefrontsize%u%s", wave_size,
             half_registers ? ",+real-true16" : "");
    return disassembler->llvm.create("amdgcn-mesa-mesa3d", disassembler->chip->processor, features,
                                     NULL, 0, NULL, NULL);
}

/* NULL if LLVM can't be had. */
static void **contexts_for(Disassembler *disassembler, unsigned wave_size, Error *error)
{
    enum { FIRST_WITH_HALF_REGISTERS = 18 };
    const Chip *chip = disassembler->chip;
    void **contexts = disassembler->contexts[wave_size == 64];
    if (contexts[0])
        return contexts;
    if (!llvm_load(chip, &disassembler->llvm, error))
        return NULL;
    if (!can_disassemble(chip) || !(contexts[0] = create_context(disassembler, wave_size, false))) {
        error_set(error, "LLVM can't read the machine code of %s", chip->name);
        return NULL;
    }
    disassembler->caches[wave_size == 64] = text_cache_new();
    if (chip->generation >= GFX11 && disassembler->llvm.version >= FIRST_WITH_HALF_REGISTERS)
        contexts[1] = create_context(disassembler, wave_size, true);
    return contexts;
}

const char *disassemble(Disassembler *disassembler, Arena *arena, const uint32_t *words,
                        size_t *count, unsigned wave_size, Error *error)
{
    void **contexts = contexts_for(disassembler, wave_size, error);
    if (!contexts)
        return NULL;
    CodeReader reader = {&disassembler->llvm,
                         contexts,
                         disassembler->caches[wave_size == 64],
                         disassembler->chip->generation,
                         wave_size,
                         words,
                         MIN(*count, MAX_WORDS)};
    CodeLine *lines = NULL;
    size_t line_count = read_lines(&reader, arena, &lines);
    *count = line_count ? end_of(&reader, &lines[line_count - 1]) : 0;
    return print_lines(&reader, arena, lines, line_count, *count);
}

void disassembler_free(Disassembler *disassembler)
{
    for (size_t i = 0; i < 4; i++)
        if (disassembler->contexts[i / 2][i % 2])
            disassembler->llvm.dispose(disassembler->contexts[i / 2][i % 2]);
    free(disassembler->caches[0]);
    free(disassembler->caches[1]);
}
