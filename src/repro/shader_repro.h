/* The reproducer of a whole shader. */
#pragma once

#include "execute/shader/prepare.h"
#include "repro/reproducer.h"
#include "repro/request.h"

typedef struct {
    const char *name;
    const void *bytes; /* NULL if this reproducer has no such file */
    size_t length;     /* 0 for a string */
} ReproFile;

typedef struct {
    ReproFile *items;
    size_t count;
} ReproFiles;

/* Runs the case, and if it goes wrong gives the folder's files. */
bool reproduce_shader(Reproducer *reproducer, const ReproRequest *request, const Case *subject,
                      ReproFiles *files, Error *error);

/* The text of a case file that holds the case, with its code in `shader_file`. The files that it
 * names for its inputs are added. `setting` leaves out what that code has in it already. */
const char *write_shader_case(Arena *arena, const Case *subject, const Setting *setting,
                              const ShaderCode *code, ReproFiles *files);
/* NULL if no such program could show the failure. `after` has the device's buffers, or is NULL if
 * the dispatch gave none. */
const char *write_shader_c_program(const Reproducer *reproducer, const PreparedShader *prepared,
                                   const void *const *after);
