#include "engines/pack/axes.h"

#include "cover/grid.h"

int32_t tb_pack_nth_axis(const tb_cover *cover, int32_t n) {
  int32_t first_slanted = cover->builder->axis_count - cover->builder->slanted_axes;
  return (first_slanted + n) % cover->builder->axis_count;
}

bool tb_pack_is_straight(const tb_cover *cover, int32_t axis) {
  return cover->layout && (axis == TB_ALONG_ROWS || axis == TB_ALONG_COLUMNS);
}

int32_t tb_pack_axis_across(int32_t axis) {
  static const int32_t ACROSS[] = {[TB_ALONG_ROWS] = TB_ALONG_COLUMNS,
                                   [TB_ALONG_COLUMNS] = TB_ALONG_ROWS,
                                   [TB_ALONG_DIAGONALS] = TB_ALONG_ANTIDIAGONALS,
                                   [TB_ALONG_ANTIDIAGONALS] = TB_ALONG_DIAGONALS};
  return ACROSS[axis];
}

pack_extent tb_pack_extent(const tb_cover *cover, const pack_part *part, int32_t axis) {
  tb_position low = {INT32_MAX, INT32_MAX}, high = {INT32_MIN, INT32_MIN};
  for (int32_t i = 0; i < part->count; i++) {
    tb_position at = tb_cell_position(cover, axis, part->cells[i]);
    low = (tb_position){TB_MIN(low.line, at.line), TB_MIN(low.place, at.place)};
    high = (tb_position){TB_MAX(high.line, at.line), TB_MAX(high.place, at.place)};
  }
  return (pack_extent){.lines = high.line - low.line + 1, .places = high.place - low.place + 1};
}

static bool maps_lines(const tb_group *group, const pack_part *part, int32_t symmetry, int32_t axis,
                       int32_t other) {
  const tb_cover *cover = group->cover;
  bool keeps_order = true, reverses_order = true;
  int32_t first_line = 0, first_image = 0;
  for (int32_t i = 0; i < part->count && (keeps_order || reverses_order); i++) {
    int32_t line = tb_cell_position(cover, axis, part->cells[i]).line;
    int32_t image = tb_cell_position(cover, other, tb_image_of_cell(group, symmetry, part->cells[i])).line;
    first_line = i == 0 ? line : first_line;
    first_image = i == 0 ? image : first_image;
    keeps_order &= image - first_image == line - first_line;
    reverses_order &= image - first_image == first_line - line;
  }
  return keeps_order || reverses_order;
}

bool tb_pack_are_twins(const tb_cover *cover, const pack_part *part, int32_t axis, int32_t other) {
  if (2 * part->count <= cover->cell_count) /* its image might be another part */
    return false;
  tb_group group = tb_group_new(cover, TB_KEEPING_KINDS);
  bool are_twins = false;
  for (int32_t i = 1; i < group.order && !are_twins; i++)
    are_twins = maps_lines(&group, part, i, axis, other);
  tb_group_free(&group);
  return are_twins;
}

/* An insertion sort, as the cells of a line mostly come in order. On a grid they all do. */
static void sort_by_place(pack_board *board, int32_t *line, int32_t length, const int32_t *places) {
  for (int32_t i = 1; i < length; i++) {
    int32_t cell = line[i], at = i;
    for (; at > 0 && places[line[at - 1]] > places[cell]; at--)
      line[at] = line[at - 1];
    line[at] = cell;
    if (at < i)
      tb_pack_spend(board, (uint64_t)(i - at));
  }
}

const int32_t *tb_pack_cells_along(pack_arena *arena, const pack_part *part, int32_t axis) {
  tb_lists line_of = tb_pack_lists(arena, part->count, part->count);
  int32_t *places = PACK_TAKE(arena, int32_t, part->count);
  int32_t first = 0, last = 0;
  for (int32_t i = 0; i < part->count; i++) {
    tb_position at = tb_cell_position(arena->board->cover, axis, part->cells[i]);
    tb_lists_append(&line_of, &at.line, 1);
    places[i] = at.place;
    first = i == 0 ? at.line : TB_MIN(first, at.line);
    last = i == 0 ? at.line : TB_MAX(last, at.line);
  }
  for (int32_t i = 0; i < part->count; i++)
    line_of.items[i] -= first;
  tb_lists lines = tb_pack_invert(arena, &line_of, last - first + 1);
  for (int32_t line = 0; line < lines.count; line++)
    sort_by_place(arena->board, lines.items + lines.starts[line], tb_list_length(&lines, line), places);
  return lines.items;
}
