#include "amdgpu/chip.h"

#include <strings.h>

/* The numbers are those that Linux gives for real cards: Tahiti, Bonaire, Polaris 10, Vega 10,
 * Navi 10, Navi 21, Navi 31, Strix Point and Navi 48. */
// clang-format off
const Chip chips[] = {
    {"gfx6",    GFX6,    "tahiti",     15, 4, 110, 0x05, 0x060000, 2, 2,  8,  8, 0x12011003},
    {"gfx7",    GFX7,    "bonaire",    15, 4, 120, 0x15, 0x070200, 2, 1,  7,  4, 0x12010001},
    {"gfx8",    GFX8,    "polaris10",  15, 4, 130, 0x51, 0x080000, 4, 1,  9,  8, 0x22011003},
    {"gfx9",    GFX9,    "gfx900",     15, 4, 141, 0x01, 0x090001, 4, 1, 16, 16, 0x2a114042},
    {"gfx10",   GFX10,   "gfx1010",    15, 4, 143, 0x03, 0x0a010a, 2, 2, 10, 16, 0x00100044},
    {"gfx10.3", GFX10_3, "gfx1030",    15, 8, 143, 0x29, 0x0a0300, 4, 2, 10, 16, 0x00000444},
    {"gfx11",   GFX11,   "gfx1100",   15, 12, 145, 0x01, 0x0b0000, 6, 2,  8, 24, 0x00000545},
    {"gfx11.5", GFX11_5, "gfx1150",    18, 8, 150, 0x11, 0x0b0500, 1, 2,  8,  4, 0x00000242, true},
    {"gfx12",   GFX12,   "gfx1201",   19, 12, 152, 0x51, 0x0c0001, 4, 2,  8, 16, 0x08200545},
};
// clang-format on

const Chip *chip_find(const char *name)
{
    for (size_t i = 0; i < COUNT_OF(chips); i++)
        if (strcasecmp(chips[i].name, name) == 0)
            return &chips[i];
    return NULL;
}
