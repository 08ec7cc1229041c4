/* The emulated GPU as a library that another program loads through LD_PRELOAD. */
#pragma once

/* Where the library is among the embedded files. */
#define PRELOAD_LIBRARY "src/amdgpu/libwavects-gpu.so"
/* The variable that holds the chip's name. */
#define PRELOAD_CHIP_VARIABLE "WAVECTS_GPU"
/* The variable that names an empty file, which the library lengthens once the GPU has had work. */
#define PRELOAD_MARK_VARIABLE "WAVECTS_GPU_MARK"

/* The statuses with which the library ends the program, after a message. */
enum { PRELOAD_EXIT_DRIVER_FAULT = 1, PRELOAD_EXIT_UNABLE = 2 };
