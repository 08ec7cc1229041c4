#include "amdgpu/commands/packet.h"

#include <inttypes.h>
#include <stdlib.h>

void packet_fail(const Packet *packet, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *cause = xvasprintf(format, arguments);
    va_end(arguments);
    Error error;
    error_set(&error, "packet %s: %s", packet->name, cause);
    free(cause);
    processor_note(packet->processor, GPU_UNABLE, &error);
}

uint8_t *packet_memory(const Packet *packet, uint64_t address, uint64_t size)
{
    uint8_t *bytes = space_bytes(packet->processor->space, address, size);
    if (!bytes)
        packet_fail(packet, "%" PRIu64 " bytes at %#" PRIx64 " are not mapped", size, address);
    return bytes;
}

void packet_set_register(const Packet *packet, uint32_t index, uint32_t value)
{
    if (index < SH_REGISTER_COUNT)
        packet->processor->registers[index] = value;
}
