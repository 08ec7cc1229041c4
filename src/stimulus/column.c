/* Moves values between buffers and lane arrays. Vulkan hosts and devices share a byte order. */
#include "stimulus/program.h"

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

/* Calls `loop` with the size of a scalar as a constant, so that each size gets its own code. */
#define BY_SCALAR_SIZE(column, loop, ...)                                                          \
    (scalar_info[(column).type.scalar].bytes == 4   ? loop(4, column, __VA_ARGS__)                 \
     : scalar_info[(column).type.scalar].bytes == 8 ? loop(8, column, __VA_ARGS__)                 \
     : scalar_info[(column).type.scalar].bytes == 2 ? loop(2, column, __VA_ARGS__)                 \
                                                    : loop(1, column, __VA_ARGS__))
#define SIZED_LOOP __attribute__((always_inline)) static inline

SIZED_LOOP void read_lanes(unsigned bytes, Column column, const uint8_t *buffer, size_t first,
                           unsigned lanes, LaneValues *values)
{
    size_t stride = type_stride(column.type);
    const uint8_t *start = buffer + column.offset + first * stride;
    for (unsigned component = 0; component < column.type.width; component++, start += bytes)
        for (size_t lane = 0; lane < lanes; lane++)
            values->at[component][lane] = load(start + lane * stride, bytes);
}

void column_read_lanes(Column column, const uint8_t *buffer, size_t first, unsigned lanes,
                       LaneValues *values)
{
    BY_SCALAR_SIZE(column, read_lanes, buffer, first, lanes, values);
}

SIZED_LOOP void write_lanes(unsigned bytes, Column column, uint8_t *buffer, size_t first,
                            unsigned lanes, const LaneValues *values)
{
    size_t stride = type_stride(column.type);
    uint8_t *start = buffer + column.offset + first * stride;
    for (unsigned component = 0; component < column.type.width; component++, start += bytes)
        for (size_t lane = 0; lane < lanes; lane++)
            store(start + lane * stride, bytes, values->at[component][lane]);
}

void column_write_lanes(Column column, uint8_t *buffer, size_t first, unsigned lanes,
                        const LaneValues *values)
{
    BY_SCALAR_SIZE(column, write_lanes, buffer, first, lanes, values);
}

SIZED_LOOP void gather(unsigned bytes, Column column, const uint8_t *buffer,
                       const uint32_t *indices, LaneMask lanes, LaneValues *values)
{
    size_t stride = type_stride(column.type);
    const uint8_t *start = buffer + column.offset;
    for (unsigned component = 0; component < column.type.width; component++, start += bytes)
        FOR_EACH_LANE (lane, lanes)
            values->at[component][lane] = load(start + indices[lane] * stride, bytes);
}

void column_gather(Column column, const uint8_t *buffer, const uint32_t *indices, LaneMask lanes,
                   LaneValues *values)
{
    BY_SCALAR_SIZE(column, gather, buffer, indices, lanes, values);
}

SIZED_LOOP LaneMask touched(unsigned bytes, Column column, const uint8_t *buffer,
                            const uint32_t *indices, LaneMask lanes)
{
    size_t stride = type_stride(column.type);
    const uint8_t *start = buffer + column.offset;
    uint64_t sentinel = UINT64_MAX / 255 * SENTINEL_BYTE >> (64 - 8 * bytes);
    LaneMask found = 0;
    for (unsigned component = 0; component < column.type.width; component++, start += bytes)
        FOR_EACH_LANE (lane, lanes)
            if (__builtin_expect(load(start + indices[lane] * stride, bytes) != sentinel, 0))
                found |= lane_bit(lane);
    return found;
}

LaneMask column_touched(Column column, const uint8_t *buffer, const uint32_t *indices,
                        LaneMask lanes)
{
    return BY_SCALAR_SIZE(column, touched, buffer, indices, lanes);
}

bool column_untouched(Column column, const uint8_t *buffer, size_t index)
{
    return !column_touched(column, buffer, &(uint32_t){(uint32_t)index}, 1);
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
