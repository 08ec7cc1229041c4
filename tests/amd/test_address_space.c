#include "../unit/unit.h"
#include "amdgpu/address_space.h"
#include "base/random.h"

static uint8_t memory[256];

TEST(bytes_are_found_only_if_one_region_holds_them_all)
{
    AddressSpace space = {0};
    assert_null(space_bytes(&space, 0, 1));
    space_map(&space, (Region){0x1000, memory, 16});
    space_map(&space, (Region){0x1010, memory + 64, 16});
    assert_ptr_equal(space_bytes(&space, 0x1000, 16), memory);
    assert_ptr_equal(space_bytes(&space, 0x101f, 1), memory + 79);
    assert_null(space_bytes(&space, 0xfff, 2));
    assert_null(space_bytes(&space, 0x100f, 2));
    assert_null(space_bytes(&space, 0x1020, 1));
    assert_null(space_bytes(&space, 0x1001, UINT64_MAX));
    space_free(&space);
}

TEST(the_top_sixteen_bits_do_not_count)
{
    AddressSpace space = {0};
    space_map(&space, (Region){0xffff800000000000, memory, 16});
    assert_ptr_equal(space_bytes(&space, 0x0004800000000008, 8), memory + 8);
    assert_null(space_bytes(&space, 8, 8));
    space_unmap(&space, 0xffff800000000000, 16);
    assert_int_equal(space.count, 0);
    space_free(&space);
}

/* The model has a pointer for each address. Memory is forgotten a quarter at a time. */
static void change_at_random(AddressSpace *space, uint8_t **model, Random *random)
{
    enum { PART = sizeof memory / 4 };
    size_t address = random_below(random, 96), size = random_below(random, 32);
    uint8_t *part = memory + PART * random_below(random, 4),
            *bytes = random_below(random, 3) ? part + random_below(random, PART - 32) : NULL;
    if (random_below(random, 10) == 0) {
        space_forget(space, part, PART);
        for (size_t i = 0; i < 128; i++)
            if (model[i] && (size_t)(model[i] - part) < PART)
                model[i] = NULL;
        return;
    }
    if (bytes)
        space_map(space, (Region){address, bytes, size});
    else
        space_unmap(space, address, size);
    for (size_t i = 0; i < size; i++)
        model[address + i] = bytes ? bytes + i : NULL;
}

TEST(mapping_unmapping_and_forgetting_agree_with_a_model)
{
    AddressSpace space = {0};
    Random random = {0};
    uint8_t *model[128] = {0};
    for (unsigned round = 0; round < 1000; round++) {
        change_at_random(&space, model, &random);
        for (size_t address = 0; address < COUNT_OF(model); address++)
            assert_ptr_equal(space_bytes(&space, address, 1), model[address]);
    }
    space_free(&space);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bytes_are_found_only_if_one_region_holds_them_all),
        cmocka_unit_test(the_top_sixteen_bits_do_not_count),
        cmocka_unit_test(mapping_unmapping_and_forgetting_agree_with_a_model),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
