#include "show/typed_drawing.h"

#include "formats/grid_write.h"
#include "show/stacking.h"
#include "util/memory.h"

#include <math.h>
#include <stdlib.h>

enum { BEFORE_A_NAME = 3 };

typedef struct {
  int32_t layer, line, x;
  int32_t index; /* in the picture */
} typed_cell;

typedef struct {
  const picture *drawn;
  stacking stack;
  typed_cell *cells; /* in the order of writing */
  int32_t count;
  int32_t left, right; /* the least and greatest x */
  bool has_gaps;       /* whether neighbours in a row have a blank between them */
} typed_page;

static int compare_places(const void *left, const void *right) {
  const typed_cell *a = left, *b = right;
  if (a->layer != b->layer)
    return a->layer - b->layer;
  return a->line != b->line ? a->line - b->line : a->x - b->x;
}

static typed_cell as_typed(const picture *drawn, tb_point point, int32_t index) {
  row_layout laid = layout_of_row(drawn->lattice, point.row);
  int32_t x = laid.indent + point.col * laid.step;
  return (typed_cell){.layer = point.layer, .line = point.row, .x = x, .index = index};
}

/* Lines are only told apart, so any measure of height will do that is fine enough. */
static typed_cell as_stacked(const typed_page *page, tb_point point, int32_t index) {
  tb_spot centre = centre_of(&page->stack, point);
  return (typed_cell){.layer = layer_of(&page->stack, point),
                      .line = (int32_t)lround(2 * centre.y + 0.01),
                      .x = (int32_t)lround(2 * centre.x),
                      .index = index};
}

/* A blocked cell stands for a row that would be blank, and so pass for the end of a layer. */
static void keep_blank_rows(const picture *drawn, bool *is_hidden) {
  for (int32_t start = 0; start < picture_size(drawn); start += drawn->width) {
    int32_t hidden = 0;
    while (hidden < drawn->width && is_hidden[start + hidden])
      hidden++;
    if (hidden == drawn->width)
      is_hidden[start] = false;
  }
}

/* A heap that was given by coordinates has no drawing to line up with, so it is shown as it stands. */
static typed_page lay_out(const picture *drawn) {
  typed_page page = {.drawn = drawn,
                     .stack = drawn->has_origin ? stacking_of(drawn) : stacking_as_typed(drawn),
                     .cells = NEW(typed_cell, picture_size(drawn)),
                     .left = INT32_MAX,
                     .right = INT32_MIN};
  bool is_turned = stacking_is_turned(&page.stack), *is_hidden = find_padding(drawn);
  page.has_gaps = is_turned || layout_of_row(drawn->lattice, 0).step > 1;
  if (!is_turned)
    keep_blank_rows(drawn, is_hidden);
  for (int32_t i = 0; i < picture_size(drawn);)
    for (tb_point point = picture_point(drawn, i); point.col < drawn->width; point.col++, i++) {
      if (is_hidden[i])
        continue;
      typed_cell cell = is_turned ? as_stacked(&page, point, i) : as_typed(drawn, point, i);
      page.left = LESSER(page.left, cell.x);
      page.right = GREATER(page.right, cell.x);
      page.cells[page.count++] = cell;
    }
  if (is_turned)
    qsort(page.cells, (size_t)page.count, sizeof *page.cells, compare_places);
  free(is_hidden);
  return page;
}

static char mark_of(const picture *drawn, int32_t index) {
  static const char MARKS[] = {[-CELL_EMPTY] = '.',
                               [-CELL_BLOCKED] = '#',
                               [-CELL_LEFT_EMPTY] = '-',
                               [-CELL_CLASH] = '*',
                               [-CELL_OPTIONAL] = OPTIONAL_MARK};
  int32_t owner = drawn->owners[index];
  if (owner >= 0)
    return drawn->letters[owner];
  if (owner == CELL_EMPTY && drawn->lattice->part_count > 1)
    return direction_mark(index);
  return MARKS[-owner];
}

static void add_mark(const picture *drawn, int32_t owner, char mark, bool colour, text *out) {
  /* Of the terminal's 256 colours. */
  static const int BACKGROUNDS[] = {
      214, 117, 78, 227, 69, 209, 182, 252, 141, 172, 157, 205, 137, 44, 225, 106, [PLACED_COLOUR] = 245};
  if (colour && owner >= 0)
    text_addf(out, "\033[30;48;5;%dm%c\033[0m", BACKGROUNDS[drawn->colours[owner]], mark);
  else
    text_add_char(out, mark);
}

static void add_blanks(int32_t count, text *out) {
  for (int32_t i = 0; i < count; i++)
    text_add_char(out, ' ');
}

/* Writes the line that starts with `first`, and returns the cell after it. */
static const typed_cell *add_line(const typed_page *page, const typed_cell *first, bool colour, text *out) {
  const picture *drawn = page->drawn;
  const typed_cell *cell = first, *end = page->cells + page->count;
  for (; cell < end && cell->layer == first->layer && cell->line == first->line; cell++) {
    int32_t owner = drawn->owners[cell->index], gap = cell->x - (cell == first ? page->left : cell[-1].x + 1);
    if (page->has_gaps && gap == 1 && cell > first && drawn->owners[cell[-1].index] == owner)
      add_mark(drawn, owner, ' ', colour, out);
    else
      add_blanks(gap, out);
    add_mark(drawn, owner, mark_of(drawn, cell->index), colour, out);
  }
  return cell;
}

void add_typed_drawing(const picture *drawn, text_style style, text *out) {
  typed_page page = lay_out(drawn);
  for (const typed_cell *cell = page.cells; cell < page.cells + page.count;) {
    bool starts_layer = cell == page.cells || cell[-1].layer != cell->layer;
    if (starts_layer && cell > page.cells)
      text_add(out, style.line_end);
    add_blanks(style.indent, out);
    cell = add_line(&page, cell, style.colour, out);
    if (starts_layer && page.stack.layer_count > 1) {
      add_blanks(page.right - cell[-1].x + BEFORE_A_NAME, out);
      add_layer_name(&page.stack, drawn->origin, cell[-1].layer, out);
    }
    text_add(out, style.line_end);
  }
  free(page.cells);
}

void add_typed_key(const picture *drawn, text *out) {
  if (drawn->lattice->part_count > 1 && drawn->used) {
    int32_t first = 0;
    while (drawn->owners[first] < 0)
      first++;
    text_addf(out, "The first %c points %s, and triangles alternate along rows and columns.\n",
              mark_of(drawn, first), first % 2 == 0 ? "down" : "up");
  }
  if (drawn->wrap & TB_WRAP_LAYERS)
    text_add(out, "The first layer lies on the last.\n");
  if (seam_words(drawn))
    text_addf(out, "%s\n", seam_words(drawn));
}
