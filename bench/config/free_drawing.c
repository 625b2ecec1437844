#include "config/free_drawing.h"

#include "config/keys.h"
#include "formats/yaml_hints.h"
#include "generate/shapes.h"
#include "util/memory.h"
#include "util/text.h"

#include <stdlib.h>
#include <string.h>

/* Editors put this after a symbol that is to be shown as an emoji. It takes no room. */
static const char EMOJI_STYLE[] = "\ufe0f";

typedef struct {
  const char *free_characters;
  text *rows;                      /* a byte for each cell; an APPEND array */
  size_t row_count, height, width; /* the height leaves out empty rows at the end */
} free_drawing;

static bool is_free(const free_drawing *in, const char *character, size_t length) {
  return memmem(in->free_characters, strlen(in->free_characters), character, length) != NULL;
}

static void add_row(free_drawing *in, const char *at, const char *end) {
  while (end > at && (end[-1] == '\t' || (end[-1] == ' ' && !is_free(in, " ", 1))))
    end--;
  if (at == end && in->row_count == 0)
    return;
  text *row = APPEND(in->rows, in->row_count);
  for (size_t length; at < end && row->length <= TB_MAX_SIDE; at += length) {
    length = character_length(at);
    if (strncmp(at, EMOJI_STYLE, strlen(EMOJI_STYLE)) != 0)
      text_add_char(row, is_free(in, at, length));
  }
  in->width = GREATER(in->width, row->length);
  in->height = row->length > 0 ? in->row_count : in->height;
}

/* YAML joins the lines of a plain scalar, and of a block under '>'. */
static bool is_folded(const yaml_node *scalar) {
  bool has_lines = memchr(scalar->start, '\n', (size_t)(scalar->end - scalar->start)) != NULL;
  if (scalar->style == STYLE_BLOCK)
    return *scalar->start == '>';
  return has_lines && scalar->text != scalar->tree->source;
}

static const char *find_inner_tab(const char *rows) {
  for (const char *tab = strchr(rows, '\t'); tab; tab = strchr(tab + 1, '\t'))
    if (!strchr("\n", tab[strspn(tab, " \t")]))
      return tab;
  return NULL;
}

static bool add_rows(free_drawing *in, const yaml_node *scalar, fault *why) {
  if (!loses_no_row(scalar, why) || !expect_text(scalar, "a row of cells", why))
    return false;
  if (is_folded(scalar))
    return FAIL_AT(why, scalar, "YAML joins these lines into one; put the drawing under '|'");
  if (find_inner_tab(scalar->text)) {
    const char *tab = find_inner_tab(scalar->start);
    yaml_fault(why, scalar->tree, tab && tab < scalar->end ? tab : scalar->start,
               "a tab in the board could stand for any number of cells; use blanks");
    return false;
  }
  const char *at = scalar->text, *line_end = strchrnul(at, '\n');
  bool is_one_line = !line_end[strspn(line_end, " \t\n")];
  const char *row_ends = is_one_line && !is_free(in, "/", 1) ? "/\n" : "\n";
  do {
    const char *end = at + strcspn(at, row_ends);
    add_row(in, at, end);
    at = end + (*end != '\0');
  } while (*at && in->row_count <= 2 * (size_t)TB_MAX_SIDE);
  in->height = *at ? in->row_count : in->height;
  return true;
}

static bool make_board(const free_drawing *in, const yaml_node *node, tb_grid *board, fault *why) {
  if (in->height > TB_MAX_SIDE || in->width > TB_MAX_SIDE || in->height * in->width > TB_MAX_BOARD_CELLS)
    return FAIL_AT(why, node, "the board is past the limits of %d a side and %d cells", TB_MAX_SIDE,
                   TB_MAX_BOARD_CELLS);
  must_allocate(tb_grid_init(board, (int32_t)in->height, (int32_t)in->width, 0));
  for (size_t row = 0; row < in->height; row++)
    memcpy(cell_at(board, (int32_t)row, 0), text_string(&in->rows[row]), in->rows[row].length);
  if (tb_grid_count(board) > 0)
    return true;
  tb_grid_free(board);
  return FAIL_AT(why, node, "this drawing has none of the free characters '%.60s'", in->free_characters);
}

bool read_free_drawing(const yaml_node *node, const char *free_characters, tb_grid *board, fault *why) {
  free_drawing in = {.free_characters = free_characters};
  bool ok = loses_no_row(node, why);
  for (size_t i = 0; ok && i < item_count(node); i++)
    ok = add_rows(&in, item_at(node, i), why);
  ok = ok && make_board(&in, node, board, why);
  for (size_t i = 0; i < in.row_count; i++)
    text_free(&in.rows[i]);
  free(in.rows);
  return ok;
}
