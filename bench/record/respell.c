#include "record/respell.h"

#include "formats/decimal.h"
#include "util/memory.h"
#include "util/units.h"

#include <ctype.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

typedef enum {
  AS_TEXT,
  AS_STATUS,
  AS_VERDICT,
  AS_WHOLE,
  AS_EXACT, /* a whole number in which every digit matters */
  AS_SECONDS,
  AS_QUANTITY, /* it may be negative, or a fraction */
  /* These stay as they are if they are no number. */
  AS_EXPECTATION,
  AS_ESTIMATE,
  AS_PARAMETER,
} spelling;

static const spelling SPELLINGS[FIXED_COLUMNS] = {
    [COLUMN_REPEAT] = AS_WHOLE,       [COLUMN_STATUS] = AS_STATUS,       [COLUMN_VERDICT] = AS_VERDICT,
    [COLUMN_ANSWER] = AS_EXACT,       [COLUMN_LOWER] = AS_EXACT,         [COLUMN_UPPER] = AS_EXACT,
    [COLUMN_NODES] = AS_EXACT,        [COLUMN_PRUNES] = AS_WHOLE,        [COLUMN_MEMO_HITS] = AS_WHOLE,
    [COLUMN_WALL] = AS_SECONDS,       [COLUMN_CPU] = AS_SECONDS,         [COLUMN_PEAK_BYTES] = AS_WHOLE,
    [COLUMN_TIME_LIMIT] = AS_SECONDS, [COLUMN_NODE_LIMIT] = AS_WHOLE,    [COLUMN_MEMORY_LIMIT] = AS_WHOLE,
    [COLUMN_HEIGHT] = AS_WHOLE,       [COLUMN_WIDTH] = AS_WHOLE,         [COLUMN_FREE_CELLS] = AS_WHOLE,
    [COLUMN_EXPECT] = AS_EXPECTATION, [COLUMN_SOLVER_TIME] = AS_SECONDS, [COLUMN_ESTIMATE] = AS_ESTIMATE,
    [COLUMN_SEED] = AS_EXACT,         [COLUMN_CPU_LIMIT] = AS_SECONDS,   [COLUMN_LAYERS] = AS_WHOLE,
};

static const struct {
  const char *name;
  spelling how;
} OF_LONG_TABLES[] = {{"tried", AS_WHOLE}, {"cuts", AS_WHOLE}, {"depth", AS_WHOLE}, {"value", AS_QUANTITY}};

static const char DIGITS[] = "0123456789";
static const long double LONGEST_SECONDS = 1e10L;

uint8_t spelling_of(const char *name, bool may_be_of_long_table) {
  for (int i = 0; i < FIXED_COLUMNS; i++)
    if (!strcmp(name, COLUMN_NAMES[i]))
      return SPELLINGS[i];
  for (size_t i = 0; may_be_of_long_table && i < COUNT_OF(OF_LONG_TABLES); i++)
    if (!strcmp(name, OF_LONG_TABLES[i].name))
      return OF_LONG_TABLES[i].how;
  bool is_described = !strncmp(name, PARAM_PREFIX, strlen(PARAM_PREFIX)) ||
                      !strncmp(name, OPTION_PREFIX, strlen(OPTION_PREFIX));
  return is_described ? AS_PARAMETER : AS_TEXT;
}

/* The length of a mark that may stand between thousands, or 0. */
static size_t group_mark_length(const char *at) {
  static const char *const MARKS[] = {",", ".", "'", " ", "\u00a0", "\u202f", "\u2019"};
  for (size_t i = 0; i < COUNT_OF(MARKS); i++)
    if (!strncmp(at, MARKS[i], strlen(MARKS[i])))
      return strlen(MARKS[i]);
  return 0;
}

/* The length of a start such as 1,234,567, or 0. */
static size_t grouped_length(const char *number) {
  size_t first = strspn(number, DIGITS), mark = group_mark_length(number + first), length = first;
  if (first == 0 || first > 3 || *number == '0' || mark == 0)
    return 0;
  while (!strncmp(number + length, number + first, mark) && strspn(number + length + mark, DIGITS) == 3)
    length += mark + 3;
  char next = number[length];
  bool ends_well = next == '\0' || ((next == '.' || next == ',') && next != number[first]);
  return length > first && ends_well ? length : 0;
}

/* The point or comma of a number such as 1,500, which is thousands in one country and a fraction in the next.
 * 0 for any other number. */
static char doubtful_mark(const char *number) {
  const char *mark = number + strspn(number, DIGITS);
  bool is_doubtful = (*mark == '.' || *mark == ',') && strlen(mark) == 4 && grouped_length(number) > 0;
  return is_doubtful ? *mark : '\0';
}

/* That of the first time in the file which leaves no doubt. */
static char decimal_mark_of(row_source *source) {
  static const column TIMES[] = {COLUMN_WALL, COLUMN_CPU, COLUMN_TIME_LIMIT};
  if (source->decimal_mark)
    return source->decimal_mark;
  row_source again;
  fault unused;
  char path[sizeof "/proc/self/fd/2147483647"]; /* the file may have been a pipe */
  snprintf(path, sizeof path, "/proc/self/fd/%d", source->file.descriptor);
  if (source_open(path, &again, &unused)) {
    while (!source->decimal_mark && csv_next(&again.file))
      for (size_t i = 0; again.file.is_whole && i < COUNT_OF(TIMES); i++) {
        const char *time = source_cell(&again, TIMES[i]), *mark = strpbrk(time + grouped_length(time), ".,");
        if (mark)
          source->decimal_mark = *mark;
      }
    source_close(&again);
  }
  if (!source->decimal_mark)
    source->decimal_mark = '.';
  return source->decimal_mark;
}

/* Takes out the marks between thousands, and makes a decimal comma a point. */
static void make_plain(char *number, bool may_be_grouped) {
  size_t grouped = may_be_grouped ? grouped_length(number) : 0;
  char *to = number;
  for (const char *at = number; *at; at++)
    if (at >= number + grouped || isdigit((unsigned char)*at))
      *to++ = (char)(*at == ',' ? '.' : *at);
  *to = '\0';
}

/* Each of these adds the cell as tilebench spells it and gives NULL, or else gives what is wrong with it. */

static const char *add_word(const char *cell, const char *const *words, text *out) {
  for (const char *const *word = words; *word; word++)
    if (!strcasecmp(cell, *word)) {
      text_add(out, *word);
      return NULL;
    }
  return words == STATUS_WORDS
             ? "is none of solved, timeout, node_limit, memory_limit, unsupported, skipped, crashed"
             : "is none of unchecked, ok, wrong";
}

static const char *add_whole(const char *number, bool needs_every_digit, text *out) {
  fault unused;
  char *digits = decimal_digits(number, &unused);
  size_t before_exponent = strcspn(number, "eE"), typed = before_exponent - (strchr(number, '.') != NULL);
  bool is_rounded = number[before_exponent] && isdigit((unsigned char)*number) &&
                    (!digits || (needs_every_digit && strlen(digits) > typed));
  const char *flaw = digits ? NULL : "is not a whole number";
  if (is_rounded)
    flaw = "has lost digits, as when a spreadsheet saves a long integer; use the original file, or import "
           "this column as text";
  if (!flaw)
    text_add(out, digits);
  free(digits);
  return flaw;
}

static const char *add_real(const char *number, spelling how, text *out) {
  char *end;
  long double value = strtold(number, &end);
  bool is_number = !*end && !number[strspn(number, "0123456789.eE+-")];
  if (how == AS_SECONDS && !(is_number && *number != '-' && value < LONGEST_SECONDS))
    return "is not a number of seconds";
  if (!is_number || (how == AS_ESTIMATE && !isfinite(value)))
    return "is not a number";
  if (how == AS_SECONDS)
    text_add_seconds(out, (uint64_t)roundl(value * NS_A_SECOND));
  else if (how == AS_ESTIMATE)
    text_addf(out, "%.1Le", value);
  else
    text_add(out, number);
  return NULL;
}

/* A guess is made only where a check will refuse a wrong one. */
static const char *add_number(row_source *source, char *number, spelling how, text *out) {
  bool is_whole = how == AS_WHOLE || how == AS_EXACT || how == AS_EXPECTATION;
  bool is_checked = *source_cell(source, COLUMN_CHECK);
  char mark = doubtful_mark(number);
  if (how == AS_PARAMETER && decimal_mark_of(source) != ',')
    return "is text";
  if (mark && !is_checked && (mark == decimal_mark_of(source)) == is_whole)
    return "could be thousands or a fraction; save the file without digit grouping";
  make_plain(number, is_whole || (!mark && how != AS_PARAMETER));
  return is_whole ? add_whole(number, how != AS_WHOLE && !is_checked, out) : add_real(number, how, out);
}

static const char *add_respelt(row_source *source, const char *cell, spelling how, text *out) {
  cell += strspn(cell, " ");
  size_t length = strlen(cell);
  while (length > 0 && cell[length - 1] == ' ')
    length--;
  char *trimmed = copy_prefix(cell, length);
  const char *flaw = NULL;
  if (how == AS_STATUS)
    flaw = add_word(trimmed, STATUS_WORDS, out);
  else if (length > 0)
    flaw = how == AS_VERDICT ? add_word(trimmed, VERDICT_WORDS, out) : add_number(source, trimmed, how, out);
  free(trimmed);
  return flaw;
}

static bool is_as_written(const char *cell, spelling how) {
  if (how == AS_STATUS)
    return word_index(STATUS_WORDS, cell) >= 0;
  if (how == AS_TEXT || !*cell)
    return true;
  if (how == AS_VERDICT)
    return word_index(VERDICT_WORDS, cell) >= 0;
  if (how == AS_PARAMETER)
    return !strchr(cell, ',');
  size_t digits = strspn(cell, DIGITS);
  const char *rest = cell + digits;
  if (digits == 0 || (digits > 1 && *cell == '0') || how == AS_ESTIMATE)
    return false;
  if (how != AS_SECONDS)
    return !*rest;
  return digits <= 10 && *rest == '.' && strspn(rest + 1, DIGITS) == NANOSECOND_PLACES &&
         !rest[1 + NANOSECOND_PLACES];
}

bool respell_cells(row_source *source, fault *why) {
  csv_file *file = &source->file;
  text *out = &source->respelt;
  size_t *starts = NEW(size_t, file->column_count);
  bool ok = true;
  text_clear(out);
  for (size_t i = 0; i < file->column_count; i++) {
    spelling how = source->spellings[i];
    starts[i] = SIZE_MAX;
    if (is_as_written(file->cells[i], how))
      continue;
    size_t start = out->length;
    const char *flaw = add_respelt(source, file->cells[i], how, out);
    if (flaw && ok && how < AS_EXPECTATION)
      ok = FAIL(why, "column %s: '%.60s' %s", file->names[i], file->cells[i], flaw);
    text_add_char(out, '\0');
    if (flaw || !strcmp(out->bytes + start, file->cells[i]))
      out->length = start;
    else
      starts[i] = start;
  }
  for (size_t i = 0; i < file->column_count; i++) /* only now has the text stopped moving */
    if (starts[i] != SIZE_MAX)
      file->cells[i] = out->bytes + starts[i];
  free(starts);
  return ok;
}
