#include "amdgpu/commands/transfers.h"

#include <inttypes.h>
#include <string.h>

/* Where WRITE_DATA and COPY_DATA read and write. */
enum { IN_REGISTER = 0, IN_MEMORY_SYNC = 1, IN_L2 = 2, IN_MEMORY = 5, IN_PACKET = 5, IN_CLOCK = 9 };

static const uint64_t timestamp = GPU_CLOCK;

static void store(const Packet *packet, uint64_t address, const void *data, size_t size)
{
    uint8_t *bytes = packet_memory(packet, address, size);
    if (bytes)
        memmove(bytes, data, size);
}

static void deliver(const Packet *packet, unsigned place, uint64_t address, const uint32_t *data,
                    size_t count)
{
    if (place == IN_MEMORY_SYNC || place == IN_L2 || place == IN_MEMORY)
        store(packet, address, data, count * sizeof *data);
    else if (place != IN_REGISTER)
        packet_fail(packet, "unknown destination %u", place);
    for (size_t i = 0; place == IN_REGISTER && i < count; i++)
        packet_set_register(packet, (uint32_t)(address + i - SH_REGISTER_BASE), data[i]);
}

void packet_write_data(Packet *packet)
{
    enum { HEAD_WORDS = 3, WR_ONE_ADDR = 1 << 16 };
    if (packet->words[0] & WR_ONE_ADDR)
        packet_fail(packet, "WR_ONE_ADDR is not emulated");
    else
        deliver(packet, bit_field(packet->words[0], 8, 4), packet_address(packet, 1),
                packet->words + HEAD_WORDS, packet->count - HEAD_WORDS);
}

void packet_copy_data(Packet *packet)
{
    unsigned source = bit_field(packet->words[0], 0, 4);
    size_t count = 1 + bit_field(packet->words[0], 16, 1);
    const void *from = NULL;
    if (source == IN_MEMORY_SYNC || source == IN_L2)
        from = packet_memory(packet, packet_address(packet, 1), 4 * count);
    else if (source == IN_PACKET || source == IN_CLOCK)
        from = source == IN_CLOCK ? (const void *)&timestamp : packet->words + 1;
    else
        packet_fail(packet, "unknown source %u", source);
    uint32_t data[2];
    if (from)
        deliver(packet, bit_field(packet->words[0], 8, 4), packet_address(packet, 3),
                memcpy(data, from, 4 * count), count);
}

/* `source` is the word to repeat, where the packet fills. */
static void run_dma(const Packet *packet, uint32_t control, uint64_t source, uint64_t destination,
                    uint32_t command)
{
    enum { GDS = 1, NOWHERE = 2, FILL = 2, REGISTERS_OR_NO_INCREMENT = 15 << 26 };
    unsigned to = bit_field(control, 20, 2), from = bit_field(control, 29, 2);
    size_t size = bit_field(command, 0, packet->processor->chip->generation >= GFX9 ? 26 : 21);
    /* These only prefetch, or wait for earlier copies. */
    if (!size || to == NOWHERE || (from != FILL && source == destination))
        return;
    if (to == GDS || from == GDS || command & REGISTERS_OR_NO_INCREMENT) {
        packet_fail(packet, "only fills and copies in memory are emulated");
        return;
    }
    uint8_t *bytes = packet_memory(packet, destination, size);
    const uint8_t *original = from == FILL ? NULL : packet_memory(packet, source, size);
    if (bytes && original)
        memmove(bytes, original, size);
    for (size_t i = 0; bytes && from == FILL && i < size; i++)
        bytes[i] = (uint8_t)(source >> i % 4 * 8);
}

void packet_dma_data(Packet *packet)
{
    run_dma(packet, packet->words[0], packet_address(packet, 1), packet_address(packet, 3),
            packet->words[5]);
}

void packet_cp_dma(Packet *packet)
{
    run_dma(packet, packet->words[1], packet_address(packet, 0), packet_address(packet, 2),
            packet->words[4]);
}

static void write_at_end_of_pipe(const Packet *packet, uint32_t control, size_t address_at)
{
    enum { DISCARD, WORD, TWO_WORDS, CLOCK };
    unsigned data = bit_field(control, 29, 3);
    uint64_t address = packet_address(packet, address_at);
    if (data == WORD || data == TWO_WORDS)
        store(packet, address, packet->words + address_at + 2, 4 * (size_t)data);
    else if (data == CLOCK)
        store(packet, address, &timestamp, sizeof timestamp);
    else if (data != DISCARD)
        packet_fail(packet, "unknown DATA_SEL %u", data);
}

void packet_event_write_eop(Packet *packet)
{
    write_at_end_of_pipe(packet, packet->words[2], 1);
}

void packet_release_mem(Packet *packet)
{
    write_at_end_of_pipe(packet, packet->words[1], 2);
}

void packet_event_write_eos(Packet *packet)
{
    enum { WORD = 2 };
    if (bit_field(packet->words[2], 29, 3) == WORD)
        store(packet, packet_address(packet, 1), &packet->words[3], sizeof *packet->words);
    else
        packet_fail(packet, "GDS is not emulated");
}

static bool compare(unsigned function, uint32_t value, uint32_t reference)
{
    enum { LESS = 1, EQUAL = 2, GREATER = 4 };
    static const uint8_t accepted[8] = {
        LESS | EQUAL | GREATER, LESS,   LESS | EQUAL, EQUAL, LESS | GREATER,
        EQUAL | GREATER,        GREATER};
    return accepted[function] & (value < reference ? LESS : value == reference ? EQUAL : GREATER);
}

/* All earlier work has ended, so what doesn't hold by now never will. A wait on a register is for a
 * cache, and there are none. */
void packet_wait_reg_mem(Packet *packet)
{
    uint32_t value;
    uint64_t address = packet_address(packet, 1);
    bool in_memory = bit_field(packet->words[0], 4, 1);
    const uint8_t *bytes = in_memory ? packet_memory(packet, address, sizeof value) : NULL;
    if (!bytes)
        return;
    memcpy(&value, bytes, sizeof value);
    if (!compare(bit_field(packet->words[0], 0, 3), value & packet->words[4], packet->words[3]))
        packet_fail(packet,
                    "waiting for an event or a query that nothing has set yet is not "
                    "emulated (address %#" PRIx64 ")",
                    address);
}
