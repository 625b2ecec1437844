#include "util/name_map.h"

#include "util/memory.h"

#include <stdlib.h>

const void *name_map_put(name_map *map, const char *name, const void *value) {
  uint32_t id = pool_id(&map->names, name), place = index_get(&map->places, id);
  if (place == NO_INDEX) {
    index_put(&map->places, id, (uint32_t)map->count);
    *APPEND(map->values, map->count) = value;
    return NULL;
  }
  const void *before = map->values[place];
  map->values[place] = value;
  return before;
}

const void *name_map_get(const name_map *map, const char *name) {
  uint32_t place = index_get(&map->places, pool_find(&map->names, name));
  return place == NO_INDEX ? NULL : map->values[place];
}

void name_map_free(name_map *map) {
  pool_free(&map->names);
  index_free(&map->places);
  free(map->values);
  *map = (name_map){0};
}
