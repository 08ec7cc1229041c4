/* The ways of giving a compute shader its data and its workgroups. */
#include "checks.h"

#include <fenv.h>
#include <locale.h>
#include <stdio.h>
#include <string.h>

static void describe(const VulkanSession *session, uint32_t set, uint32_t binding, uint32_t element,
                     VkDescriptorType type, VkDescriptorBufferInfo range)
{
    VkWriteDescriptorSet write = {VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
                                  NULL,
                                  session->sets[set],
                                  binding,
                                  element,
                                  1,
                                  type,
                                  .pBufferInfo = &range};
    vkUpdateDescriptorSets(session->device, 1, &write, 0, NULL);
}

void check_bindings(VulkanSession *session)
{
    enum { GROUP = 96, GROUPS = 3, COUNT = GROUP * GROUPS, BYTES = 4 * COUNT };
    enum { SECOND = 512, FACTORS = 1024, SKIPPED = 64, WORDS = 2048 };
    MappedBuffer in = make_buffer(session, 4 * WORDS, false),
                 out = make_buffer(session, 4 * WORDS, true);
    uint32_t constants[PUSH_SIZE / 4];
    for (size_t i = 0; i < WORDS; i++)
        in.words[i] = scramble(i);
    for (size_t i = 0; i < LENGTH(constants); i++)
        constants[i] = scramble(WORDS + i);
    describe(session, 0, 0, 0, VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER,
             (VkDescriptorBufferInfo){in.handle, 4 * FACTORS, 64});
    for (uint32_t i = 0; i < 2; i++)
        describe(session, 0, 3, i, VK_DESCRIPTOR_TYPE_STORAGE_BUFFER,
                 (VkDescriptorBufferInfo){in.handle, 4 * SECOND * i, BYTES});
    describe(session, 1, 1, 0, VK_DESCRIPTOR_TYPE_STORAGE_BUFFER_DYNAMIC,
             (VkDescriptorBufferInfo){out.handle, 0, BYTES});

    VkCommandBuffer commands = begin(session);
    bind_shader(session, commands, "bindings.comp");
    vkCmdBindDescriptorSets(commands, VK_PIPELINE_BIND_POINT_COMPUTE, session->layout, 0, 2,
                            session->sets, 1, &(uint32_t){4 * SKIPPED});
    push(session, commands, constants, sizeof constants);
    vkCmdDispatch(commands, GROUPS, 1, 1);
    finish(session, commands);

    uint32_t wanted[WORDS] = {0};
    for (size_t i = 0; i < COUNT; i++) {
        size_t mirrored = i / GROUP * GROUP + GROUP - 1 - i % GROUP;
        wanted[SKIPPED + i] = in.words[i] * in.words[FACTORS + i % 4 * 4 + 1] +
                              in.words[SECOND + mirrored] +
                              (constants[1 + i / GROUP * 15] ^ constants[0]);
    }
    EXPECT(memcmp(out.words, wanted, sizeof wanted) == 0);
}

enum { NODES = 64, NODE_WORDS = 4, VALUE = 2, SUM = 3, STEPS = 5 };

static void sum_lists(VulkanSession *session, VkDeviceAddress heads)
{
    VkCommandBuffer commands = begin(session);
    bind_shader(session, commands, "list.comp");
    push(session, commands, (uint64_t[]){heads, STEPS}, 16);
    vkCmdDispatch(commands, 1, 1, 1);
    finish(session, commands);
}

/* The nodes lie in three buffers by turns, so neighbouring lanes point into different ones. */
void check_addresses(VulkanSession *session)
{
    MappedBuffer heads = make_buffer(session, 8 * NODES, true), pools[3];
    for (size_t i = 0; i < LENGTH(pools); i++)
        pools[i] = make_buffer(session, 4 * NODE_WORDS * NODES, i % 2);
    for (size_t i = 0; i < NODES; i++) {
        VkDeviceAddress address = pools[i % 3].address + 4 * NODE_WORDS * i;
        size_t before = (i + NODES - 7) % NODES;
        memcpy(&heads.words[2 * i], &address, sizeof address);
        memcpy(&pools[before % 3].words[NODE_WORDS * before], &address, sizeof address);
        pools[i % 3].words[NODE_WORDS * i + VALUE] = scramble(i);
    }
    sum_lists(session, heads.address);
    for (size_t i = 0; i < NODES; i++) {
        uint32_t sum = 0;
        for (size_t step = 0; step < STEPS; step++)
            sum += scramble((i + 7 * step) % NODES);
        EXPECT(pools[i % 3].words[NODE_WORDS * i + SUM] == sum);
    }
}

void follow_null_address(VulkanSession *session)
{
    sum_lists(session, make_buffer(session, 8 * NODES, true).address);
}

enum { WIDTH = 12, HEIGHT = 20, DEPTH = 28, CELLS = WIDTH * HEIGHT * DEPTH };

typedef struct {
    uint32_t first[3], count[3];
} GroupRange;

static MappedBuffer next_grid(VulkanSession *session, VkCommandBuffer commands)
{
    MappedBuffer grid = make_buffer(session, 4 * CELLS, true);
    push(session, commands, &grid.address, sizeof grid.address);
    return grid;
}

/* Each invocation adds to its own cell, so one that ran twice shows too. */
static void expect_grid(MappedBuffer grid, GroupRange range)
{
    const uint32_t size[3] = {3, 5, 7};
    for (uint32_t cell = 0; cell < CELLS; cell++) {
        uint32_t at[3] = {cell % WIDTH, cell / WIDTH % HEIGHT, cell / WIDTH / HEIGHT};
        uint32_t local = 0, counts = 0;
        bool inside = true;
        for (size_t axis = 3; axis-- > 0;) {
            inside &= at[axis] / size[axis] - range.first[axis] < range.count[axis];
            local = local * size[axis] + at[axis] % size[axis];
            counts = (counts | range.count[axis]) << 8;
        }
        EXPECT(grid.words[cell] == (inside ? counts | local : 0));
    }
}

void check_grids(VulkanSession *session)
{
    const GroupRange direct = {.count = {3, 2, 4}}, based = {{1, 2, 3}, {3, 2, 1}},
                     indirect[] = {{.count = {2, 4, 3}}, {.count = {4, 0, 1}}};
    MappedBuffer arguments = make_buffer(session, sizeof indirect, true);
    VkCommandBuffer commands = begin(session);
    vkCmdUpdateBuffer(commands, arguments.handle, 0, sizeof indirect, indirect);
    barrier(commands);
    bind_shader(session, commands, "grid.comp");
    MappedBuffer grids[4];
    grids[0] = next_grid(session, commands);
    vkCmdDispatch(commands, direct.count[0], direct.count[1], direct.count[2]);
    for (size_t i = 0; i < LENGTH(indirect); i++) {
        grids[2 + i] = next_grid(session, commands);
        vkCmdDispatchIndirect(commands, arguments.handle,
                              i * sizeof *indirect + offsetof(GroupRange, count));
    }
    /* Last, since RADV 22.3 and lavapipe wrongly keep its base for a later indirect dispatch. */
    grids[1] = next_grid(session, commands);
    vkCmdDispatchBase(commands, based.first[0], based.first[1], based.first[2], based.count[0],
                      based.count[1], based.count[2]);
    finish(session, commands);
    expect_grid(grids[0], direct);
    expect_grid(grids[1], based);
    expect_grid(grids[2], indirect[0]);
    expect_grid(grids[3], indirect[1]);
}

#define DEVICE_FUNCTION(name) ((PFN_##name)vkGetDeviceProcAddr(session->device, #name))

void check_conditions(VulkanSession *session)
{
    MappedBuffer conditions = make_buffer(session, 16, true), grids[4];
    conditions.words[1] = 0x100;
    VkCommandBuffer commands = begin(session);
    bind_shader(session, commands, "grid.comp");
    for (uint32_t i = 0; i < LENGTH(grids); i++) {
        VkConditionalRenderingBeginInfoEXT condition = {
            VK_STRUCTURE_TYPE_CONDITIONAL_RENDERING_BEGIN_INFO_EXT, NULL, conditions.handle,
            i % 2 * 4, i / 2 ? VK_CONDITIONAL_RENDERING_INVERTED_BIT_EXT : 0};
        grids[i] = next_grid(session, commands);
        DEVICE_FUNCTION(vkCmdBeginConditionalRenderingEXT)(commands, &condition);
        vkCmdDispatch(commands, 1, 1, 1);
        DEVICE_FUNCTION(vkCmdEndConditionalRenderingEXT)(commands);
    }
    finish(session, commands);
    for (uint32_t i = 0; i < LENGTH(grids); i++)
        expect_grid(grids[i], (GroupRange){.count = {i % 2 != i / 2, 1, 1}});
}

/* How the host rounds and writes its numbers is nothing to the GPU, and stays as it was set. */
void check_host_settings(VulkanSession *session)
{
    float numbers[] = {1, 0x1p-30f};
    setlocale(LC_NUMERIC, "");
    fesetround(FE_UPWARD);
    transform(session, "floats.comp", numbers, sizeof numbers);
    EXPECT(fegetround() == FE_UPWARD);
    fesetround(FE_TONEAREST);
    EXPECT(numbers[0] == 1.5f && numbers[1] == 0.5f);
    printf("sum: %.1f\n", (double)numbers[0]);
}
