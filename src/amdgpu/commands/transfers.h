/* The packets that move data: fills, copies, updates, events and fences. */
#pragma once

#include "amdgpu/commands/packet.h"

void packet_write_data(Packet *packet);
void packet_copy_data(Packet *packet);
void packet_dma_data(Packet *packet);
void packet_cp_dma(Packet *packet);
void packet_event_write_eop(Packet *packet);
void packet_event_write_eos(Packet *packet);
void packet_release_mem(Packet *packet);
void packet_wait_reg_mem(Packet *packet);
