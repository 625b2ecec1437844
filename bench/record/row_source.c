#include "record/row_source.h"

#include "record/respell.h"
#include "record/row_check.h"
#include "util/memory.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

static void rename_column(row_source *source, size_t index, const char *name) {
  free(source->file.names[index]);
  source->file.names[index] = copy_string(name);
  source->is_renamed = true;
}

/* Beside an exact `note`, a column `Note` is the user's own. */
static int find_column(row_source *source, const char *name) {
  int found = csv_column(&source->file, name);
  for (size_t i = 0; found < 0 && i < source->file.column_count; i++)
    if (csv_name_means(source->file.names[i], name)) {
      rename_column(source, i, name);
      found = (int)i;
    }
  return found;
}

/* `Param Holes` is `param_holes`. After a prefix as tilebench writes it, capitals are the name's own. */
static void rename_described(row_source *source, const char *prefix) {
  for (size_t i = 0; i < source->file.column_count; i++) {
    const char *typed = source->file.names[i];
    char *name = copy_string(typed + strspn(typed, " "));
    for (char *at = name; *at; at++)
      *at = (char)(*at == ' ' ? '_' : tolower((unsigned char)*at));
    bool is_respelt = !strncmp(name, prefix, strlen(prefix)) && strncmp(typed, prefix, strlen(prefix)) != 0;
    if (is_respelt && csv_column(&source->file, name) < 0)
      rename_column(source, i, name);
    free(name);
  }
}

bool source_open(const char *path, row_source *source, fault *why) {
  *source = (row_source){.is_in_order = true};
  if (!csv_open(path, &source->file, why))
    return false;
  for (int i = 0; i < FIXED_COLUMNS; i++) {
    source->at[i] = find_column(source, COLUMN_NAMES[i]);
    source->is_in_order &= source->at[i] == i;
  }
  rename_described(source, PARAM_PREFIX);
  rename_described(source, OPTION_PREFIX);
  source->spellings = NEW(uint8_t, source->file.column_count);
  for (size_t i = 0; i < source->file.column_count; i++)
    source->spellings[i] = spelling_of(source->file.names[i], false);
  return true;
}

void source_close(row_source *source) {
  csv_close(&source->file);
  free(source->spellings);
  text_free(&source->respelt);
}

bool source_require(row_source *source, const char *name, fault *why) {
  const csv_file *file = &source->file;
  int found = find_column(source, name);
  if (found < 0 && file->not_text)
    return FAIL(why, "%s", file->not_text);
  if (found < 0 && file->header.length == 0)
    return FAIL(why, "%s: the file is empty", file->path);
  if (found < 0)
    return FAIL(why, "%s:%zu: there is no column '%s'", file->path, file->header_line, name);
  source->spellings[found] = spelling_of(name, true);
  return true;
}

bool source_is_reusable(row_source *source, fault *why) {
  for (size_t i = 0; i <= COLUMN_NOTE; i++)
    if (source->at[i] < 0)
      return source_require(source, COLUMN_NAMES[i], why);
  return true;
}

static check_state verify(const row_source *source) {
  const char *cells[FIXED_COLUMNS];
  for (int i = 0; i < FIXED_COLUMNS; i++)
    cells[i] = source_cell(source, (column)i);
  /* A short cut for nearly every row: its cells lie side by side. */
  if (source->is_in_order && source->file.is_bare) {
    uint32_t due = row_check_of_adjacent(cells[0], (size_t)(cells[COLUMN_CHECK] - cells[0]));
    if (!strcmp(row_check_show(due).string, cells[COLUMN_CHECK]))
      return CHECK_HOLDS;
  }
  return row_check_verify(cells);
}

static void describe_shape(const csv_file *file, fault *why) {
  if (file->is_unended)
    fault_set(why, "the last row is torn");
  else if (file->cell_count == 0 || file->line_count > 1)
    fault_set(why, "the row has a stray quote, line break or NUL byte");
  else if (file->cell_count > file->column_count)
    fault_set(why, "the row has more cells than the header's %zu; a comma in a number or a name needs quotes",
              file->column_count);
  else
    fault_set(why, "the row has %zu cells where the header has %zu", file->cell_count, file->column_count);
}

static bool is_utf8(const row_source *source, fault *why) {
  for (int i = 0; i < FIXED_COLUMNS; i++) {
    const char *stray = first_not_utf8(source_cell(source, (column)i));
    if (stray)
      return FAIL(why, "column %s: " NOT_UTF8_FORMAT, COLUMN_NAMES[i], (unsigned char)*stray);
  }
  return true;
}

static bool is_complete(const row_source *source, fault *why) {
  if (!*source_cell(source, COLUMN_INSTANCE))
    return FAIL(why, "the instance has no name");
  if (!*source_cell(source, COLUMN_STRATEGY))
    return FAIL(why, "the strategy has no name");
  bool is_solved = !strcmp(source_cell(source, COLUMN_STATUS), STATUS_WORDS[STATUS_SOLVED]);
  return !is_solved || *source_cell(source, COLUMN_WALL) || FAIL(why, "a solved run has no wall_s");
}

static const char *lost_column(const row_source *source) {
  if (source->at[COLUMN_CHECK] < 0)
    return COLUMN_NAMES[COLUMN_CHECK];
  for (int i = COLUMN_BUILD; i >= 0; i--) /* a file of 1.1 never had the later ones */
    if (source->at[i] < 0)
      return COLUMN_NAMES[i];
  return NULL;
}

/* Of a whole record whose check does not hold as it stands. */
static row_state judge_cells(row_source *source, fault *why) {
  bool is_spelt_well = respell_cells(source, why);
  check_state check = verify(source);
  if (check == CHECK_HOLDS)
    return ROW_SOUND;
  if (!is_utf8(source, why))
    return ROW_DAMAGED;
  if (check == CHECK_FAILS && !lost_column(source)) {
    fault_set(
        why,
        "the row of %.200s on %.200s, repeat %.20s, was changed after it was written (did a spreadsheet "
        "round it?)",
        source_cell(source, COLUMN_STRATEGY), source_cell(source, COLUMN_INSTANCE),
        source_cell(source, COLUMN_REPEAT));
    return ROW_CHANGED;
  }
  if (!is_spelt_well || !is_complete(source, why))
    return ROW_DAMAGED;
  if (check == CHECK_ABSENT)
    return ROW_SOUND;
  fault_set(why, "the file has lost its %s column, so changes cannot be noticed", lost_column(source));
  return ROW_UNVERIFIED;
}

/* As where files were joined end to end. */
static bool is_header_again(const row_source *source) {
  return !strcasecmp(source_cell(source, COLUMN_INSTANCE), COLUMN_NAMES[COLUMN_INSTANCE]) &&
         !strcasecmp(source_cell(source, COLUMN_STRATEGY), COLUMN_NAMES[COLUMN_STRATEGY]);
}

row_state source_examine(row_source *source, fault *why) {
  csv_file *file = &source->file;
  text_clear(&source->respelt);
  if (file->is_blank)
    return ROW_BLANK;
  if (file->is_whole && verify(source) == CHECK_HOLDS)
    return ROW_SOUND;
  if (file->is_whole && is_header_again(source))
    return ROW_BLANK;
  row_state state = file->is_whole ? judge_cells(source, why) : ROW_DAMAGED;
  if (state == ROW_SOUND)
    return state;
  /* Two stray quotes can make one record of several lines, and a kill can cut a row inside its check. */
  bool is_cut = file->is_whole && file->is_unended &&
                strlen(source_cell(source, COLUMN_CHECK)) + 1 < sizeof(check_text);
  if (!file->is_whole || (state == ROW_CHANGED && (file->line_count > 1 || is_cut))) {
    describe_shape(file, why);
    state = file->is_unended ? ROW_TORN : ROW_DAMAGED;
  }
  fault_set(why, "%s:%zu: %s", file->path, file->line, why->message);
  return state;
}
