/* The cases in which one release of a driver showed each bug, at the standard depth and seed 0.
 * `wavects bugs --update` writes these files:
 *
 *     glslang: 12.0.0
 *
 *     bug: aco-find-lsb
 *     tried: gfx9/64 gfx10/32 gfx10/64
 *     at: gfx9/64 gfx10/64
 *     ballot.find-lsb.{branch,uniform}.varying */
#pragma once

#include "base/text.h"
#include "cases/name_set.h"
#include "results/expectations/braces.h"
#include "results/expectations/list_file.h"

#define SIGHTINGS_FOLDER "results/bugs/cases"

/* A place is a subgroup size, with the chip if there is one: "8", "gfx10/32". A set has a bit for
 * each of the file's places. */
typedef uint64_t PlaceSet;
enum { MAX_PLACES = 64 };

typedef struct {
    const char *name;
    PlaceSet places;
} Sighting;

typedef struct {
    const char *bug;
    PlaceSet tried; /* where every case within the bug's reach was run */
    Sighting *items;
    NameSet names; /* numbered as the items are */
} BugSightings;

/* `Sightings sightings = {0}` is empty. */
typedef struct {
    const char *glslang_version; /* another may make other shaders */
    const char *places[MAX_PLACES];
    unsigned place_count;
    BugSightings *bugs;
    size_t bug_count;
} Sightings;

bool sightings_parse(Sightings *sightings, Arena *arena, ListFile file, Error *error);
void sightings_write(const Sightings *sightings, Text *text);

/* Empty if the file has no such place. */
PlaceSet sightings_place(const Sightings *sightings, const char *chip, unsigned size);
bool sightings_add_place(Sightings *sightings, Arena *arena, const char *chip, unsigned size,
                         PlaceSet *place, Error *error);
/* The places of one chip, at any size. */
PlaceSet sightings_chip(const Sightings *sightings, const char *chip);

BugSightings *sightings_of(const Sightings *sightings, const char *bug);
BugSightings *sightings_add_bug(Sightings *sightings, Arena *arena, const char *bug);
PlaceSet places_seen(const BugSightings *seen, const char *name);
void sightings_add(BugSightings *seen, Arena *arena, const char *name, PlaceSet places);
