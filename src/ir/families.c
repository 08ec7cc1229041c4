#include "ir/families.h"

#include "ir/operations/tables.h"

const Family *const families[] = {
    &khr_family,   &amd_family,    &vote_family,      &ballot_family,  &shuffle_family,
    &quad_family,  &rotate_family, &partition_family, &builtin_family, &workgroup_family,
    &queue_family, &atomic_family, &hlsl_family,      &sign_family,
};
const size_t family_count = COUNT_OF(families);

const Family *family_named(const char *name)
{
    for (size_t i = 0; i < family_count; i++)
        if (strcmp(families[i]->name, name) == 0)
            return families[i];
    return NULL;
}
