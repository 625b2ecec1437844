#include "formats/yaml_mask.h"

#include "formats/json.h"
#include "util/memory.h"

#include <stdlib.h>
#include <string.h>

enum { MASK = '$', HALF_LENGTH = 6, PAIR_LENGTH = 2 * HALF_LENGTH };

static const char HEX_DIGITS[] = "0123456789abcdefABCDEF";

static bool is_lone_question_mark(const char *source, const char *at) {
  bool starts_value = at > source && strchr(" \t[,", at[-1]);
  return *at == '?' && starts_value && strchr(",]}#\n", at[1 + strspn(at + 1, " \t")]);
}

static bool is_half(const char *at, const char *second_digits) {
  return !strncmp(at, "\\u", 2) && strspn(at + 2, HEX_DIGITS) >= 4 && strchr("dD", at[2]) &&
         strchr(second_digits, at[3]);
}

static void mask_at(char **masked, const char *source, const char *at) {
  if (!*masked)
    *masked = copy_string(source);
  (*masked)[at - source] = MASK;
}

char *yaml_mask(const char *source) {
  char *masked = NULL;
  for (const char *at = strpbrk(source, "?\\"); at; at = strpbrk(at + 1, "?\\")) {
    if (is_lone_question_mark(source, at)) {
      mask_at(&masked, source, at);
    } else if (is_half(at, "89abAB") && is_half(at + HALF_LENGTH, "cdefCDEF")) {
      mask_at(&masked, source, at);
      mask_at(&masked, source, at + HALF_LENGTH);
    } else if (!strncmp(at, "\\\\", 2)) {
      at++;
    }
  }
  return masked;
}

/* Puts the character in place of its pair of escapes, and returns its last byte. */
static char *decode_pair(char *pair) {
  char *quoted = format_string("\"%.*s\"", PAIR_LENGTH, pair);
  json_object *character = json_tokener_parse(quoted);
  must_allocate(character != NULL);
  size_t length = (size_t)json_object_get_string_len(character);
  memcpy(pair, json_object_get_string(character), length);
  memmove(pair + length, pair + PAIR_LENGTH, strlen(pair + PAIR_LENGTH) + 1);
  json_object_put(character);
  free(quoted);
  return pair + length - 1;
}

/* The masks of the scalar are those of its stretch, in the same order, whether or not they hide anything. */
void yaml_unmask(char *scalar, const char *source, const char *masked, size_t length, bool has_escapes) {
  const char *end = masked + length, *mask = masked;
  if (memcmp(source, masked, length) == 0)
    return;
  for (char *at = strchr(scalar, MASK); at; at = strchr(at + 1, MASK), mask++) {
    mask = memchr(mask, MASK, (size_t)(end - mask));
    if (!mask)
      return;
    *at = source[mask - masked];
    if (*at == '\\' && has_escapes && strnlen(at, PAIR_LENGTH) == PAIR_LENGTH && at[HALF_LENGTH] == MASK) {
      at[HALF_LENGTH] = '\\';
      at = decode_pair(at);
      mask += HALF_LENGTH;
    }
  }
}
