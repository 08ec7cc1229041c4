/* volk's implementation, which distributions install beside its header. */
#define VOLK_IMPLEMENTATION
#include <volk.h>
