/* Moves values between buffers and lane arrays. Vulkan hosts and devices share a byte order. */
#include "suite/program.h"

static inline uint64_t load(const uint8_t *from, unsigned bytes)
{
    uint16_t half;
    uint32_t word;
    uint64_t wide;
    switch (bytes) {
    case 1:
        return *from;
    case 2:
        return *(uint16_t *)memcpy(&half, from, sizeof half);
    case 4:
        return *(uint32_t *)memcpy(&word, from, sizeof word);
    default:
        return *(uint64_t *)memcpy(&wide, from, sizeof wide);
    }
}

static inline void store(uint8_t *to, unsigned bytes, uint64_t value)
{
    switch (bytes) {
    case 1:
        *to = (uint8_t)value;
        break;
    case 2:
        memcpy(to, &(uint16_t){(uint16_t)value}, 2);
        break;
    case 4:
        memcpy(to, &(uint32_t){(uint32_t)value}, 4);
        break;
    default:
        memcpy(to, &value, 8);
    }
}

void column_read(Column column, const uint8_t *buffer, size_t index, LaneValues *values,
                 unsigned lane)
{
    unsigned bytes = scalar_info[column.type.scalar].bytes;
    const uint8_t *element = buffer + column.offset + index * type_stride(column.type);
    for (unsigned component = 0; component < column.type.width; component++)
        values->at[component][lane] = load(element + component * bytes, bytes);
}

void column_read_lanes(Column column, const uint8_t *buffer, size_t first, unsigned lanes,
                       LaneValues *values)
{
    unsigned bytes = scalar_info[column.type.scalar].bytes, stride = type_stride(column.type);
    const uint8_t *start = buffer + column.offset + first * stride;
    for (unsigned component = 0; component < column.type.width; component++, start += bytes)
        for (unsigned lane = 0; lane < lanes; lane++)
            values->at[component][lane] = load(start + lane * stride, bytes);
}

void column_write_lanes(Column column, uint8_t *buffer, size_t first, unsigned lanes,
                        const LaneValues *values)
{
    unsigned bytes = scalar_info[column.type.scalar].bytes, stride = type_stride(column.type);
    uint8_t *start = buffer + column.offset + first * stride;
    for (unsigned component = 0; component < column.type.width; component++, start += bytes)
        for (unsigned lane = 0; lane < lanes; lane++)
            store(start + lane * stride, bytes, values->at[component][lane]);
}

uint64_t column_read_scalar(Column column, const uint8_t *buffer, size_t index)
{
    unsigned bytes = scalar_info[column.type.scalar].bytes;
    return load(buffer + column.offset + index * bytes, bytes);
}

void column_write_scalar(Column column, uint8_t *buffer, size_t index, uint64_t value)
{
    unsigned bytes = scalar_info[column.type.scalar].bytes;
    store(buffer + column.offset + index * bytes, bytes, value);
}

bool column_untouched(Column column, const uint8_t *buffer, size_t index)
{
    unsigned bytes = scalar_info[column.type.scalar].bytes;
    const uint8_t *element = buffer + column.offset + index * type_stride(column.type);
    uint64_t sentinel = UINT64_MAX / 255 * SENTINEL_BYTE >> (64 - 8 * bytes);
    for (unsigned component = 0; component < column.type.width; component++)
        if (load(element + component * bytes, bytes) != sentinel)
            return false;
    return true;
}
