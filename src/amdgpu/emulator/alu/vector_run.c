#include "amdgpu/emulator/alu/vector.h"

#include <fenv.h>

/* Room for sources that are not simply a register. */
typedef struct {
    Vgpr words[MAX_SOURCES][2];
    Vgpr routed;
} Staging;

static const uint32_t *spread(uint32_t value, uint32_t *words)
{
    for (size_t lane = 0; lane < WAVE_LANES; lane++)
        words[lane] = value;
    return words;
}

static inline const uint32_t *fetch(const Wave *wave, const VectorSource *source, unsigned word,
                                    uint32_t *room)
{
    if (source->kind == FROM_VGPR)
        return wave->vgprs[source->vgpr + word];
    if (source->spread && word == 0)
        return source->spread;
    uint64_t value = wave_read(wave, &source->scalar);
    if (source->kind == FROM_SCALAR)
        return spread((uint32_t)(value >> 32 * word), room);
    lanes_expand(value, room);
    return room;
}

/* `words` may be `room`. */
static const uint32_t *modify(const VectorSource *source, const uint32_t *words, uint32_t *room,
                              size_t lanes)
{
    if (source->field.bits < 32) {
        unsigned shift = source->field.shift;
        uint32_t mask = (1u << source->field.bits) - 1,
                 sign = source->sign_extend ? mask / 2 + 1 : 0;
        for (size_t lane = 0; lane < lanes; lane++)
            room[lane] = ((words[lane] >> shift & mask) ^ sign) - sign;
        words = room;
    }
    if (source->from_half) {
        for (size_t lane = 0; lane < lanes; lane++)
            room[lane] = single_bits((float)half_to_double((uint16_t)words[lane]));
        words = room;
    }
    uint32_t keep = ~source->clear, flip = source->flip;
    if (!source->clear && !flip)
        return words;
    for (size_t lane = 0; lane < lanes; lane++)
        room[lane] = (words[lane] & keep) ^ flip;
    return room;
}

/* The host rounds singles and doubles, and round_to_half the rest. */
static void run_kernel(const Wave *wave, const VectorStep *step, KernelInput *input,
                       KernelOutput *output)
{
    static const int host_roundings[] = {FE_TONEAREST, FE_UPWARD, FE_DOWNWARD, FE_TOWARDZERO};
    const VectorOperation *operation = step->operation;
    if (step->ignores_mode) {
        input->mode = (FloatMode){0};
        operation->kernel(input, output);
        return;
    }
    input->mode = float_mode_of((wave->float_mode & ~step->mode_cleared) | step->mode_set);
    Rounding rounding = operation->result == DATA_F64   ? input->mode.other_rounding
                        : operation->result == DATA_F16 ? ROUND_NEAREST
                                                        : input->mode.single_rounding;
    if (rounding)
        fesetround(host_roundings[rounding]);
    operation->kernel(input, output);
    if (rounding)
        fesetround(FE_TONEAREST);
}

/* ISA, "Output Modifiers": the scale comes first. It is ignored where denormals are kept, and else
 * takes the sign off a zero. Clamping turns NaN into 0. */
static void scale_and_clamp(const VectorStep *step, const KernelInput *input, KernelOutput *output)
{
    DataType type = step->operation->result;
    Scalar scalar = type == DATA_F16 ? SCALAR_F16 : type == DATA_F32 ? SCALAR_F32 : SCALAR_F64;
    uint32_t kept = type == DATA_F32 ? input->mode.single_out : input->mode.other_out;
    for (size_t lane = 0; lane < input->lanes; lane++) {
        uint64_t high = type == DATA_F64 ? output->high[lane] : 0;
        double value = float_to_double(scalar, high << 32 | output->low[lane]);
        if (step->scale != 1 && !kept)
            value = value * step->scale + 0.0;
        if (step->clamp)
            value = value > 0 ? MIN(value, 1) : 0;
        uint64_t bits = float_from_double(scalar, value);
        STORE_U64(type == DATA_F64
                      ? flush_double(bits, kept)
                      : (type == DATA_F32 ? flush_single : flush_half)((uint32_t)bits, kept));
    }
}

/* Returns the lanes to write. */
static uint64_t compute(const Wave *wave, const VectorStep *step, KernelOutput *output)
{
    Staging staging;
    KernelInput input = {.lanes = wave->size};
    uint64_t lanes = wave_exec(wave);
    for (unsigned i = 0; i < step->source_count; i++) {
        const VectorSource *source = &step->sources[i];
        Vgpr *room = staging.words[i];
        input.low[i] = fetch(wave, source, 0, room[0]);
        if (step->dpp && i == step->dpp_source) {
            lanes = route_read(wave, step->dpp, input.low[i], staging.routed);
            input.low[i] = staging.routed;
        }
        const uint32_t **highest = source->words == 2 ? &input.high[i] : &input.low[i];
        if (source->words == 2)
            *highest = fetch(wave, source, 1, room[1]);
        if (source_is_modified(source))
            *highest = modify(source, *highest, room[source->words - 1], input.lanes);
    }
    run_kernel(wave, step, &input, output);
    if (step->clamp || step->scale != 1)
        scale_and_clamp(step, &input, output);
    return lanes;
}

static void place_in_field(const VectorStep *step, const uint32_t *old, uint32_t *restrict values,
                           size_t lanes)
{
    unsigned shift = step->field.shift;
    uint32_t mask = (1u << step->field.bits) - 1;
    uint32_t sign = step->rest == REST_SIGNED ? mask / 2 + 1 : 0;
    uint32_t kept = step->rest == REST_KEPT ? ~(mask << shift) : 0;
    for (size_t lane = 0; lane < lanes; lane++)
        values[lane] = (((values[lane] & mask) ^ sign) - sign) << shift | (old[lane] & kept);
}

/* A mask's bits for lanes that were not written are 0. */
static void write_mask(Wave *wave, unsigned sgpr, uint64_t mask)
{
    wave_set(wave, sgpr, wave->size / 32, mask);
}

WHOLE_REGISTERS void run_simple_vector(Wave *wave, const void *detail)
{
    const VectorStep *step = detail;
    Staging staging;
    KernelInput input;
    KernelOutput output;
    input.lanes = wave->size;
    input.low[0] = fetch(wave, &step->sources[0], 0, staging.words[0][0]);
    for (unsigned i = 1; i < step->source_count; i++)
        input.low[i] = fetch(wave, &step->sources[i], 0, staging.words[i][0]);
    uint64_t lanes = wave_exec(wave);
    if (step->dpp) {
        lanes = route_read(wave, step->dpp, input.low[step->dpp_source], staging.routed);
        input.low[step->dpp_source] = staging.routed;
    }
    run_kernel(wave, step, &input, &output);
    wave_write(wave, step->destination, output.low, lanes);
}

WHOLE_REGISTERS void run_vector(Wave *wave, const void *detail)
{
    const VectorStep *step = detail;
    KernelOutput output;
    uint64_t lanes = compute(wave, step, &output);
    if (step->field.bits < 32)
        place_in_field(step, wave->vgprs[step->destination], output.low, wave->size);
    wave_write(wave, step->destination, output.low, lanes);
    if (data_bits(step->operation->result) == 64)
        wave_write(wave, step->destination + 1, output.high, lanes);
    if (step->operation->traits & WRITES_CARRY)
        write_mask(wave, step->mask_destination, lanes_collect(output.carry, wave->size) & lanes);
}

WHOLE_REGISTERS void run_vector_comparison(Wave *wave, const void *detail)
{
    const VectorStep *step = detail;
    KernelOutput output;
    uint64_t lanes = compute(wave, step, &output);
    uint32_t relations = step->relations;
    for (size_t lane = 0; lane < wave->size; lane++)
        output.low[lane] = -(uint32_t)((output.low[lane] & relations) != 0);
    lanes &= lanes_collect(output.low, wave->size);
    write_mask(wave, step->mask_destination, lanes);
    if (step->writes_exec)
        write_mask(wave, REGISTER_EXEC, lanes);
}

void run_scalar_float(Wave *wave, const void *detail)
{
    const VectorStep *step = detail;
    KernelOutput output;
    compute(wave, step, &output);
    wave->sgprs[step->destination] = output.low[0];
}

void run_scalar_float_comparison(Wave *wave, const void *detail)
{
    const VectorStep *step = detail;
    KernelOutput output;
    compute(wave, step, &output);
    wave->sgprs[REGISTER_SCC] = (output.low[0] & step->relations) != 0;
}

WHOLE_REGISTERS void run_packed(Wave *wave, const void *detail)
{
    const VectorStep *halves = detail;
    KernelOutput low, high;
    uint64_t lanes = compute(wave, &halves[0], &low);
    compute(wave, &halves[1], &high);
    for (size_t lane = 0; lane < wave->size; lane++)
        low.low[lane] |= high.low[lane] << 16;
    wave_write(wave, halves->destination, low.low, lanes);
}
