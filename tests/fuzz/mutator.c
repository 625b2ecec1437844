/* Edits that keep rows and lists whole, which libFuzzer's own edits of bytes seldom do. */
#include "generate/chance.h"
#include "util/memory.h"
#include "util/text.h"

#include <ctype.h>
#include <string.h>

size_t LLVMFuzzerMutate(uint8_t *bytes, size_t size, size_t most);
size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t size, size_t most, unsigned seed);

typedef struct {
  const char *start, *end;
} slice;

typedef struct {
  slice removed, inserted;
} edit;

static const char *any_place(uint64_t *random, slice all) {
  return all.start + tb_random_below(random, (int32_t)(all.end - all.start));
}

/* With its line end. */
static slice any_line(uint64_t *random, slice all) {
  const char *at = any_place(random, all);
  const char *before = memrchr(all.start, '\n', at - all.start), *after = memchr(at, '\n', all.end - at);
  return (slice){before ? before + 1 : all.start, after ? after + 1 : all.end};
}

/* What lies between commas; the last, if there are too few. */
static slice field_at(slice line, int32_t index) {
  const char *comma;
  while ((comma = memchr(line.start, ',', line.end - line.start)) && index-- > 0)
    line.start = comma + 1;
  return (slice){line.start, comma ? comma : line.end};
}

static edit change_number(uint64_t *random, slice all) {
  static const char *const NUMBERS[] = {"0", "1", "2", "3", "4", "5", "7", "12", "63", "4096", "4294967296"};
  const char *number = NUMBERS[tb_random_below(random, COUNT_OF(NUMBERS))];
  slice digits = {any_place(random, all)};
  while (digits.start < all.end && !isdigit((unsigned char)*digits.start))
    digits.start++;
  for (digits.end = digits.start; digits.end < all.end && isdigit((unsigned char)*digits.end);)
    digits.end++;
  return (edit){digits, {number, number + strlen(number)}};
}

static edit any_edit(uint64_t *random, slice all) {
  slice line = any_line(random, all), other = any_line(random, all), nothing = {line.start, line.start};
  int32_t index = 0;
  for (const char *at = any_place(random, line); at > line.start; at--)
    index += *at == ',';
  const edit edits[] = {{nothing, other},
                        {line, nothing},
                        {field_at(line, index), field_at(other, index)},
                        change_number(random, all)};
  return edits[tb_random_below(random, COUNT_OF(edits))];
}

size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t size, size_t most, unsigned seed) {
  uint64_t random = seed;
  if (size == 0 || tb_random_below(&random, 2))
    return LLVMFuzzerMutate(bytes, size, most);
  slice all = {(const char *)bytes, (const char *)bytes + size};
  edit chosen = any_edit(&random, all);
  text edited = {0};
  text_add_bytes(&edited, all.start, chosen.removed.start - all.start);
  text_add_bytes(&edited, chosen.inserted.start, chosen.inserted.end - chosen.inserted.start);
  text_add_bytes(&edited, chosen.removed.end, all.end - chosen.removed.end);
  size = LESSER(edited.length, most);
  memcpy(bytes, text_string(&edited), size);
  text_free(&edited);
  return size;
}
