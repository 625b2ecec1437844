/* Content keys: XXH3, 128 bits. */
#ifndef BENCH_RECORD_DIGEST_H
#define BENCH_RECORD_DIGEST_H

#include "util/fault.h"

typedef struct {
  uint64_t high, low;
} digest;

typedef struct {
  char string[33];
} digest_text;

digest digest_of(const void *bytes, size_t length);
digest digest_join(digest first, digest second);
bool digest_file(const char *path, digest *content, fault *why);

digest_text digest_show(digest value);
bool digest_parse(const char *hex, digest *value);

static inline int digest_compare(digest a, digest b) {
  return a.high != b.high ? (a.high > b.high ? 1 : -1) : (a.low > b.low) - (a.low < b.low);
}

#endif
