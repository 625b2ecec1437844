#include "record/digest.h"

#include "util/memory.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <xxhash.h>

digest digest_of(const void *bytes, size_t length) {
  XXH128_hash_t hash = XXH3_128bits(bytes, length);
  return (digest){hash.high64, hash.low64};
}

digest digest_join(digest first, digest second) {
  return digest_of((digest[]){first, second}, 2 * sizeof(digest));
}

bool digest_file(const char *path, digest *content, fault *why) {
  FILE *file = fopen(path, "rbe");
  if (!file)
    return FAIL(why, "%s: cannot read: %s", path, strerror(errno));
  XXH3_state_t *state = XXH3_createState();
  must_allocate(state != NULL);
  XXH3_128bits_reset(state);
  char buffer[1 << 16];
  while (!feof(file) && !ferror(file))
    XXH3_128bits_update(state, buffer, fread(buffer, 1, sizeof buffer, file));
  bool ok = !ferror(file) || FAIL(why, "%s: cannot read: %s", path, strerror(errno));
  XXH128_hash_t hash = XXH3_128bits_digest(state);
  *content = (digest){hash.high64, hash.low64};
  XXH3_freeState(state);
  fclose(file);
  return ok;
}

digest_text digest_show(digest value) {
  digest_text shown = {{0}};
  for (int i = 0; i < 16; i++) {
    shown.string[i] = "0123456789abcdef"[value.high >> (60 - 4 * i) & 15];
    shown.string[16 + i] = "0123456789abcdef"[value.low >> (60 - 4 * i) & 15];
  }
  return shown;
}

bool digest_parse(const char *hex, digest *value) {
  if (strspn(hex, "0123456789abcdef") != 32 || hex[32])
    return false;
  *value = (digest){0};
  for (int i = 0; i < 16; i++) { /* bit 6 marks the letters */
    value->high = value->high << 4 | (uint64_t)((hex[i] & 15) + 9 * (hex[i] >> 6));
    value->low = value->low << 4 | (uint64_t)((hex[16 + i] & 15) + 9 * (hex[16 + i] >> 6));
  }
  return true;
}
