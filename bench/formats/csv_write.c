#include "formats/csv.h"

#include <string.h>

/* What a character calls for: quotes wherever it stands, or an apostrophe if it comes first. Some
 * spreadsheets also split at a semicolon or a tab. */
enum { QUOTES = 1, APOSTROPHE = 2 };
static const uint8_t CALLS_FOR[256] = {[','] = QUOTES,
                                       ['"'] = QUOTES,
                                       ['\n'] = QUOTES,
                                       [';'] = QUOTES,
                                       ['\r'] = QUOTES | APOSTROPHE,
                                       ['\t'] = QUOTES | APOSTROPHE,
                                       ['='] = APOSTROPHE,
                                       ['+'] = APOSTROPHE,
                                       ['-'] = APOSTROPHE,
                                       ['@'] = APOSTROPHE,
                                       ['\''] = APOSTROPHE};

static void add_cell(text *out, const char *cell, bool is_guarded) {
  size_t plain = 0;
  while (cell[plain] && !(CALLS_FOR[(unsigned char)cell[plain]] & QUOTES))
    plain++;
  bool quoted = cell[plain] != '\0';
  if (quoted)
    text_add_char(out, '"');
  if (is_guarded)
    text_add_char(out, '\'');
  text_add_bytes(out, cell, plain);
  for (const char *at = cell + plain; *at; at++)
    text_add_bytes(out, *at == '"' ? "\"\"" : at, *at == '"' ? 2 : 1);
  if (quoted)
    text_add_char(out, '"');
}

void csv_add_cell(text *out, const char *cell) {
  if (cell && *cell)
    add_cell(out, cell, CALLS_FOR[(unsigned char)*cell] & APOSTROPHE);
}

void csv_add_unguarded(text *out, const char *cell) {
  add_cell(out, cell, false);
}

void csv_add_record(text *out, const char *const *cells, size_t count) {
  for (size_t i = 0; i < count; i++) {
    if (i > 0)
      text_add_char(out, ',');
    csv_add_cell(out, cells[i]);
  }
  text_add(out, "\r\n");
}

/* Nearly every record is its cells with commas between them. False, with nothing added, for any other. */
static bool add_bare(text *out, const char *cells, size_t length) {
  text_reserve(out, length);
  char *to = out->bytes + out->length;
  int called_for = 0, heeded = QUOTES | APOSTROPHE;
  for (size_t i = 0; i < length; i++) {
    char c = cells[i];
    called_for |= CALLS_FOR[(unsigned char)c] & heeded;
    heeded = QUOTES | (c == '\0') * APOSTROPHE;
    to[i] = (char)(c | (c == '\0') * ',');
  }
  out->length += called_for ? 0 : length;
  out->bytes[out->length] = '\0';
  return !called_for;
}

void csv_add_adjacent(text *out, const char *cells, size_t length) {
  if (!add_bare(out, cells, length - 1))
    for (const char *cell = cells; cell < cells + length; cell += strlen(cell) + 1) {
      text_add(out, cell > cells ? "," : "");
      csv_add_cell(out, cell);
    }
  text_add(out, "\r\n");
}
