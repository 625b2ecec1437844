/* A string that grows. Zeroed, it is empty. */
#ifndef BENCH_UTIL_TEXT_H
#define BENCH_UTIL_TEXT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct text {
  char *bytes; /* ends in a NUL, once anything was added */
  size_t length, capacity;
} text;

void text_add(text *out, const char *string);
void text_add_bytes(text *out, const void *bytes, size_t length);
void text_add_number(text *out, uint64_t number);
void text_addf(text *out, const char *format, ...) __attribute__((format(printf, 2, 3)));
/* Nanoseconds as seconds with nine places. */
void text_add_seconds(text *out, uint64_t ns);
/* For a terminal: control characters other than newline, and bytes that are not UTF-8, become \xNN. */
void text_add_printable(text *out, const char *string);
/* Bytes that are not UTF-8, as a path may hold, become U+FFFD. */
void text_add_utf8(text *out, const char *string);
/* The first such byte, or NULL. */
const char *first_not_utf8(const char *string);

/* Makes room for so many more bytes, and a NUL. */
void text_reserve(text *out, size_t more);

/* Inline, since a row of results takes dozens. */
static inline void text_add_char(text *out, char c) {
  if (!out->bytes || out->length + 1 >= out->capacity)
    text_reserve(out, 1);
  out->bytes[out->length++] = c;
  out->bytes[out->length] = '\0';
}

/* Whether the byte is past the first of a UTF-8 character. */
static inline bool continues_character(char byte) {
  return (byte & 0xc0) == 0x80;
}

/* The bytes of the UTF-8 character that starts here. */
static inline size_t character_length(const char *at) {
  size_t length = 1;
  while (continues_character(at[length]))
    length++;
  return length;
}

const char *text_string(const text *in);
void text_clear(text *out);
/* Hands the string over for free(), and leaves the text empty. */
char *text_take(text *out);
void text_free(text *out);

#endif
