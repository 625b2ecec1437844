#include "util/index.h"

#include "util/memory.h"

#include <internal/random.h>
#include <stdlib.h>
#include <string.h>
#include <xxhash.h>

static size_t slot_of(const index_map *map, uint64_t key) {
  size_t slot = tb_mix(key) & (map->capacity - 1);
  while (map->values[slot] != NO_INDEX && map->keys[slot] != key)
    slot = (slot + 1) & (map->capacity - 1);
  return slot;
}

uint32_t index_get(const index_map *map, uint64_t key) {
  return map->capacity ? map->values[slot_of(map, key)] : NO_INDEX;
}

static void store(index_map *map, uint64_t key, uint32_t value) {
  size_t slot = slot_of(map, key);
  map->count += map->values[slot] == NO_INDEX;
  map->keys[slot] = key;
  map->values[slot] = value;
}

void index_put(index_map *map, uint64_t key, uint32_t value) {
  if (3 * map->count >= 2 * map->capacity) {
    index_map old = *map;
    size_t capacity = GREATER(2 * old.capacity, 16);
    *map = (index_map){
        .keys = NEW(uint64_t, capacity), .values = NEW(uint32_t, capacity), .capacity = capacity, .count = 0};
    memset(map->values, 0xff, capacity * sizeof *map->values);
    for (size_t i = 0; i < old.capacity; i++)
      if (old.values[i] != NO_INDEX)
        store(map, old.keys[i], old.values[i]);
    index_free(&old);
  }
  store(map, key, value);
}

void index_free(index_map *map) {
  free(map->keys);
  free(map->values);
  *map = (index_map){0};
}

uint64_t hash_string(const char *string) {
  return XXH3_64bits(string, strlen(string));
}

/* Strings whose hashes collide take the keys that follow. `key` gets the string's own, or a free one. */
static uint32_t find(const string_pool *pool, const char *string, uint64_t *key) {
  for (*key = hash_string(string);; ++*key) {
    uint32_t id = index_get(&pool->ids, *key);
    if (id == NO_INDEX || !strcmp(pool_string(pool, id), string))
      return id;
  }
}

uint32_t pool_find(const string_pool *pool, const char *string) {
  uint64_t unused;
  return *string ? find(pool, string, &unused) : 0;
}

uint32_t pool_id(string_pool *pool, const char *string) {
  uint64_t key = 0;
  uint32_t id = string && *string ? find(pool, string, &key) : 0;
  if (id != NO_INDEX)
    return id;
  text_add_char(&pool->strings, '\0');
  must_allocate(pool->strings.length < NO_INDEX);
  id = (uint32_t)pool->strings.length;
  text_add(&pool->strings, string);
  index_put(&pool->ids, key, id);
  return id;
}

const char *pool_string(const string_pool *pool, uint32_t id) {
  return text_string(&pool->strings) + id;
}

void pool_free(string_pool *pool) {
  text_free(&pool->strings);
  index_free(&pool->ids);
}
