/* The kernel's calls, made as a driver makes them: through ioctl, on the device's file. */
#include "../unit/unit.h"
#include "amdgpu/kernel/buffers.h"
#include "amdgpu/kernel/intercept.h"

#include <errno.h>
#include <fcntl.h>
#include <linux/sync_file.h>
#include <pthread.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>
#include <xf86drm.h>

enum { PAGE = 4096, COMMANDS = 0x100000, DATA = 0x200000, ABSENT = 99 };
enum { FOR_SUBMIT = DRM_SYNCOBJ_WAIT_FLAGS_WAIT_FOR_SUBMIT, ALL = DRM_SYNCOBJ_WAIT_FLAGS_WAIT_ALL };

#define POINTER(pointer) ((uint64_t)(uintptr_t)(pointer))

static Gpu *gpu;
static int device;
static GpuOutcome last_outcome;
static Error last_message;
static uint32_t commands[PAGE / 4];

static void keep_outcome(void *context, GpuOutcome outcome, const char *message)
{
    (void)context;
    last_outcome = outcome;
    error_set(&last_message, "%s", message);
}

/* Returns 0 or an errno. */
static int call(unsigned long command, void *request)
{
    return ioctl(device, command, request) ? errno : 0;
}

static int bind_buffer(uint32_t operation, uint32_t handle, uint64_t address, uint64_t offset)
{
    return call(DRM_IOCTL_AMDGPU_GEM_VA,
                &(struct drm_amdgpu_gem_va){handle, .operation = operation, .va_address = address,
                                            .offset_in_bo = offset, .map_size = 2 * PAGE});
}

/* The commands lie in the test's own memory, which has handle 1. */
static int plug_in(void **state)
{
    (void)state;
    gpu = gpu_create(&(GpuOptions){&chips[GFX9], 1000, keep_outcome}, &(Error){0});
    intercept_with(gpu);
    device = open(gpu_node(gpu), O_RDWR);
    struct drm_amdgpu_gem_userptr own = {POINTER(commands), sizeof commands};
    return call(DRM_IOCTL_AMDGPU_GEM_USERPTR, &own) ||
           bind_buffer(AMDGPU_VA_OP_MAP, own.handle, COMMANDS, 0);
}

static int unplug(void **state)
{
    (void)state;
    intercept_with(NULL);
    gpu_destroy(gpu);
    return close(device);
}

static int create_buffer(uint64_t size, uint32_t *handle)
{
    union drm_amdgpu_gem_create request = {.in.bo_size = size};
    int failure = call(DRM_IOCTL_AMDGPU_GEM_CREATE, &request);
    *handle = request.out.handle;
    return failure;
}

static int close_buffer(uint32_t handle)
{
    return call(DRM_IOCTL_GEM_CLOSE, &(struct drm_gem_close){handle});
}

static uint32_t read_buffer(uint32_t handle, size_t word)
{
    union drm_amdgpu_gem_mmap where = {.in.handle = handle};
    assert_int_equal(call(DRM_IOCTL_AMDGPU_GEM_MMAP, &where), 0);
    uint32_t *words = mmap(NULL, PAGE, PROT_READ, MAP_SHARED, device, (off_t)where.out.addr_ptr);
    uint32_t value = words[word];
    munmap(words, PAGE);
    return value;
}

/* One WRITE_DATA of 7, and one more chunk. */
static int submit_write(uint32_t address, struct drm_amdgpu_cs_chunk other)
{
    memcpy(commands, (uint32_t[]){0xc0033700, 5 << 8, address, 0, 7}, 20);
    struct drm_amdgpu_cs_chunk_ib buffer = {.va_start = COMMANDS, .ib_bytes = 20};
    struct drm_amdgpu_cs_chunk first = {AMDGPU_CHUNK_ID_IB, sizeof buffer / 4, POINTER(&buffer)};
    uint64_t chunks[] = {POINTER(&first), POINTER(&other)};
    return call(DRM_IOCTL_AMDGPU_CS,
                &(union drm_amdgpu_cs){.in = {.num_chunks = 2, .chunks = POINTER(chunks)}});
}

#define CHUNK(id, data) ((struct drm_amdgpu_cs_chunk){id, sizeof(data) / 4, POINTER(&(data))})

static bool is_writable(uint32_t address)
{
    assert_int_equal(submit_write(address, (struct drm_amdgpu_cs_chunk){0}), 0);
    return last_outcome == GPU_OK;
}

TEST(the_gpu_writes_what_the_host_maps)
{
    uint32_t handle;
    assert_int_equal(create_buffer(1, &handle), 0);
    assert_int_equal(bind_buffer(AMDGPU_VA_OP_MAP, handle, DATA, 8), 0);
    assert_true(is_writable(DATA));
    assert_int_equal(read_buffer(handle, 2), 7);
}

TEST(a_bad_address_is_reported_for_that_submission_alone)
{
    uint32_t handle;
    create_buffer(PAGE, &handle);
    bind_buffer(AMDGPU_VA_OP_MAP, handle, DATA, 0);
    assert_false(is_writable(DATA + PAGE)); /* in the mapping, but past the buffer */
    assert_int_equal(last_outcome, GPU_UNABLE);
    assert_contains(last_message.text, "WRITE_DATA: 4 bytes at 0x201000 are not mapped");
    assert_true(is_writable(DATA));
    assert_string_equal(last_message.text, "");
}

TEST(an_address_ends_with_its_mapping_or_its_buffer)
{
    const struct drm_amdgpu_gem_va endings[] = {
        {.operation = AMDGPU_VA_OP_UNMAP},
        {.operation = AMDGPU_VA_OP_CLEAR},
        {.operation = AMDGPU_VA_OP_REPLACE, .flags = AMDGPU_VM_PAGE_PRT}};
    uint32_t handle;
    create_buffer(PAGE, &handle);
    for (size_t i = 0; i <= COUNT_OF(endings); i++) {
        bind_buffer(AMDGPU_VA_OP_MAP, handle, DATA, 0);
        assert_true(is_writable(DATA));
        struct drm_amdgpu_gem_va ending = endings[i % COUNT_OF(endings)];
        ending.va_address = DATA;
        ending.map_size = PAGE;
        assert_int_equal(i < COUNT_OF(endings) ? call(DRM_IOCTL_AMDGPU_GEM_VA, &ending)
                                               : close_buffer(handle),
                         0);
        assert_false(is_writable(DATA));
    }
    create_buffer(PAGE, &handle);
    assert_int_equal(read_buffer(handle, 0), 0);
}

TEST(bad_requests_for_buffers_are_refused_and_change_nothing)
{
    assert_int_equal(bind_buffer(AMDGPU_VA_OP_REPLACE, ABSENT, COMMANDS, 0), EINVAL);
    assert_int_equal(bind_buffer(AMDGPU_VA_OP_REPLACE, 1, COMMANDS, PAGE + 1), EINVAL);
    assert_int_equal(close_buffer(0), EINVAL);
    assert_int_equal(close_buffer(ABSENT), EINVAL);
    for (uint32_t handle = 1; handle <= 2; handle++) /* borrowed, and absent */
        assert_int_equal(call(DRM_IOCTL_AMDGPU_GEM_MMAP, &(union drm_amdgpu_gem_mmap){{handle}}),
                         ENOENT);
    assert_true(is_writable(COMMANDS + 32));
    assert_int_equal(commands[8], 7);
}

TEST(memory_runs_out_and_comes_back)
{
    uint32_t first, other;
    assert_int_equal(create_buffer(HEAP_BYTES + 1, &other), ENOMEM);
    assert_int_equal(create_buffer(HEAP_BYTES, &first), 0);
    assert_int_equal(create_buffer(HEAP_BYTES, &other), 0);
    assert_int_equal(create_buffer(1, &other), ENOMEM);
    assert_int_equal(close_buffer(first), 0);
    assert_int_equal(close_buffer(first), EINVAL);
    assert_int_equal(create_buffer(1, &other), 0);
}

/* Calls `attempt` under a lower limit. */
static int under_limit(unsigned resource, rlim_t limit, int (*attempt)(void))
{
    struct rlimit before;
    getrlimit(resource, &before);
    setrlimit(resource, &(struct rlimit){limit, before.rlim_max});
    int failure = attempt();
    setrlimit(resource, &before);
    return failure;
}

static int create_page(void)
{
    return create_buffer(PAGE, &(uint32_t){0});
}

static int create_second_gpu(void)
{
    return !gpu_create(&(GpuOptions){&chips[GFX9]}, &last_message);
}

static int merge_sync_files(void)
{
    struct sync_merge_data merge = {.fd2 = device};
    return call(SYNC_IOC_MERGE, &merge) ? errno : close(merge.fence);
}

TEST(the_hosts_limits_are_reported)
{
    signal(SIGXFSZ, SIG_IGN);
    assert_int_equal(under_limit(RLIMIT_FSIZE, 0, create_page), ENOMEM);
    assert_int_equal(under_limit(RLIMIT_AS, 0, create_page), ENOMEM);
    assert_int_equal(merge_sync_files(), 0);
    assert_int_equal(under_limit(RLIMIT_NOFILE, 1, merge_sync_files), EMFILE);
    assert_true(under_limit(RLIMIT_NOFILE, 1, create_second_gpu));
    assert_contains(last_message.text, "can't create the emulated GPU's memory");
    assert_contains(last_message.text, strerror(EMFILE));
}

TEST(the_user_fence_takes_the_submissions_number_if_it_fits)
{
    uint32_t handle;
    create_buffer(PAGE, &handle);
    const struct drm_amdgpu_cs_chunk_fence fences[] = {{ABSENT}, {handle, PAGE - 4}, {handle, 8}};
    for (size_t i = 0; i < COUNT_OF(fences); i++)
        assert_int_equal(submit_write(COMMANDS + 32, CHUNK(AMDGPU_CHUNK_ID_FENCE, fences[i])), 0);
    assert_int_equal(read_buffer(handle, 2), 3);
    assert_int_equal(read_buffer(handle, PAGE / 4 - 1), 0);
}

static uint32_t create_syncobj(uint32_t flags)
{
    struct drm_syncobj_create request = {.flags = flags};
    assert_int_equal(call(DRM_IOCTL_SYNCOBJ_CREATE, &request), 0);
    return request.handle;
}

static int await_point(uint32_t handle, uint64_t point, uint32_t flags, int64_t deadline)
{
    return call(
        DRM_IOCTL_SYNCOBJ_TIMELINE_WAIT,
        &(struct drm_syncobj_timeline_wait){POINTER(&handle), POINTER(&point), deadline, 1, flags});
}

static bool has_reached(uint32_t handle, uint64_t point)
{
    return await_point(handle, point, FOR_SUBMIT, 0) == 0;
}

static int on_timeline(unsigned long command, uint32_t handle, void *point)
{
    return call(command, &(struct drm_syncobj_timeline_array){POINTER(&handle), POINTER(point), 1});
}

static int on_binary(unsigned long command, uint32_t handle)
{
    return call(command, &(struct drm_syncobj_array){POINTER(&handle), 1});
}

TEST(a_wait_is_for_any_or_for_all)
{
    uint32_t handles[] = {create_syncobj(0), create_syncobj(DRM_SYNCOBJ_CREATE_SIGNALED)};
    struct drm_syncobj_wait wait = {POINTER(handles), .count_handles = 2};
    assert_int_equal(call(DRM_IOCTL_SYNCOBJ_WAIT, &wait), 0);
    assert_int_equal(wait.first_signaled, 1);
    wait.flags = ALL;
    assert_int_equal(call(DRM_IOCTL_SYNCOBJ_WAIT, &wait), EINVAL);
    wait.flags = ALL | FOR_SUBMIT;
    assert_int_equal(call(DRM_IOCTL_SYNCOBJ_WAIT, &wait), ETIME);
    assert_int_equal(on_binary(DRM_IOCTL_SYNCOBJ_SIGNAL, handles[0]), 0);
    assert_int_equal(call(DRM_IOCTL_SYNCOBJ_WAIT, &wait), 0);
    assert_int_equal(on_binary(DRM_IOCTL_SYNCOBJ_RESET, handles[1]), 0);
    assert_int_equal(call(DRM_IOCTL_SYNCOBJ_WAIT, &wait), ETIME);
}

TEST(a_timeline_only_rises_and_passes_its_points_on)
{
    uint32_t from = create_syncobj(0), to = create_syncobj(0);
    uint64_t point;
    assert_int_equal(on_timeline(DRM_IOCTL_SYNCOBJ_TIMELINE_SIGNAL, from, &(uint64_t){5}), 0);
    assert_int_equal(on_timeline(DRM_IOCTL_SYNCOBJ_TIMELINE_SIGNAL, from, &(uint64_t){3}), 0);
    assert_int_equal(on_timeline(DRM_IOCTL_SYNCOBJ_QUERY, from, &point), 0);
    assert_int_equal(point, 5);
    assert_int_equal(await_point(from, 6, FOR_SUBMIT, -1), ETIME);
    struct drm_syncobj_transfer transfer = {from, to, 6, 9};
    assert_int_equal(call(DRM_IOCTL_SYNCOBJ_TRANSFER, &transfer), EINVAL);
    assert_false(has_reached(to, 9));
    transfer.src_point = 4;
    assert_int_equal(call(DRM_IOCTL_SYNCOBJ_TRANSFER, &transfer), 0);
    assert_true(has_reached(to, 9));
}

TEST(a_sync_object_that_is_gone_is_refused)
{
    uint32_t gone = create_syncobj(DRM_SYNCOBJ_CREATE_SIGNALED);
    assert_int_equal(call(DRM_IOCTL_SYNCOBJ_DESTROY, &(struct drm_syncobj_destroy){gone}), 0);
    const uint32_t handles[] = {0, gone, ABSENT};
    for (const uint32_t *handle = handles; handle < handles + COUNT_OF(handles); handle++) {
        assert_int_equal(await_point(*handle, 0, FOR_SUBMIT, INT64_MAX), ENOENT);
        assert_int_equal(on_binary(DRM_IOCTL_SYNCOBJ_SIGNAL, *handle), ENOENT);
        assert_int_equal(on_binary(DRM_IOCTL_SYNCOBJ_RESET, *handle), ENOENT);
        assert_int_equal(on_timeline(DRM_IOCTL_SYNCOBJ_QUERY, *handle, &(uint64_t){0}), ENOENT);
    }
}

TEST(only_signalled_sync_files_are_passed_around)
{
    struct drm_syncobj_handle out = {ABSENT, DRM_SYNCOBJ_HANDLE_TO_FD_FLAGS_EXPORT_SYNC_FILE};
    assert_int_equal(call(DRM_IOCTL_SYNCOBJ_HANDLE_TO_FD, &out), EINVAL);
    out.handle = create_syncobj(0);
    assert_int_equal(call(DRM_IOCTL_SYNCOBJ_HANDLE_TO_FD, &out), EINVAL);
    on_binary(DRM_IOCTL_SYNCOBJ_SIGNAL, out.handle);
    assert_int_equal(call(DRM_IOCTL_SYNCOBJ_HANDLE_TO_FD, &(struct drm_syncobj_handle){out.handle}),
                     EINVAL);
    assert_int_equal(call(DRM_IOCTL_SYNCOBJ_HANDLE_TO_FD, &out), 0);
    struct drm_syncobj_handle in = {create_syncobj(0), .fd = out.fd};
    assert_int_equal(call(DRM_IOCTL_SYNCOBJ_FD_TO_HANDLE, &in), EINVAL);
    in.flags = DRM_SYNCOBJ_FD_TO_HANDLE_FLAGS_IMPORT_SYNC_FILE;
    assert_int_equal(call(DRM_IOCTL_SYNCOBJ_FD_TO_HANDLE, &in), 0);
    assert_true(has_reached(in.handle, 0));
    assert_int_equal(close(out.fd), 0);
}

TEST(a_submission_neither_runs_ahead_of_its_waits_nor_forgets_its_signals)
{
    struct drm_amdgpu_cs_chunk_sem binary = {create_syncobj(0)};
    struct drm_amdgpu_cs_chunk_syncobj timed = {create_syncobj(0), .point = 4};
    const struct drm_amdgpu_cs_chunk pairs[][2] = {
        {CHUNK(AMDGPU_CHUNK_ID_SYNCOBJ_IN, binary), CHUNK(AMDGPU_CHUNK_ID_SYNCOBJ_OUT, binary)},
        {CHUNK(AMDGPU_CHUNK_ID_SYNCOBJ_TIMELINE_WAIT, timed),
         CHUNK(AMDGPU_CHUNK_ID_SYNCOBJ_TIMELINE_SIGNAL, timed)},
    };
    for (size_t i = 0; i < COUNT_OF(pairs); i++) {
        commands[8] = 0;
        assert_int_equal(submit_write(COMMANDS + 32, pairs[i][0]), EINVAL);
        assert_int_equal(commands[8], 0);
        assert_int_equal(submit_write(COMMANDS + 36, pairs[i][1]), 0);
        assert_int_equal(submit_write(COMMANDS + 32, pairs[i][0]), 0);
        assert_int_equal(commands[8], 7);
    }
}

static void *signal_point_two(void *handle)
{
    usleep(10000); /* so that the wait most likely starts first */
    on_timeline(DRM_IOCTL_SYNCOBJ_TIMELINE_SIGNAL, *(uint32_t *)handle, &(uint64_t){2});
    return NULL;
}

TEST(another_thread_ends_a_wait)
{
    uint32_t handle = create_syncobj(0);
    pthread_t thread;
    assert_int_equal(pthread_create(&thread, NULL, signal_point_two, &handle), 0);
    assert_int_equal(await_point(handle, 2, FOR_SUBMIT, INT64_MAX), 0);
    pthread_join(thread, NULL);
}

TEST(an_answer_fits_the_callers_room)
{
    char name[] = "......";
    struct drm_version version = {.name_len = 3, .name = name};
    assert_int_equal(call(DRM_IOCTL_VERSION, &version), 0);
    assert_string_equal(name, "amd...");
    assert_int_equal(version.name_len, 6);
    uint32_t room[4] = {9, 9, 9, 9};
    struct drm_amdgpu_info info = {POINTER(room), 4, AMDGPU_INFO_ACCEL_WORKING};
    assert_int_equal(call(DRM_IOCTL_AMDGPU_INFO, &info), 0);
    assert_memory_equal(room, ((uint32_t[]){1, 9, 9, 9}), sizeof room);
    info = (struct drm_amdgpu_info){POINTER(room), 12, AMDGPU_INFO_HW_IP_COUNT,
                                    .query_hw_ip.type = AMDGPU_HW_IP_DMA};
    assert_int_equal(call(DRM_IOCTL_AMDGPU_INFO, &info), 0);
    assert_memory_equal(room, ((uint32_t[]){0, 0, 0, 9}), sizeof room);
}

TEST(unknown_calls_are_refused)
{
    assert_int_equal(
        call(DRM_IOCTL_AMDGPU_INFO, &(struct drm_amdgpu_info){.query = AMDGPU_INFO_VBIOS}), EINVAL);
    assert_int_equal(call(DRM_IOCTL_PRIME_HANDLE_TO_FD, &(struct drm_prime_handle){1}), EINVAL);
    assert_int_equal(call(FIONREAD, &(int){0}), ENOTTY);
}

/* A pipe stands for another GPU's file: Linux answers its DRM calls with ENOTTY. */
TEST(no_drm_call_reaches_another_file_and_all_other_calls_do)
{
    int ends[2], waiting = -1;
    assert_int_equal(pipe(ends), 0);
    assert_int_equal(ioctl(ends[0], DRM_IOCTL_VERSION, &(struct drm_version){0}), -1);
    assert_int_equal(errno, ENODEV);
    assert_int_equal(drmGetDevice2(ends[0], 0, &(drmDevicePtr){0}), -ENODEV);
    assert_int_equal(ioctl(ends[0], FIONREAD, &waiting), 0);
    assert_int_equal(waiting, 0);
    intercept_with(NULL);
    assert_int_equal(ioctl(ends[0], DRM_IOCTL_VERSION, &(struct drm_version){0}), -1);
    assert_int_equal(errno, ENOTTY);
    assert_int_equal(drmGetDevice2(ends[0], 0, &(drmDevicePtr){0}), -ENOSYS); /* no libdrm here */
    close(ends[0]);
    close(ends[1]);
}

TEST(it_is_the_only_device_to_be_found)
{
    drmDevicePtr found[3] = {0};
    assert_int_equal(drmGetDevices2(0, NULL, 0), 1);
    assert_int_equal(drmGetDevices2(0, found, 0), 0);
    assert_int_equal(drmGetDevices2(0, found, 3), 1);
    assert_int_equal(drmGetDeviceFromDevId(1, 0, &found[1]), -ENODEV);
    assert_int_equal(drmGetDeviceFromDevId(0, 0, &found[1]), 0);
    assert_int_equal(drmGetDevice2(device, 0, &found[2]), 0);
    for (size_t i = 0; i < COUNT_OF(found); i++) {
        assert_string_equal(found[i]->nodes[DRM_NODE_RENDER], gpu_node(gpu));
        free(found[i]);
    }
}

#define ON_A_NEW_GPU(test) cmocka_unit_test_setup_teardown(test, plug_in, unplug)

int main(void)
{
    const struct CMUnitTest tests[] = {
        ON_A_NEW_GPU(the_gpu_writes_what_the_host_maps),
        ON_A_NEW_GPU(a_bad_address_is_reported_for_that_submission_alone),
        ON_A_NEW_GPU(an_address_ends_with_its_mapping_or_its_buffer),
        ON_A_NEW_GPU(bad_requests_for_buffers_are_refused_and_change_nothing),
        ON_A_NEW_GPU(memory_runs_out_and_comes_back),
        ON_A_NEW_GPU(the_hosts_limits_are_reported),
        ON_A_NEW_GPU(the_user_fence_takes_the_submissions_number_if_it_fits),
        ON_A_NEW_GPU(a_wait_is_for_any_or_for_all),
        ON_A_NEW_GPU(a_timeline_only_rises_and_passes_its_points_on),
        ON_A_NEW_GPU(a_sync_object_that_is_gone_is_refused),
        ON_A_NEW_GPU(only_signalled_sync_files_are_passed_around),
        ON_A_NEW_GPU(a_submission_neither_runs_ahead_of_its_waits_nor_forgets_its_signals),
        ON_A_NEW_GPU(another_thread_ends_a_wait),
        ON_A_NEW_GPU(an_answer_fits_the_callers_room),
        ON_A_NEW_GPU(unknown_calls_are_refused),
        ON_A_NEW_GPU(no_drm_call_reaches_another_file_and_all_other_calls_do),
        ON_A_NEW_GPU(it_is_the_only_device_to_be_found),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
