#include "record/row_check.h"

#include <stdbool.h>
#include <string.h>
#include <zlib.h>

/* Cells that lie side by side go to zlib in one call. */
uint32_t row_check_of(const char *const *cells) {
  uLong check = 0;
  const char *start = cells[0];
  int count = COLUMN_CHECK;
  while (count > 0 && !*cells[count - 1])
    count--;
  for (int i = 0; i < count; i++) {
    bool is_last = i + 1 == count;
    const char *end = cells[i] + strlen(cells[i]) + !is_last;
    if (is_last || end != cells[i + 1]) {
      check = crc32_z(check, (const Bytef *)start, (size_t)(end - start));
      start = cells[i + 1];
    }
  }
  return (uint32_t)check;
}

uint32_t row_check_of_adjacent(const char *cells, size_t length) {
  while (length > 0 && cells[length - 1] == '\0')
    length--;
  return (uint32_t)crc32_z(0, (const Bytef *)cells, length);
}

check_text row_check_show(uint32_t check) {
  check_text shown = {HEX_MARK};
  for (int i = 0; i < 8; i++)
    shown.string[1 + i] = "0123456789abcdef"[check >> (28 - 4 * i) & 15];
  return shown;
}

uint32_t row_check_parse(const char *cell) {
  uint32_t check = 0;
  for (const char *at = cell + (*cell != '\0'); *at; at++) /* bit 6 marks the letters */
    check = check << 4 | (uint32_t)(((*at & 15) + 9 * (*at >> 6 & 1)) & 15);
  return check;
}

check_state row_check_verify(const char *const *cells) {
  if (!*cells[COLUMN_CHECK] && !*cells[COLUMN_BUILD])
    return CHECK_ABSENT;
  check_text due = row_check_show(row_check_of(cells));
  return strcmp(due.string, cells[COLUMN_CHECK]) ? CHECK_FAILS : CHECK_HOLDS;
}
