#include "amdgpu/emulator/decoder.h"

#include "base/text.h"
#include "base/type.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

void decoder_fail(Decoder *decoder, const char *format, ...)
{
    if (decoder->result != GPU_OK)
        return;
    char cause[256];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    decoder->result = GPU_UNABLE;
    error_set(decoder->error, "machine code line %u: %s: %s", decoder->instruction->line, cause,
              decoder->instruction->text);
}

void decoder_forbid(Decoder *decoder, const char *cause)
{
    if (decoder->result != GPU_OK)
        return;
    decoder_fail(decoder, "%s", cause);
    decoder->result = GPU_ILLEGAL;
}

bool decoder_is(const Decoder *decoder, const char *name)
{
    return strcmp(decoder->name, name) == 0;
}

const void *find_row(const void *rows, size_t count, size_t size, const char *name)
{
    size_t length = strlen(name);
    for (const char *row = rows; count--; row += size) {
        const char *own = *(const char *const *)(const void *)row;
        /* Most mnemonics share two letters, and few the third. */
        bool may_match =
            length < 2 || (own[0] == name[0] && own[1] == name[1] && own[2] == name[2]);
        if (may_match && strcmp(own, name) == 0)
            return row;
    }
    return NULL;
}

void *step_detail(Decoder *decoder, void (*run)(Wave *, const void *), size_t size)
{
    void *detail = arena_alloc(decoder->arena, 1, size);
    decoder->step->run = run;
    decoder->step->detail = detail;
    return detail;
}

void note_use(Decoder *decoder, unsigned first, unsigned count, RegisterRole role)
{
    MachineStep *step = decoder->step;
    if (step->use_count == MAX_USES)
        decoder_fail(decoder, "too many registers");
    else
        step->uses[step->use_count++] =
            (RegisterUse){(uint16_t)first, (uint8_t)count, (uint8_t)role};
}

const Operand *peek_operand(const Decoder *decoder)
{
    static const Operand missing = {.kind = OPERAND_SYMBOL, .text = ""};
    const Instruction *instruction = decoder->instruction;
    return decoder->operands_taken < instruction->operand_count
               ? &instruction->operands[decoder->operands_taken]
               : &missing;
}

const Operand *take_operand(Decoder *decoder)
{
    const Operand *operand = peek_operand(decoder);
    if (decoder->operands_taken++ >= decoder->instruction->operand_count)
        decoder_fail(decoder, "too few operands");
    return operand;
}

static const Operand *take_plain_operand(Decoder *decoder)
{
    const Operand *operand = take_operand(decoder);
    if (operand->negate || operand->absolute || operand->sign_extend)
        decoder_fail(decoder, "unknown modifier on operand %s", operand->text);
    return operand;
}

static bool is_null(const Operand *operand)
{
    return operand->kind == OPERAND_SGPR && operand->index == REGISTER_NULL;
}

static unsigned expect_registers(Decoder *decoder, const Operand *operand, OperandKind kind,
                                 unsigned count, RegisterRole role)
{
    if (operand->kind == kind && operand->count == count) {
        note_use(decoder, (kind == OPERAND_VGPR ? USE_VGPR : 0) + operand->index, count, role);
        return operand->index;
    }
    decoder_fail(decoder, "expected %u %s register%s, not '%s'", count,
                 kind == OPERAND_VGPR ? "vector" : "scalar", count == 1 ? "" : "s", operand->text);
    return 0;
}

unsigned take_vgprs(Decoder *decoder, unsigned count, RegisterRole role)
{
    return expect_registers(decoder, take_plain_operand(decoder), OPERAND_VGPR, count, role);
}

unsigned take_sgprs(Decoder *decoder, unsigned count, RegisterRole role)
{
    const Operand *operand = take_plain_operand(decoder);
    if (is_null(operand) && count <= 2)
        return REGISTER_SINK;
    return expect_registers(decoder, operand, OPERAND_SGPR, count, role);
}

unsigned data_words(const Decoder *decoder, DataType type)
{
    if (type == DATA_MASK)
        return decoder->config->wave_size / 32;
    return data_bits(type) == 64 ? 2 : 1;
}

/* ISA, "Literal Expansion to 64 bits": a literal is the high word of a double, and the low word
 * of an integer. */
static uint64_t literal_bits(uint64_t written, DataType type)
{
    if (written > UINT32_MAX)
        return written;
    if (type == DATA_F64)
        return written << 32;
    return type == DATA_I64 ? (uint64_t)sign_extend(written, 32) : written;
}

/* LLVM leaves the address of shared memory to a linker, which puts the only such symbol at 0. */
static uint64_t symbol_value(Decoder *decoder, const char *symbol)
{
    uint64_t offset = 0;
    const char *rest = after_prefix(symbol, "compute_lds@abs32@lo");
    if (!rest || (*rest && (*rest != '+' || !parse_u64(rest + 1, &offset))))
        decoder_fail(decoder, "unknown operand '%s'", symbol);
    return offset;
}

static uint64_t constant_bits(Decoder *decoder, const Operand *operand, DataType type)
{
    unsigned bits = data_bits(type);
    switch (operand->kind) {
    case OPERAND_INTEGER:
        return operand->bits;
    case OPERAND_LITERAL:
        return literal_bits(operand->bits, type);
    case OPERAND_FLOAT:
        return float_from_double(bits == 16   ? SCALAR_F16
                                 : bits == 32 ? SCALAR_F32
                                              : SCALAR_F64,
                                 operand->real);
    default:
        return symbol_value(decoder, operand->text);
    }
}

ScalarSource scalar_source(Decoder *decoder, const Operand *operand, DataType type)
{
    unsigned words = data_words(decoder, type);
    if (is_null(operand))
        return (ScalarSource){0};
    if (operand->kind != OPERAND_SGPR)
        return (ScalarSource){.constant =
                                  constant_bits(decoder, operand, type) & low_bits(32 * words)};
    if (operand->index == REGISTER_SCC)
        words = 1;
    return (ScalarSource){expect_registers(decoder, operand, OPERAND_SGPR, words, ROLE_READ), words,
                          0};
}

/* The encodings have room for a vector register here, but the ISA forbids one and LLVM's assembler
 * rejects it. That is the compiler's fault, not a gap in the interpreter. */
ScalarSource take_scalar(Decoder *decoder, DataType type)
{
    if (peek_operand(decoder)->kind == OPERAND_VGPR)
        decoder_forbid(decoder, "illegal instruction, with a vector register for a scalar operand");
    return scalar_source(decoder, take_plain_operand(decoder), type);
}

const char *take_modifier(Decoder *decoder, const char *name)
{
    const Instruction *instruction = decoder->instruction;
    for (unsigned i = 0; i < instruction->modifier_count; i++) {
        if (strcmp(instruction->modifiers[i].name, name) == 0) {
            decoder->modifiers_taken |= 1u << i;
            return instruction->modifiers[i].value;
        }
    }
    return NULL;
}

unsigned take_number(Decoder *decoder, const char *name, unsigned absent, unsigned limit)
{
    const char *text = take_modifier(decoder, name);
    uint64_t value;
    if (!text)
        return absent;
    if (parse_u64(text, &value) && value <= limit)
        return (unsigned)value;
    decoder_fail(decoder, "unknown value in %s:%s", name, text);
    return absent;
}

unsigned parse_list(Decoder *decoder, const char *items, unsigned bits)
{
    unsigned packed = 0;
    const char *at = items;
    for (unsigned shift = 0; shift + bits <= 32 && (*at == '[' || *at == ','); shift += bits) {
        char *end;
        unsigned long item = strtoul(at + 1, &end, 10);
        if (end == at + 1 || item >> bits)
            break;
        packed |= (unsigned)item << shift;
        at = end;
    }
    if (strcmp(at, "]") != 0 && strcmp(at, ")") != 0)
        decoder_fail(decoder, "malformed list %s", items);
    return packed;
}

unsigned take_list(Decoder *decoder, const char *name, unsigned bits, unsigned absent)
{
    const char *text = take_modifier(decoder, name);
    return text ? parse_list(decoder, text, bits) : absent;
}
