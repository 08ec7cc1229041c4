// Shader Model 6.5's wave intrinsics in terms of 6.0's, for a compiler or a device without them.
// Each reads the active lanes in turn. Every branch goes the same way in all of them, so the lanes
// that enter a function leave it together.

//# match
uint4 ${function}(${V} x)
{
    uint4 active = WaveActiveBallot(true), matches = 0u;
    for (uint other = 0u; other < ${lanes}u; other++) {
        if ((active[other / 32u] >> other % 32u & 1u) != 0u) {
            uint equal = uint(${all}(WaveReadLaneAt(x, other) == x));
            matches |= uint4(uint4(0u, 1u, 2u, 3u) == other / 32u) * (equal << other % 32u);
        }
    }
    return matches;
}

//# multi-prefix
${V} ${function}(${V} x, uint key, uint own)
{
    uint4 active = WaveActiveBallot(true);
    ${V} a = ${T}(${identity});
    for (uint other = 0u; other < ${lanes}u; other++) {
        if ((active[other / 32u] >> other % 32u & 1u) != 0u) {
            ${V} b = WaveReadLaneAt(x, other);
            ${V} combined = ${combine};
            uint counts = uint(WaveReadLaneAt(key, other) == key) & uint(other < own);
            a = counts != 0u ? combined : a;
        }
    }
    return a;
}

//# multi-prefix-count-bits
uint ${function}(bool x, uint key, uint own)
{
    uint4 set = WaveActiveBallot(x);
    uint count = 0u;
    for (uint other = 0u; other < ${lanes}u; other++) {
        if ((set[other / 32u] >> other % 32u & 1u) != 0u)
            count += uint(WaveReadLaneAt(key, other) == key) & uint(other < own);
    }
    return count;
}
