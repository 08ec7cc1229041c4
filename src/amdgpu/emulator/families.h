/* The families of instructions. Each fills the decoder's step and returns true if the name is one
 * of its own. */
#pragma once

#include "amdgpu/emulator/decoder.h"

bool decode_control(Decoder *decoder);
bool decode_wait(Decoder *decoder);
bool decode_scalar(Decoder *decoder);
bool decode_vector(Decoder *decoder);
bool decode_scalar_float(Decoder *decoder);
bool decode_cross_lane(Decoder *decoder);
bool decode_scalar_memory(Decoder *decoder);
bool decode_vector_memory(Decoder *decoder);
bool decode_lds(Decoder *decoder);
