#include "config/sketch.h"

#include "config/grids.h"
#include "formats/grid_write.h"
#include "util/memory.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

/* A slanted row is indented, and has blanks between its cells. */
enum { LONGEST_ROW = 4 * TB_MAX_SIDE, STRAY = -1 };

/* Editors put this after a symbol that is to be shown as an emoji. It takes no room. */
static const char EMOJI_STYLE[] = "\ufe0f";

static bool is_among(const char *characters, const char *character) {
  return characters && memmem(characters, strlen(characters), character, character_length(character));
}

/* The start of the next character that takes room. */
static const char *past_emoji_style(const char *at) {
  while (!strncmp(at, EMOJI_STYLE, strlen(EMOJI_STYLE)))
    at += strlen(EMOJI_STYLE);
  return at;
}

const char *sketch_place(const sketch_row *row, int32_t x) {
  const char *at = past_emoji_style(row->characters);
  for (int32_t i = 0; i < x; i++)
    at = past_emoji_style(at + character_length(at));
  return row->place ? row->place + (at - row->characters) : NULL;
}

/* MARK_CELL, unless the character shows which way a triangle points. */
static int direction_of(const sketch *in, const char *character) {
  if (in->rules.lattice->part_count == 1)
    return MARK_CELL;
  if (is_among("^\u25b2\u25b3", character))
    return MARK_UP;
  return is_among("v\u25bc\u25bd", character) ? MARK_DOWN : MARK_CELL;
}

static int own_mark(const sketch *in, const char *character) {
  if (is_among(in->rules.free_characters, character))
    return direction_of(in, character);
  return *character == ' ' ? MARK_BLANK : MARK_BLOCKED;
}

static int usual_mark(const sketch *in, const char *character) {
  const tb_lattice *lattice = in->rules.lattice;
  char c = *character;
  if (c == '#' || c == '.')
    return (c == '#') == in->rules.is_piece ? MARK_CELL : MARK_BLOCKED;
  if (c == ' ')
    return has_slanted_rows(lattice) || lattice->is_chequered ? MARK_BLANK : STRAY;
  if (direction_of(in, character) != MARK_CELL)
    return direction_of(in, character);
  bool is_letter = isascii(c) && isalpha(c);
  return !in->rules.is_piece && (is_letter || c == OPTIONAL_MARK) ? c : STRAY;
}

static bool fail_at_stray(sketch *in, const sketch_row *row, const char *stray) {
  const char *subject = sketch_subject(in), *advice = in->rules.is_piece ? "" : OWN_CHARACTERS_ADVICE;
  if (*stray == '\t')
    return FAIL_AT_MARK(in, row, row->length,
                        "a tab in the %s could stand for any number of cells; use blanks", subject);
  if (*stray == ' ')
    return FAIL_AT_MARK(in, row, row->length,
                        "a blank in a row of the %s; write its cells side by side, and put an empty line or "
                        "'//' between layers%s",
                        subject, advice);
  const char *cells = in->rules.is_piece ? "'#' and '.'" : "'.', '#' and '?'";
  return FAIL_AT_MARK(in, row, row->length, "a stray '%.*s' in the %s, whose cells are %s%s%s",
                      (int)character_length(stray), stray, subject,
                      in->rules.lattice->part_count > 1 ? "'^', 'v', " : "", cells, advice);
}

/* Empty rows end a layer. On a flat lattice they are blocked, if the drawing has its own characters. */
static bool number_row(sketch *in, sketch_row *row) {
  int32_t gap = in->empty_rows;
  in->empty_rows = 0;
  if (row == in->rows)
    return true;
  bool starts_layer = gap > 0 && in->rules.lattice->has_layers;
  row->layer = row[-1].layer + starts_layer;
  row->row = starts_layer ? 0 : row[-1].row + 1 + gap;
  if (gap > 0 && !starts_layer && !in->rules.free_characters)
    return FAIL_AT_MARK(in, row, 0, "an empty row in the %s, but the %s lattice has no layers",
                        sketch_subject(in), in->rules.lattice->name);
  return true;
}

static bool add_row(sketch *in, const char *at, const char *end, const char *place) {
  sketch_row *row = APPEND(in->rows, in->row_count);
  *row = (sketch_row){.first = in->marks.length, .characters = at, .place = place};
  if (!number_row(in, row))
    return false;
  for (at = past_emoji_style(at); at < end && row->length <= LONGEST_ROW; row->length++) {
    int mark = *at == '\t' ? STRAY : (in->rules.free_characters ? own_mark : usual_mark)(in, at);
    if (mark == STRAY)
      return fail_at_stray(in, row, at);
    in->has_blanks |= mark == MARK_BLANK;
    text_add_char(&in->marks, (char)mark);
    at = past_emoji_style(at + character_length(at));
  }
  bool fits = row->length <= LONGEST_ROW && row->row < TB_MAX_SIDE && row->layer < TB_MAX_SIDE &&
              in->row_count <= TB_MAX_BOARD_CELLS;
  return fits || FAIL_AT_MARK(in, row, 0, "the %s is past the limits of %d a side and %d cells",
                              sketch_subject(in), TB_MAX_SIDE, TB_MAX_BOARD_CELLS);
}

bool sketch_add_rows(sketch *in, const char *rows, const char *start, const char *end) {
  const char *own = in->rules.free_characters, *line_end = strchrnul(rows, '\n');
  bool is_one_line = !line_end[strspn(line_end, " \t\n")];
  const char *row_ends = !own || (is_one_line && !is_among(own, "/")) ? "/\n" : "\n";
  const char *padding = is_among(own, " ") ? "\t" : " \t";
  do {
    size_t whole = strcspn(rows, row_ends), length = whole;
    while (length > 0 && strchr(padding, rows[length - 1]))
      length--;
    if (length == 0) {
      in->empty_rows = LESSER(in->empty_rows + 1, TB_MAX_SIDE);
    } else {
      const char *place = start ? memmem(start, (size_t)(end - start), rows, length) : NULL;
      start = place ? place + length : NULL; /* escapes hide the rest */
      if (!add_row(in, rows, rows + length, place))
        return false;
    }
    rows += whole + (rows[whole] != '\0');
  } while (*rows);
  return true;
}

void sketch_end_layer(sketch *in) {
  in->empty_rows += in->rules.lattice->has_layers;
}

void sketch_free(sketch *in) {
  text_free(&in->marks);
  free(in->rows);
}
