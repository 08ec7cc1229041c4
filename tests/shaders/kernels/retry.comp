#version 450
// A product by compare-exchange. How often an invocation tries is up to the device.
layout(local_size_x = 32) in;
layout(binding = 0) buffer Cell { uint product; };

void main()
{
    uint seen = 0, assumed;
    do {
        assumed = seen;
        seen = atomicCompSwap(product, assumed, assumed * 3);
    } while (seen != assumed);
}
