#version 450
// Only a subgroup barrier stands between the stores and the loads.
#include "words.glsl"

shared uint mailbox[LANES];

void main()
{
    mailbox[LANE] = 100 + words[LANE];
    subgroupBarrier();
    words[LANE] = mailbox[LANES - 1 - LANE];
}
