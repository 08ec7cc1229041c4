/* Shaders that use AMD's extensions. */
#include "checks.h"

void check_cube_face(VulkanSession *session)
{
    float vector[4] = {0, 0, -1};
    transform(session, "cube.comp", vector, sizeof vector);
    EXPECT(vector[3] == 5);
}

/* The halves count up from 1024, so neighbours differ by 1. */
void check_swizzled_halves(VulkanSession *session)
{
    uint32_t pairs[64];
    for (uint32_t i = 0; i < LENGTH(pairs); i++)
        pairs[i] = (0x6400 + i) * 0x10001;
    transform(session, "halves.comp", pairs, sizeof pairs);
    for (size_t i = 0; i < LENGTH(pairs); i++)
        EXPECT(pairs[i] == (i % 2 ? 0xbc00bc00 : 0x3c003c00));
}
