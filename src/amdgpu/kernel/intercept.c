#include "amdgpu/kernel/intercept.h"

#include <dlfcn.h>
#include <errno.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <stdio.h>
#include <string.h>
#include <sys/ioctl.h>
#include <xf86drm.h>

#define EXPORTED __attribute__((visibility("default")))

static Gpu *_Atomic emulated;

void intercept_with(Gpu *gpu)
{
    emulated = gpu;
}

/* The definition that this file hides. A driver's libdrm is out of RTLD_NEXT's sight, since the
 * Vulkan loader keeps a driver's libraries to themselves. */
static void find_hidden(const char *name, void *function)
{
    void *found = dlsym(RTLD_NEXT, name);
    void *libdrm = found ? NULL : dlopen("libdrm.so.2", RTLD_LAZY | RTLD_NOLOAD);
    if (libdrm)
        found = dlsym(libdrm, name);
    memcpy(function, &found, sizeof found);
}

static int (*next_ioctl)(int, unsigned long, ...);

__attribute__((constructor)) static void find_next_ioctl(void)
{
    find_hidden("ioctl", (void *)&next_ioctl);
}

// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name): the C library's are reserved
EXPORTED int ioctl(int file, unsigned long command, ...)
{
    va_list arguments;
    va_start(arguments, command);
    void *request = va_arg(arguments, void *);
    va_end(arguments);
    Gpu *gpu = emulated;
    bool ours = gpu && gpu_owns_file(gpu, file);
    if (!ours && !(gpu && _IOC_TYPE(command) == DRM_IOCTL_BASE)) {
        if (!next_ioctl) /* another library's constructor came first */
            find_next_ioctl();
        return next_ioctl(file, command, request);
    }
    int failure = ours ? gpu_ioctl(gpu, command, request) : ENODEV;
    if (failure)
        errno = failure;
    return failure ? -1 : 0;
}

/* In one block, since that is what drmFreeDevice frees. */
static drmDevicePtr describe_device(const Gpu *gpu)
{
    enum { AMD = 0x1002 };
    struct {
        drmDevice device;
        char *nodes[DRM_NODE_MAX];
        drmPciBusInfo bus;
        drmPciDeviceInfo identity;
        char path[32], no_path[1];
    } *block = xcalloc(1, sizeof *block);
    snprintf(block->path, sizeof block->path, "%s", gpu_node(gpu));
    for (int node = 0; node < DRM_NODE_MAX; node++)
        block->nodes[node] = node == DRM_NODE_RENDER ? block->path : block->no_path;
    block->identity.vendor_id = AMD;
    block->device = (drmDevice){block->nodes, 1 << DRM_NODE_RENDER, DRM_BUS_PCI,
                                .businfo.pci = &block->bus, .deviceinfo.pci = &block->identity};
    return &block->device;
}

EXPORTED int drmGetDevices2(uint32_t flags, drmDevicePtr devices[], int max_devices)
{
    const Gpu *gpu = emulated;
    if (!gpu) {
        int (*next)(uint32_t, drmDevicePtr[], int);
        find_hidden("drmGetDevices2", (void *)&next);
        return next ? next(flags, devices, max_devices) : -ENOSYS;
    }
    if (devices && max_devices > 0)
        devices[0] = describe_device(gpu);
    return devices ? MIN(max_devices, 1) : 1;
}

EXPORTED int drmGetDevice2(int fd, uint32_t flags, drmDevicePtr *device)
{
    const Gpu *gpu = emulated;
    if (!gpu) {
        int (*next)(int, uint32_t, drmDevicePtr *);
        find_hidden("drmGetDevice2", (void *)&next);
        return next ? next(fd, flags, device) : -ENOSYS;
    }
    if (!gpu_owns_file(gpu, fd))
        return -ENODEV;
    *device = describe_device(gpu);
    return 0;
}

/* The node is an ordinary file, so its device number is 0. */
EXPORTED int drmGetDeviceFromDevId(dev_t dev_id, uint32_t flags, drmDevicePtr *device)
{
    const Gpu *gpu = emulated;
    if (!gpu) {
        int (*next)(dev_t, uint32_t, drmDevicePtr *);
        find_hidden("drmGetDeviceFromDevId", (void *)&next);
        return next ? next(dev_id, flags, device) : -ENOSYS;
    }
    if (dev_id)
        return -ENODEV;
    *device = describe_device(gpu);
    return 0;
}
