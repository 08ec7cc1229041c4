/* A set of cases, given as values on each axis and a way to combine them. */
#pragma once

#include "cases/axes.h"
#include "cases/depth.h"
#include "cases/yaml/tree.h"

typedef struct {
    Variant *items; /* each holds one value, on this axis alone */
    size_t count;
    size_t added; /* how many at the end come from `then` */
} AxisValues;

typedef struct {
    const Family *family;
    Codegen codegen;
    Depth depth;
    bool pairwise; /* cover each legal pair of values, not each legal combination */
    AxisValues axes[AXIS_COUNT];
    const Yaml *source;
} CaseSet;

enum { PAIRWISE_VALUE_LIMIT = 64, SET_CASE_LIMIT = 1000000 };

/* Returns false to stop. */
typedef bool VariantVisitor(void *context, const Variant *variant);

/* Both visit legal variants in a fixed order, and return false if stopped. */
bool set_cross(const CaseSet *set, VariantVisitor *visit, void *context);
bool set_cover_pairs(const CaseSet *set, VariantVisitor *visit, void *context);
