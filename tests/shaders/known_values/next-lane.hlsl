// The lane that is read differs between lanes, which a broadcast can't do.
RWStructuredBuffer<uint> words : register(u0);

[numthreads(4, 1, 1)]
void main()
{
    uint own = WaveGetLaneIndex();
    words[own] = WaveReadLaneAt(words[own], (own + 1) % 4);
}
