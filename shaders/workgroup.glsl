// Reductions and scans over a workgroup, in order of subgroup and then of lane. The arrays have a
// slot for each invocation, since a subgroup may be that small.

//# present
shared uint present[${invocations}];

//# totals
shared ${T} totals_${T}[${invocations}];

//# combine
struct ${function}_part {
    ${T} scan, total;
    bool elected;
};
const ${function}_part ${function}_idle = ${function}_part(${T}(0), ${T}(0), false);

// Every invocation calls this, in uniform flow. Mode 0 reduces, 1 is inclusive and 2 exclusive.
// No identity is ever combined, since a float minimum's is infinite.
${T} ${function}_combine(${function}_part part, const int mode)
{
    uint anyone = uint(subgroupBallot(part.elected) != uvec4(0));
    if (subgroupElect())
        present[gl_SubgroupID] = anyone;
    if (part.elected)
        totals_${T}[gl_SubgroupID] = part.total;
    barrier();
    ${T} a = part.scan;
    bool started = mode == 1 || (mode == 2 && !part.elected);
    for (uint s = 0u; s < (mode == 0 ? gl_NumSubgroups : gl_SubgroupID); s++) {
        if (present[s] != 0u) {
            ${T} b = totals_${T}[s];
            a = started ? ${T}(${combine}) : b;
            started = true;
        }
    }
    barrier(); // the next operation reuses the arrays
    return a;
}
