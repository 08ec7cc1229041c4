/* A case that is a whole compute shader, and what is put into it. Names and values stay text,
 * since they mean something only once the shader has been compiled. Nothing here refers to a file,
 * except for includes, so a shader may as well be built in or generated. */
#pragma once

#include "base/memory.h"
#include "base/type.h"
#include "base/words.h"
#include "ir/name_prefixes.h"

enum {
    MOST_SHADER_BYTES = 16 << 20,
    MOST_BUFFER_BYTES = 256 << 20, /* of all of a case's buffers together */
    MOST_GROUPS = 65535,           /* along one axis, as every device allows */
    MOST_INVOCATIONS = 1 << 24,
};

typedef enum {
    FORMAT_GLSL,
    FORMAT_HLSL,
    FORMAT_SPIRV,
    FORMAT_SPIRV_ASSEMBLY,
    FORMAT_COUNT
} SourceFormat;
/* In an input, FILL_USUAL is the case's; in a case, it is FILL_RANDOM. */
typedef enum {
    FILL_USUAL,
    FILL_RANDOM,
    FILL_INDEX,
    FILL_ZERO,
    FILL_PATTERNS,
    FILL_MASKS,
    FILL_COUNT
} Fill;

/* The last two repeat after this many scalars (stimulus/shader/patterns.h). */
enum { PATTERN_PERIOD = 1536 };

/* File name extensions without the dot, and the words for fills. */
extern const char *const format_extensions[FORMAT_COUNT];
extern const char *const fill_names[FILL_COUNT];

typedef struct {
    SourceFormat format;
    const char *path;  /* for messages, and to find includes beside it; it need not exist */
    const char *bytes; /* text ends with a NUL that `length` leaves out */
    size_t length;
    bool built_in; /* includes are embedded files */
    Words include_folders;
    Words defines;           /* each "NAME VALUE" */
    const char *entry_point; /* NULL for "main", or in SPIR-V for the first */
} ShaderCode;

/* What is given for a buffer, a member of one, or a constant. All but the first two is optional. */
typedef struct {
    const char *origin; /* how messages start: "mine/scan.yaml:7" */
    const char *name;
    const void *bytes;
    size_t length;
    Words values;             /* numbers, runs such as "0..7", or a buffer's name for its address */
    const char *least, *most; /* the range of random values */
    Fill fill;
    uint64_t count; /* elements of an unsized array */
    bool retyped;   /* it is taken as an array of `scalar`, whatever the shader declares */
    Scalar scalar;
} ShaderInput;

/* Later ones override earlier ones. */
typedef struct {
    ShaderInput *items;
    size_t count;
} ShaderInputList;

typedef struct {
    ShaderCode code;
    unsigned groups[3];
    unsigned sizes; /* the subgroup sizes to run at, ORed together; 0 for all */
    Fill fill;
    ShaderInputList buffers, push, constants, expected;
    const char *dump_folder; /* optional */
    /* A shader for a batch has an equal part of each buffer for each case: this many, and one. */
    size_t extra_parts;
    /* Of a shader that is made from the context tables, and known without compiling it: */
    FeatureSet needs;
    Words contexts; /* for a random program, the cases of that family that it is made of */
} ShaderCase;

/* The options that change the user's shader cases, as they were typed. All are optional. */
typedef struct {
    const char *groups, *fill;
    Words buffers;
    uint64_t size;
    const char *dump_folder; /* never saved with results */
} ShaderFlags;

bool has_includes(const ShaderCode *code);
/* FORMAT_COUNT if the extension is not a shader's. */
SourceFormat format_of_path(const char *path);
/* Whether an argument where a case's name may stand is meant as a shader file. */
bool is_shader_path(const char *argument);
/* "shader.STEM", in the letters that names may have. */
const char *shader_case_name(Arena *arena, const char *path);
bool fill_parse(const char *word, Fill *fill);
