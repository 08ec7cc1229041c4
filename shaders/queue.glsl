// Append and consume with one atomic for all the active lanes. Each step has functions of its own,
// since a cell can't be passed by reference.

//# reserve
// False if the lanes didn't rejoin after the branch, which divergent flow allows.
bool ${cell}_reserve(uint address, out uint counter)
{
    uvec4 lanes = subgroupBallot(true);
    uint count = subgroupBallotBitCount(lanes);
    counter = 0u;
    if (subgroupElect())
        counter = ${function}(${cell}(address), ${scope}, 0, count);
    counter = subgroupBroadcastFirst(counter);
    return subgroupBallot(true) == lanes;
}

//# append
uint ${cell}_append(uint address, uint rank)
{
    uint counter;
    bool rejoined = ${cell}_reserve(address, counter);
    return mix(${not_rejoined}, counter + rank, rejoined);
}

//# consume
uint ${cell}_consume(uint address, uint rank)
{
    uint counter;
    bool rejoined = ${cell}_reserve(address, counter);
    return mix(${not_rejoined}, counter - 1u - rank, rejoined);
}

//# lanes-below
// MbcntAMD of the active lanes, in KHR terms and for any subgroup size.
uint lanesBelow()
{
    ivec4 counts = bitCount(subgroupBallot(true) & gl_SubgroupLtMask);
    return uint(counts.x + counts.y + counts.z + counts.w);
}
