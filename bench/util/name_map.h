/* A map from strings to pointers. Zeroed, it is empty. */
#ifndef BENCH_UTIL_NAME_MAP_H
#define BENCH_UTIL_NAME_MAP_H

#include "util/index.h"

typedef struct {
  string_pool names;
  index_map places; /* by the id of a name: where its value is */
  const void **values;
  size_t count;
} name_map;

/* Copies the name. Returns the value that it had before, or NULL. */
const void *name_map_put(name_map *map, const char *name, const void *value);
const void *name_map_get(const name_map *map, const char *name);
void name_map_free(name_map *map);

#endif
