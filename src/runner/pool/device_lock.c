#include "runner/pool/device_lock.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

/* Everyone passes the gate first, so a job that waits to be alone holds back newcomers. */
enum { BYTE_GATE, BYTE_DEVICE };

bool device_lock_create(DeviceLock *lock, Error *error)
{
    lock->file = memfd_create("wavects-device-lock", MFD_CLOEXEC);
    lock->upsets = MAP_FAILED;
    if (lock->file >= 0)
        lock->upsets = mmap(NULL, sizeof *lock->upsets, PROT_READ | PROT_WRITE,
                            MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (lock->upsets != MAP_FAILED)
        return true;
    error_set(error, "can't share memory between jobs: %s", strerror(errno));
    if (lock->file >= 0)
        close(lock->file);
    return false;
}

void device_lock_destroy(DeviceLock *lock)
{
    munmap(lock->upsets, sizeof *lock->upsets);
    close(lock->file);
}

static void set_byte(const DeviceLock *lock, off_t byte, short type)
{
    struct flock range = {.l_type = type, .l_whence = SEEK_SET, .l_start = byte, .l_len = 1};
    while (fcntl(lock->file, F_SETLKW, &range) != 0 && errno == EINTR)
        continue;
}

void device_lock_take(const DeviceLock *lock, bool alone)
{
    set_byte(lock, BYTE_GATE, F_WRLCK);
    set_byte(lock, BYTE_DEVICE, alone ? F_WRLCK : F_RDLCK);
    set_byte(lock, BYTE_GATE, F_UNLCK);
}

void device_lock_release(const DeviceLock *lock)
{
    set_byte(lock, BYTE_DEVICE, F_UNLCK);
}
