#include "util/text.h"

#include "util/memory.h"
#include "util/units.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void text_reserve(text *out, size_t more) {
  if (__builtin_expect(out->bytes && out->length + more < out->capacity, 1))
    return;
  out->capacity = GREATER(2 * out->capacity, out->length + more + 64);
  out->bytes = reallocate(out->bytes, out->capacity, 1);
}

void text_add_bytes(text *out, const void *bytes, size_t length) {
  text_reserve(out, length);
  if (length > 0)
    memcpy(out->bytes + out->length, bytes, length);
  out->length += length;
  out->bytes[out->length] = '\0';
}

void text_add(text *out, const char *string) {
  text_add_bytes(out, string, strlen(string));
}

static void add_padded(text *out, uint64_t number, int least_digits) {
  char digits[20];
  int count = 0;
  for (; number > 0 || count < least_digits; number /= 10)
    digits[sizeof digits - ++count] = (char)('0' + number % 10);
  text_add_bytes(out, digits + sizeof digits - count, count);
}

void text_add_number(text *out, uint64_t number) {
  add_padded(out, number, 1);
}

void text_add_seconds(text *out, uint64_t ns) {
  add_padded(out, ns / NS_A_SECOND, 1);
  text_add_char(out, '.');
  add_padded(out, ns % NS_A_SECOND, NANOSECOND_PLACES);
}

void text_addf(text *out, const char *format, ...) {
  for (size_t needed = 0;;) {
    text_reserve(out, needed);
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(out->bytes + out->length, out->capacity - out->length, format, arguments);
    va_end(arguments);
    must_allocate(length >= 0);
    needed = (size_t)length;
    if (out->length + needed < out->capacity) {
      out->length += needed;
      return;
    }
  }
}

/* Decodes the UTF-8 character at `at`. Returns its length, or 0 if it is malformed. */
static size_t decode(const unsigned char *at, uint32_t *code) {
  static const uint32_t LEAST[] = {0, 0, 0x80, 0x800, 0x10000};
  size_t length = *at < 0x80 ? 1 : *at < 0xc0 ? 0 : *at < 0xe0 ? 2 : *at < 0xf0 ? 3 : *at < 0xf8 ? 4 : 0;
  *code = length > 1 ? *at & (0x7fU >> length) : *at;
  for (size_t i = 1; i < length; i++) {
    if ((at[i] & 0xc0) != 0x80)
      return 0;
    *code = *code << 6 | (at[i] & 0x3fU);
  }
  bool is_surrogate = *code >= 0xd800 && *code < 0xe000;
  return *code < LEAST[length] || *code > 0x10ffff || is_surrogate ? 0 : length;
}

static bool is_control(uint32_t code) {
  return code < 0x20 || (code >= 0x7f && code < 0xa0);
}

void text_add_printable(text *out, const char *string) {
  for (const unsigned char *at = (const unsigned char *)string; *at;) {
    uint32_t code;
    size_t length = decode(at, &code);
    if (length == 0 || (is_control(code) && code != '\n'))
      text_addf(out, "\\x%02x", code & 0xff);
    else
      text_add_bytes(out, at, length);
    at += GREATER(length, 1);
  }
}

void text_add_utf8(text *out, const char *string) {
  for (const unsigned char *at = (const unsigned char *)string; *at;) {
    uint32_t code;
    size_t length = decode(at, &code);
    if (length == 0)
      text_add(out, "\ufffd");
    else
      text_add_bytes(out, at, length);
    at += GREATER(length, 1);
  }
}

const char *first_not_utf8(const char *string) {
  for (const unsigned char *at = (const unsigned char *)string; *at;) {
    uint32_t code;
    size_t length = *at < 0x80 ? 1 : decode(at, &code);
    if (length == 0)
      return (const char *)at;
    at += length;
  }
  return NULL;
}

const char *text_string(const text *in) {
  return in->bytes ? in->bytes : "";
}

void text_clear(text *out) {
  out->length = 0;
  if (out->bytes)
    out->bytes[0] = '\0';
}

char *text_take(text *out) {
  char *string = out->bytes ? out->bytes : copy_string("");
  *out = (text){0};
  return string;
}

void text_free(text *out) {
  free(out->bytes);
  *out = (text){0};
}
