/* Reads the text of Knuth's exact cover programs: a line of items, and then a line for each option. */
#include "model/decode.h"
#include "model/error.h"
#include "model/exact_cover.h"
#include "runtime/numbers.h"

#include <internal/text.h>
#include <search.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
  const char *start, *end;
} dlx_word;

typedef struct {
  const char *text, *at;
  tb_exact_cover *cover;
  void *item_tree, *colour_tree; /* for tsearch; a key is the place of a name in the cover's array */
  int32_t *last_option;          /* by item: the number, from 1, of the last option that had it */
  const char *first_idle;        /* of the options without a primary item */
  int32_t idle_count;
  tb_error *error;
} dlx_reader;

#define FAIL_AT(reader, place, ...)                                                                          \
  (tb_set_error((reader)->error, 0, 0, __VA_ARGS__), tb_text_locate((reader)->text, place, (reader)->error), \
   false)
/* The arguments of "%.*s". */
#define SHOWN(word) shown_length(word), (word).start

/* A long word is cut between two characters. */
static int shown_length(dlx_word word) {
  enum { MOST_SHOWN = 60 };
  const char *end = TB_MIN(word.end, word.start + MOST_SHOWN);
  while (end < word.end && (*end & 0xc0) == 0x80)
    end--;
  return (int)(end - word.start);
}

/* The bytes of the blank at this place, or 0. Text that was pasted from a page has blanks beyond ASCII. */
static size_t blank_length(const char *at) {
  uint32_t code;
  size_t length = tb_utf8_read(at, &code);
  bool is_blank = code == ' ' || code == '\t' || code == '\v' || code == '\f' || code == 0xa0 ||
                  (code >= 0x2000 && code <= 0x200b) || code == 0x202f || code == 0x3000 || code == 0xfeff;
  return is_blank ? length : 0;
}

/* Moves to the next word of the line. False if there is none. */
static bool has_word(dlx_reader *reader) {
  for (size_t length; (length = blank_length(reader->at)) > 0;)
    reader->at += length;
  return *reader->at && *reader->at != '\n';
}

static dlx_word take_word(dlx_reader *reader) {
  dlx_word word = {.start = reader->at};
  for (uint32_t code; *reader->at && *reader->at != '\n' && !blank_length(reader->at);)
    reader->at += tb_utf8_read(reader->at, &code);
  word.end = reader->at;
  return word;
}

/* Moves to the first word of the next line that is neither blank nor a comment. False if there is none. */
static bool has_line(dlx_reader *reader) {
  while (!has_word(reader) || *reader->at == '|') {
    reader->at = strchrnul(reader->at, '\n');
    if (!*reader->at)
      return false;
    reader->at++;
  }
  return true;
}

static const char *find_mark(dlx_word word, char mark) {
  return memchr(word.start, mark, (size_t)(word.end - word.start));
}

static int compare_names(const void *left, const void *right) {
  return strcmp(*(char *const *)left, *(char *const *)right);
}

/* The index of the word among the names, or -1. */
static int32_t find_name(dlx_word word, char **names, void *const *tree) {
  char name[TB_MAX_NAME + 1], *key = name;
  size_t length = (size_t)(word.end - word.start);
  if (length > TB_MAX_NAME)
    return -1;
  memcpy(name, word.start, length);
  name[length] = '\0';
  char ***found = tfind(&key, tree, compare_names);
  return found ? (int32_t)(*found - names) : -1;
}

static bool add_name(dlx_reader *reader, dlx_word word, const char *what, char **names, int32_t *count,
                     void **tree) {
  if (word.start == word.end)
    return FAIL_AT(reader, word.start, "the name of %s is missing", what);
  if (word.end - word.start > TB_MAX_NAME)
    return FAIL_AT(reader, word.start, "the name of %s is past the limit of %d bytes", what, TB_MAX_NAME);
  for (const char *at = word.start; at < word.end; at++) {
    if (*at == ':' || *at == '|')
      return FAIL_AT(reader, at, "the name of %s may not have '%c' in it, as '%.*s' does", what, *at,
                     SHOWN(word));
    if ((uint8_t)*at < ' ')
      return FAIL_AT(reader, at, "the name of %s may not have the control character 0x%02X in it", what, *at);
  }
  char **name = &names[(*count)++];
  *name = strndup(word.start, (size_t)(word.end - word.start));
  return (*name && tsearch(name, tree, compare_names)) || TB_FAIL(reader->error, TB_OUT_OF_MEMORY);
}

static bool read_number(dlx_word digits, int64_t *number) {
  char *end;
  *number = strtoll(digits.start, &end, 10);
  return *digits.start >= '0' && *digits.start <= '9' && end == digits.end;
}

/* The part of a word before its '|'. */
static bool read_range(dlx_reader *reader, dlx_word range, tb_item *item) {
  const char *colon = find_mark(range, ':');
  int64_t least, most;
  if (!read_number((dlx_word){range.start, colon ? colon : range.end}, &least) ||
      !read_number((dlx_word){colon ? colon + 1 : range.start, range.end}, &most))
    return FAIL_AT(
        reader, range.start,
        "'%.*s' before '|' is no range; write one as in 2|item or 1:3|item, and put a blank before "
        "the '|' that starts the secondary items",
        SHOWN(range));
  if (TB_MAX(least, most) > TB_MAX_MULTIPLICITY)
    return FAIL_AT(reader, range.start, "the range '%.*s' is past the limit of %d", SHOWN(range),
                   TB_MAX_MULTIPLICITY);
  if (least > most)
    return FAIL_AT(reader, range.start, "the range '%.*s' is empty: its low end comes first", SHOWN(range));
  if (most == 0)
    return FAIL_AT(reader, range.start, "the range '%.*s' allows no use: its high end must be 1 or more",
                   SHOWN(range));
  *item = (tb_item){(int32_t)least, (int32_t)most};
  return true;
}

static bool read_item(dlx_reader *reader, dlx_word word, bool is_primary) {
  tb_exact_cover *cover = reader->cover;
  if (cover->item_count == TB_MAX_ITEMS)
    return FAIL_AT(reader, word.start, "this item is past the limit of %d items", TB_MAX_ITEMS);
  tb_item *item = &cover->items[cover->item_count];
  *item = (tb_item){.least = is_primary, .most = 1};
  const char *bar = find_mark(word, '|');
  if (bar && !is_primary)
    return FAIL_AT(reader, word.start, "'%.*s' is a secondary item, and only a primary one may have a range",
                   SHOWN(word));
  if (bar && !read_range(reader, (dlx_word){word.start, bar}, item))
    return false;
  dlx_word name = {bar ? bar + 1 : word.start, word.end};
  if (find_name(name, cover->item_names, &reader->item_tree) >= 0)
    return FAIL_AT(reader, name.start, "the item '%.*s' is listed twice", SHOWN(name));
  cover->primary_count += is_primary;
  return add_name(reader, name, "an item", cover->item_names, &cover->item_count, &reader->item_tree);
}

static bool read_items(dlx_reader *reader) {
  if (!has_line(reader))
    return FAIL_AT(reader, reader->at, "there is no line of items; a line that starts with '|' is a comment");
  for (bool is_primary = true; has_word(reader);) {
    if (*reader->at != '|') {
      if (!read_item(reader, take_word(reader), is_primary))
        return false;
      continue;
    }
    if (!is_primary)
      return FAIL_AT(reader, reader->at,
                     "the line of items has a second '|'; one parts the primary from the secondary");
    is_primary = false;
    reader->at++;
  }
  return true;
}

static bool read_colour(dlx_reader *reader, dlx_word name, int32_t *colour) {
  tb_exact_cover *cover = reader->cover;
  *colour = find_name(name, cover->colour_names, &reader->colour_tree) + 1;
  if (*colour > 0)
    return true;
  *colour = cover->colour_count + 1;
  return add_name(reader, name, "a colour", cover->colour_names, &cover->colour_count, &reader->colour_tree);
}

/* For the option that was added last. */
static bool read_use(dlx_reader *reader, dlx_word word) {
  tb_exact_cover *cover = reader->cover;
  int32_t *use_count = &cover->first_use[cover->option_count];
  const char *colon = find_mark(word, ':');
  dlx_word name = {word.start, colon ? colon : word.end};
  tb_use use = {.item = find_name(name, cover->item_names, &reader->item_tree)};
  if (use.item < 0)
    return FAIL_AT(reader, word.start, "unknown item '%.*s': it is not in the line of items", SHOWN(name));
  if (reader->last_option[use.item] == cover->option_count)
    return FAIL_AT(reader, word.start, "the item '%.*s' is in this option twice", SHOWN(name));
  if (colon && use.item < cover->primary_count)
    return FAIL_AT(reader, word.start, "'%.*s' is a primary item, and only a secondary one may have a colour",
                   SHOWN(name));
  if (*use_count == TB_MAX_USES)
    return FAIL_AT(reader, word.start, "the options are past the limit of %d items in all", TB_MAX_USES);
  if (colon && !read_colour(reader, (dlx_word){colon + 1, word.end}, &use.colour))
    return false;
  reader->last_option[use.item] = cover->option_count;
  cover->uses[(*use_count)++] = use;
  return true;
}

static bool read_option(dlx_reader *reader) {
  tb_exact_cover *cover = reader->cover;
  const char *start = reader->at;
  if (cover->option_count == TB_MAX_OPTIONS)
    return FAIL_AT(reader, start, "this option is past the limit of %d options", TB_MAX_OPTIONS);
  int32_t option = cover->option_count++;
  cover->first_use[option + 1] = cover->first_use[option];
  while (has_word(reader))
    if (!read_use(reader, take_word(reader)))
      return false;
  if (!tb_has_primary_item(cover, option) && reader->idle_count++ == 0)
    reader->first_idle = start;
  return true;
}

/* Goes through the words once, to size the arrays. */
static bool make_room(dlx_reader *reader) {
  size_t lines = 0, items = 0, uses = 0, colours = 0;
  for (; has_line(reader); lines++)
    while (has_word(reader)) {
      colours += find_mark(take_word(reader), ':') != NULL;
      items += lines == 0;
      uses += lines > 0;
    }
  reader->at = reader->text;
  items = TB_MIN(items, TB_MAX_ITEMS) + 1;
  tb_exact_cover *cover = reader->cover;
  cover->items = calloc(items, sizeof *cover->items);
  cover->item_names = calloc(items, sizeof *cover->item_names);
  cover->colour_names = calloc(TB_MIN(colours, TB_MAX_USES) + 1, sizeof *cover->colour_names);
  cover->first_use = calloc(TB_MIN(lines, TB_MAX_OPTIONS) + 1, sizeof *cover->first_use);
  cover->uses = calloc(TB_MIN(uses, TB_MAX_USES) + 1, sizeof *cover->uses);
  reader->last_option = calloc(items, sizeof *reader->last_option);
  return cover->items && cover->item_names && cover->colour_names && cover->first_use && cover->uses &&
         reader->last_option;
}

static void warn_of_idle_options(const dlx_reader *reader, tb_error *warning) {
  if (reader->idle_count == 1)
    tb_set_error(warning, 0, 0, "this option has no primary item, and is left out");
  else
    tb_set_error(warning, 0, 0, "this option and %d more have no primary item, and are left out",
                 reader->idle_count - 1);
  tb_text_locate(reader->text, reader->first_idle, warning);
}

static void leave_name(void *key) {
  (void)key; /* it is the cover's */
}

bool tb_dlx_read(tb_problem problem, const void *bytes, size_t size, tb_instance *instance, tb_error *warning,
                 tb_error *error) {
  *instance = (tb_instance){0};
  size_t length;
  char *text = tb_text_decode(bytes, size, &length, error);
  if (!text)
    return false;
  dlx_reader reader = {.text = text, .at = text, .cover = calloc(1, sizeof *reader.cover), .error = error};
  bool ok = reader.cover && make_room(&reader) ? read_items(&reader) : TB_FAIL(error, TB_OUT_OF_MEMORY);
  while (ok && has_line(&reader))
    ok = read_option(&reader);
  if (warning)
    *warning = (tb_error){0};
  if (ok && reader.idle_count > 0)
    warn_of_idle_options(&reader, warning);

  tdestroy(reader.item_tree, leave_name);
  tdestroy(reader.colour_tree, leave_name);
  free(reader.last_option);
  free(text);
  if (ok)
    *instance = (tb_instance){.problem = problem, .exact_cover = reader.cover};
  else
    tb_exact_cover_free(reader.cover);
  return ok;
}
