/* Scalar loads (SMEM), from an address or through a buffer descriptor. */
#include "amdgpu/emulator/families.h"
#include "amdgpu/emulator/memory/access.h"
#include "amdgpu/emulator/memory/descriptor.h"
#include "base/text.h"

#include <string.h>

typedef struct {
    const MemoryFormat *format;
    unsigned data, base;
    bool has_descriptor;
    ScalarSource scalar_offset;
    int64_t offset;
} ScalarLoad;

/* NULL, without a fault, past the end of a descriptor's buffer. */
static const uint8_t *locate(Wave *wave, const ScalarLoad *load, uint64_t offset, unsigned bytes)
{
    if (!load->has_descriptor) {
        const uint8_t *found =
            space_bytes(wave->space, wave_pair(wave, load->base) + offset, bytes);
        if (!found)
            wave_fault(wave, UNMAPPED);
        return found;
    }
    DescribedBuffer buffer = read_descriptor(wave, load->base);
    if (reaches_unmapped(&buffer, offset, bytes))
        wave_fault(wave, UNMAPPED);
    return offset < buffer.mapped && bytes <= buffer.mapped - offset ? buffer.bytes + offset : NULL;
}

/* The address's low bits are ignored. The load may overwrite the registers that hold it. */
static void run_scalar_load(Wave *wave, const void *detail)
{
    const ScalarLoad *load = detail;
    const MemoryFormat *format = load->format;
    unsigned bytes = MIN(format->bytes, 4);
    uint64_t offset =
        (wave_read(wave, &load->scalar_offset) + (uint64_t)load->offset) & ~(uint64_t)(bytes - 1);
    uint32_t words[16] = {0};
    for (unsigned word = 0; word < format_words(format); word++) {
        const uint8_t *from = locate(wave, load, offset + 4 * word, bytes);
        if (from)
            memcpy(&words[word], from, bytes);
    }
    if (format->sign_extend)
        words[0] = (uint32_t)sign_extend(words[0], 8 * bytes);
    memcpy(&wave->sgprs[load->data], words, format_words(format) * sizeof *words);
}

bool decode_scalar_memory(Decoder *decoder)
{
    const char *described = after_prefix(decoder->name, "s_buffer_load_");
    const char *rest = described ? described : after_prefix(decoder->name, "s_load_");
    const MemoryFormat *format = rest ? find_format(rest) : NULL;
    if (!format)
        return false;
    ScalarLoad *load = step_detail(decoder, run_scalar_load, sizeof *load);
    *load = (ScalarLoad){format, .has_descriptor = described};
    load->data = take_sgprs(decoder, format_words(format), ROLE_WRITE);
    load->base = take_sgprs(decoder, described ? 4 : 2, ROLE_READ);
    load->scalar_offset = take_scalar(decoder, DATA_U32);
    /* An immediate has a sign, and before GFX8 it counts words. */
    load->offset = (int32_t)load->scalar_offset.constant *
                       (int64_t)(decoder->config->generation < GFX8 ? 4 : 1) +
                   take_signed_offset(decoder);
    load->scalar_offset.constant = 0;
    take_cache_policy(decoder);
    return true;
}
