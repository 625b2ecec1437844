/* Compact maps, for tables of millions of rows. Zeroed, they are empty. */
#ifndef BENCH_UTIL_INDEX_H
#define BENCH_UTIL_INDEX_H

#include "util/text.h"

#include <stdbool.h>

#define NO_INDEX UINT32_MAX

typedef struct {
  uint64_t *keys;
  uint32_t *values;
  size_t capacity, count;
} index_map;

/* NO_INDEX for a key that is not there. */
uint32_t index_get(const index_map *map, uint64_t key);
void index_put(index_map *map, uint64_t key, uint32_t value);
void index_free(index_map *map);

uint64_t hash_string(const char *string);

/* Keeps each distinct string once, under an id. The empty string is 0. */
typedef struct {
  text strings;
  index_map ids;
} string_pool;

uint32_t pool_id(string_pool *pool, const char *string);
/* NO_INDEX for a string that is not there. */
uint32_t pool_find(const string_pool *pool, const char *string);
/* Valid until the next new string. */
const char *pool_string(const string_pool *pool, uint32_t id);
void pool_free(string_pool *pool);

#endif
