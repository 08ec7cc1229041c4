/* The operands and modifiers of the vector ALU's encodings: VOP1, VOP2, VOPC, VOP3, VOP3P, SDWA. */
#include "amdgpu/emulator/alu/vector.h"
#include "amdgpu/emulator/families.h"
#include "base/text.h"

#include <stdio.h>

static const RegisterPart whole = {0, 32}, low_half = {0, 16}, high_half = {16, 16};

static uint32_t sign_bit(DataType type)
{
    return data_bits(type) == 16 ? 0x8000 : 0x80000000;
}

/* RDNA3 ISA, "16-bit Math and VGPRs": in the short encodings, the top bit of a 16-bit operand's
 * register number picks the high half. LLVM 15 prints that as a register from v128 up, and
 * later versions as "v3.h". */
static unsigned locate_vgpr(Decoder *decoder, const Operand *operand, DataType type,
                            RegisterRole role, RegisterPart *field)
{
    unsigned vgpr = operand->index;
    const Instruction *instruction = decoder->instruction;
    bool is_short = instruction->word_count ? !(instruction->words[0] >> 31)
                                            : strcmp(instruction->suffix, "_e32") == 0;
    bool by_number =
        decoder->config->generation >= GFX11 && is_short && data_bits(type) == 16 && vgpr >= 128;
    if (by_number)
        vgpr -= 128;
    if (by_number || operand->high_half)
        *field = high_half;
    note_use(decoder, USE_VGPR + vgpr, operand->count, role);
    return vgpr;
}

static VectorSource take_source(Decoder *decoder, DataType type, RegisterRole role)
{
    VectorSource source = {.field = whole, .words = 1};
    if (type == DATA_MASK) {
        /* A dual-issue v_cndmask leaves its VCC unwritten. */
        bool implied = starts_with(decoder->instruction->mnemonic, "v_dual_");
        if (implied)
            note_use(decoder, REGISTER_VCC, 1, ROLE_READ);
        source.kind = FROM_MASK;
        source.scalar = implied ? (ScalarSource){REGISTER_VCC, 1, 0} : take_scalar(decoder, type);
        return source;
    }
    Operand written = *take_operand(decoder), *operand = &written;
    /* LLVM, when it miscompiles, prints a pair as a move's source. The first is what it encodes. */
    if (decoder_is(decoder, "v_mov_b32"))
        written.count = 1;
    source.words = data_words(decoder, type);
    source.sign_extend = operand->sign_extend;
    source.clear = operand->absolute ? sign_bit(type) : 0;
    source.flip = operand->negate ? sign_bit(type) : 0;
    if (operand->kind == OPERAND_VGPR && operand->count == source.words) {
        source.vgpr = locate_vgpr(decoder, operand, type, role, &source.field);
    } else {
        source.kind = FROM_SCALAR;
        source.scalar = scalar_source(decoder, operand, type);
    }
    return source;
}

static void take_dpp_control(Decoder *decoder, VectorStep *step)
{
    unsigned traits = step->operation->traits;
    bool disputed = traits & REVERSED_SHIFT && decoder->config->generation >= GFX11;
    step->dpp = take_dpp(decoder);
    step->dpp_source = traits & (REVERSED | REVERSED_SHIFT) && !disputed;
    decoder->step->traits |= STEP_CROSSES_LANES | STEP_DPP | (disputed ? STEP_DISPUTED_DPP : 0);
}

/* An accumulating instruction's third source is its destination. */
static VectorSource accumulator(Decoder *decoder, const VectorStep *step)
{
    bool scalar = decoder->step->unit == UNIT_SALU;
    note_use(decoder, (scalar ? 0 : USE_VGPR) + step->destination, 1, ROLE_READ);
    return (VectorSource){scalar ? FROM_SCALAR : FROM_VGPR,
                          step->destination,
                          1,
                          {step->destination, 1},
                          .field = step->field};
}

static void take_sources(Decoder *decoder, VectorStep *step)
{
    const VectorOperation *operation = step->operation;
    /* LLVM may leave the "_dpp" off a comparison. */
    if (instruction_modifier(decoder->instruction, "row_mask") ||
        instruction_modifier(decoder->instruction, "dpp8"))
        take_dpp_control(decoder, step);
    if (operation->traits & QUAD_THIRD) {
        take_modifier(decoder, "wait_exp"); /* a compute shader has no exports to wait for */
        step->dpp = quad_route(decoder->arena, 2);
        decoder->step->traits |= STEP_CROSSES_LANES;
    }
    for (unsigned i = 0; i < MAX_SOURCES && operation->sources[i]; i++) {
        RegisterRole role = step->dpp && i == step->dpp_source ? ROLE_DPP_SOURCE : ROLE_READ;
        step->sources[step->source_count++] =
            i == 2 && operation->traits & ACCUMULATES
                ? accumulator(decoder, step)
                : take_source(decoder, operation->sources[i], role);
    }
}

static unsigned take_choice(Decoder *decoder, const char *modifier, const char *const *choices,
                            unsigned count)
{
    const char *value = take_modifier(decoder, modifier);
    const char *const *choice = value ? find_row(choices, count, sizeof *choices, value) : choices;
    if (!choice)
        decoder_fail(decoder, "unknown value in %s:%s", modifier, value);
    return choice ? (unsigned)(choice - choices) : 0;
}

static RegisterPart take_field(Decoder *decoder, const char *modifier)
{
    static const char *const names[] = {"DWORD",  "WORD_0", "WORD_1", "BYTE_0",
                                        "BYTE_1", "BYTE_2", "BYTE_3"};
    static const RegisterPart fields[] = {{0, 32}, {0, 16}, {16, 16}, {0, 8},
                                          {8, 8},  {16, 8}, {24, 8}};
    return fields[take_choice(decoder, modifier, names, COUNT_OF(names))];
}

static void take_sdwa(Decoder *decoder, VectorStep *step)
{
    static const char *const rests[] = {[REST_ZEROED] = "UNUSED_PAD",
                                        [REST_SIGNED] = "UNUSED_SEXT",
                                        [REST_KEPT] = "UNUSED_PRESERVE"};
    step->sources[0].field = take_field(decoder, "src0_sel");
    step->sources[1].field = take_field(decoder, "src1_sel");
    step->field = take_field(decoder, "dst_sel");
    step->rest = (RestOfRegister)take_choice(decoder, "dst_unused", rests, COUNT_OF(rests));
}

/* A bit for each source, then one for the destination. LLVM 15 doesn't print the field for some
 * instructions that have it, so the encoding is consulted where the text is silent. */
static unsigned take_op_sel(Decoder *decoder, const VectorStep *step)
{
    enum { VOP3_PREFIX = 0x35 };
    const Instruction *instruction = decoder->instruction;
    unsigned encoded = 0, count = step->source_count;
    if (decoder->config->generation >= GFX10 && instruction->words[0] >> 26 == VOP3_PREFIX &&
        !(step->operation->traits & WRITES_CARRY))
        encoded = (instruction->words[0] >> 11 & ((1u << count) - 1)) |
                  (instruction->words[0] >> 14 & 1) << count;
    return take_list(decoder, "op_sel", 1, encoded);
}

/* LLVM prints only the low half of a 16-bit operand's literal, but op_sel can reach the other. */
static void restore_literal(const Decoder *decoder, VectorSource *source, unsigned index)
{
    enum { LITERAL_OPERAND = 255 };
    const Instruction *instruction = decoder->instruction;
    if (instruction->word_count == 3 &&
        (instruction->words[1] >> 9 * index & 0x1ff) == LITERAL_OPERAND)
        source->scalar.constant =
            (instruction->words[2] & 0xffff0000) | (source->scalar.constant & 0xffff);
}

static void select_halves(Decoder *decoder, VectorStep *step)
{
    unsigned halves = take_op_sel(decoder, step);
    for (unsigned i = 0; i < step->source_count; i++) {
        if (halves >> i & 1) {
            step->sources[i].field = high_half;
            restore_literal(decoder, &step->sources[i], i);
        }
    }
    if (halves >> step->source_count & 1) {
        step->field = high_half;
        step->rest = REST_KEPT;
    }
}

static void select_mixed(Decoder *decoder, VectorStep *step)
{
    unsigned high = take_list(decoder, "op_sel", 1, 0),
             halves = take_list(decoder, "op_sel_hi", 1, 0);
    for (unsigned i = 0; i < step->source_count; i++) {
        VectorSource *source = &step->sources[i];
        const Operand *operand = &decoder->instruction->operands[i + 1];
        source->from_half = halves >> i & 1;
        if (source->from_half)
            source->field = high >> i & 1 ? high_half : low_half;
        if (source->from_half && operand->kind == OPERAND_FLOAT)
            source->scalar = scalar_source(decoder, operand, DATA_F16);
        restore_literal(decoder, source, i);
    }
}

static void select_parts(Decoder *decoder, VectorStep *step)
{
    if (instruction_modifier(decoder->instruction, "src0_sel")) /* GFX8 may print no "_sdwa" */
        take_sdwa(decoder, step);
    else if (step->operation->traits & MIXED)
        select_mixed(decoder, step);
    else
        select_halves(decoder, step);
}

static VectorStep start_step(Decoder *decoder, const VectorOperation *operation)
{
    VectorStep step = {.operation = operation, .scale = 1, .field = whole};
    step.ignores_mode = !data_is_float(operation->result) && !data_is_float(operation->sources[0]);
    /* ACO multiplies by 1 after a minimum or maximum on these chips, to flush it. */
    if (operation->traits & PICKS && decoder->config->generation < GFX9)
        step.mode_set = MODE_DENORMALS;
    if (operation->traits & FLUSHES)
        step.mode_cleared = MODE_SINGLE_DENORMALS;
    if (data_is_float(operation->result)) {
        step.scale = (double)take_number(decoder, "mul", 1, 4) / take_number(decoder, "div", 1, 2);
        step.clamp = take_modifier(decoder, "clamp");
    }
    return step;
}

/* A 16-bit result zeroes the register's other half on GFX8 and keeps it from GFX10. On GFX9, only
 * the instructions that gained op_sel keep it. */
static void take_destination(Decoder *decoder, VectorStep *step)
{
    const VectorOperation *operation = step->operation;
    const Operand *operand = take_operand(decoder);
    if (operand->kind != OPERAND_VGPR || operand->count != data_words(decoder, operation->result)) {
        decoder_fail(decoder, "expected %u vector registers, not '%s'",
                     data_words(decoder, operation->result), operand->text);
        return;
    }
    Generation keeps_from = operation->traits & KEEPS_HALF ? GFX9 : GFX10;
    if (data_bits(operation->result) == 16 && decoder->config->generation >= keeps_from) {
        step->field = operation->traits & HIGH_HALF ? high_half : low_half;
        step->rest = REST_KEPT;
    }
    step->destination = locate_vgpr(decoder, operand, operation->result, ROLE_WRITE, &step->field);
    if (operation->traits & WRITES_CARRY)
        step->mask_destination = take_sgprs(decoder, data_words(decoder, DATA_MASK), ROLE_WRITE);
}

/* Last of all, since selecting a part may change the constant. */
static void spread_constants(Decoder *decoder, VectorStep *step)
{
    for (VectorSource *each = step->sources; each < step->sources + step->source_count; each++) {
        if (each->kind != FROM_SCALAR || each->scalar.words)
            continue;
        uint32_t *words = ARENA_NEW(decoder->arena, uint32_t, WAVE_LANES);
        for (size_t lane = 0; lane < WAVE_LANES; lane++)
            words[lane] = (uint32_t)each->scalar.constant;
        each->spread = words;
    }
}

static bool is_simple(const VectorStep *step)
{
    for (unsigned i = 0; i < step->source_count; i++)
        if (step->sources[i].words == 2 || source_is_modified(&step->sources[i]))
            return false;
    return step->field.bits == 32 && data_bits(step->operation->result) < 64 && !step->clamp &&
           step->scale == 1 && !(step->operation->traits & WRITES_CARRY);
}

static void decode_plain(Decoder *decoder, const VectorOperation *operation)
{
    VectorStep vector = start_step(decoder, operation);
    take_destination(decoder, &vector);
    take_sources(decoder, &vector);
    select_parts(decoder, &vector);
    spread_constants(decoder, &vector);
    *(VectorStep *)step_detail(decoder, is_simple(&vector) ? run_simple_vector : run_vector,
                               sizeof vector) = vector;
}

/* v_pk_add_f16 is v_add_f16 twice, each time with its own choice of halves and signs. */
static void decode_packed(Decoder *decoder, const VectorOperation *operation, VectorStep *halves)
{
    halves[0] = start_step(decoder, operation);
    halves[0].destination = take_vgprs(decoder, 1, ROLE_WRITE);
    take_sources(decoder, &halves[0]);
    if (halves[0].dpp && decoder->config->generation >= GFX11)
        decoder_forbid(decoder,
                       "DPP doesn't work on packed math (ACO's README-ISA.md, v_pk_fmac_f16_dpp)");
    halves[1] = halves[0];
    for (unsigned half = 0; half < 2; half++) {
        unsigned high = take_list(decoder, half ? "op_sel_hi" : "op_sel", 1, half ? 7 : 0);
        unsigned negated = take_list(decoder, half ? "neg_hi" : "neg_lo", 1, 0);
        if (operation->traits & ACCUMULATES)
            high = (high & 3) | half << 2;
        for (unsigned i = 0; i < halves[half].source_count; i++) {
            VectorSource *source = &halves[half].sources[i];
            source->field = high >> i & 1 ? high_half : low_half;
            source->flip ^= negated >> i & 1 ? sign_bit(DATA_F16) : 0;
            restore_literal(decoder, source, i);
        }
    }
}

static bool decode_comparison(Decoder *decoder)
{
    bool writes_exec = starts_with(decoder->name, "v_cmpx_");
    if (!writes_exec && !starts_with(decoder->name, "v_cmp_"))
        return false;
    const char *type = decoder->name + strlen("v_cmp_") + writes_exec;
    unsigned relations = EQUAL;
    bool known = starts_with(type, "class_") || parse_condition(type, &relations, &type);
    const VectorOperation *operation = known ? find_comparison(type) : NULL;
    if (!operation)
        return false;
    VectorStep *comparison = step_detail(decoder, run_vector_comparison, sizeof *comparison);
    *comparison = start_step(decoder, operation);
    comparison->relations = relations;
    comparison->writes_exec = writes_exec;
    /* From GFX10, v_cmpx writes EXEC alone. */
    comparison->mask_destination =
        writes_exec && decoder->config->generation >= GFX10
            ? REGISTER_SINK
            : take_sgprs(decoder, data_words(decoder, DATA_MASK), ROLE_WRITE);
    if (writes_exec)
        note_use(decoder, REGISTER_EXEC, data_words(decoder, DATA_MASK), ROLE_WRITE);
    take_sources(decoder, comparison);
    select_parts(decoder, comparison);
    spread_constants(decoder, comparison);
    return true;
}

/* In v_dot4_i32_iu8, neg_lo says which sources are signed. */
static const char *take_dot_signs(Decoder *decoder)
{
    unsigned signs = take_list(decoder, "neg_lo", 1, 0);
    if (signs != 1 && signs != 3)
        decoder_fail(decoder, "unknown choice of signs");
    return signs == 3 ? "dot4_i32_i8" : "dot4_i32_iu8";
}

static const VectorOperation *find_operation(Decoder *decoder, const char *stem)
{
    char name[MAX_NAME + sizeof "v__clamp"];
    if (strcmp(stem, "dot4_i32_iu8") == 0)
        stem = take_dot_signs(decoder);
    if (instruction_modifier(decoder->instruction, "clamp")) {
        snprintf(name, sizeof name, "v_%s_clamp", stem);
        const VectorOperation *saturating = find_integer_operation(name);
        if (saturating && take_modifier(decoder, "clamp"))
            return saturating;
    }
    snprintf(name, sizeof name, "v_%s", stem);
    const VectorOperation *operation = find_integer_operation(name);
    return operation ? operation : find_float_operation(name);
}

bool decode_vector(Decoder *decoder)
{
    if (!starts_with(decoder->name, "v_"))
        return false;
    if (decode_comparison(decoder))
        return true;
    bool packed = starts_with(decoder->name, "v_pk_");
    const VectorOperation *operation =
        find_operation(decoder, decoder->name + strlen(packed ? "v_pk_" : "v_"));
    if (!operation || (packed && data_bits(operation->result) != 16))
        return false;
    if (packed)
        decode_packed(decoder, operation, step_detail(decoder, run_packed, 2 * sizeof(VectorStep)));
    else
        decode_plain(decoder, operation);
    return true;
}

static bool decode_scalar_float_comparison(Decoder *decoder, const char *condition)
{
    unsigned relations;
    const char *type;
    const VectorOperation *operation =
        parse_condition(condition, &relations, &type) ? find_comparison(type) : NULL;
    if (!operation || !data_is_float(operation->sources[0]))
        return false;
    VectorStep *step = step_detail(decoder, run_scalar_float_comparison, sizeof *step);
    *step = start_step(decoder, operation);
    step->relations = relations;
    take_sources(decoder, step);
    return true;
}

/* From GFX11.5 the scalar unit has the vector unit's float instructions, with "s_" for "v_". GFX12
 * adds transcendentals that start with "v_s_". */
bool decode_scalar_float(Decoder *decoder)
{
    const char *stem = after_prefix(decoder->name, decoder->name[0] == 'v' ? "v_s_" : "s_");
    if (!stem || decoder->config->generation < GFX11_5)
        return false;
    if (starts_with(stem, "cmp_"))
        return decode_scalar_float_comparison(decoder, stem + strlen("cmp_"));
    bool from_high_half = strcmp(stem, "cvt_hi_f32_f16") == 0;
    const VectorOperation *operation =
        find_operation(decoder, from_high_half ? "cvt_f32_f16" : stem);
    if (!operation || (!data_is_float(operation->result) && !data_is_float(operation->sources[0])))
        return false;
    VectorStep *step = step_detail(decoder, run_scalar_float, sizeof *step);
    *step = start_step(decoder, operation);
    step->destination = take_sgprs(decoder, 1, ROLE_WRITE);
    take_sources(decoder, step);
    step->sources[0].field = from_high_half ? high_half : whole;
    return true;
}
