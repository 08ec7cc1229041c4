#include "target/oracle_device.h"

#include <stdlib.h>

static TargetResult refuse(Error *error)
{
    error_set(error, "--device " ORACLE_DEVICE " has no driver");
    return TARGET_UNABLE;
}

static TargetResult compile(Target *target, const PipelineSpec *spec, Error *error)
{
    (void)target, (void)spec;
    return refuse(error);
}

static void close_target(Target *target)
{
    free(target);
}

/* The other methods need a pipeline. */
Target *oracle_device_open(const TargetOptions *options, Error *error)
{
    static const TargetMethods methods = {compile, .close = close_target};
    if (options->compile_only) {
        error_set(error, "--compile-only needs a driver, and --device " ORACLE_DEVICE " has none");
        return NULL;
    }
    Target *target = xcalloc(1, sizeof *target);
    target->methods = &methods;
    target->caps = (DeviceCaps){
        .selector = ORACLE_DEVICE,
        .name = "the CPU oracle, without a driver",
        .id = ORACLE_DEVICE,
        .api_major = 1,
        .api_minor = 3,
        .features = (((FeatureSet)1 << FEATURE_COUNT) - 1) & ~NEEDS(AMD_MACHINE_CODE),
        .default_size = 32,
        .min_size = 4,
        .max_size = MAX_LANES,
        .max_invocations = 1024,
        .max_local_size = {1024, 1024, 1024},
        .max_subgroups = 1024,
        .max_shared_bytes = UINT32_MAX,
        .max_buffer_bytes = UINT32_MAX,
    };
    return target;
}
