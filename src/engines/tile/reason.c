#include "engines/tile/reason.h"

#include <internal/lattice.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

tile_phrase tb_name_cell(const tb_cover *cover, int32_t cell) {
  const tb_instance *puzzle = tb_puzzle_of(cover);
  tile_phrase name;
  if (!puzzle) {
    snprintf(name.text, sizeof name.text, "cell %d", cell);
    return name;
  }
  const tb_lattice *lattice = tb_instance_lattice(puzzle);
  tb_point point = tb_grid_point(&puzzle->board, tb_cell_on_board(cover, cell));
  int32_t at[3];
  tb_point_to_coordinates(lattice, tb_point_plus(tb_board_origin(puzzle), point), at);
  if (puzzle->lattice == TB_SQUARE && !tb_instance_origin(puzzle))
    snprintf(name.text, sizeof name.text, "the cell at row %d, column %d", at[0] + 1, at[1] + 1);
  else if (tb_coordinate_count(lattice) == 2)
    snprintf(name.text, sizeof name.text, "the cell [%d, %d]", at[0], at[1]);
  else
    snprintf(name.text, sizeof name.text, "the cell [%d, %d, %d]", at[0], at[1], at[2]);
  return name;
}

tile_phrase tb_name_kind(const tb_cover *cover, int32_t kind) {
  enum { LONGEST_LABEL = 40 }; /* a longer one is left out, as a cut could split a character */
  tile_phrase name;
  const char *label = tb_puzzle_of(cover) ? tb_piece_label(tb_puzzle_of(cover), kind) : NULL;
  if (label && strlen(label) <= LONGEST_LABEL)
    snprintf(name.text, sizeof name.text, "piece %d (%s)", kind + 1, label);
  else
    snprintf(name.text, sizeof name.text, "piece %d", kind + 1);
  return name;
}

bool tb_give_reason(const tb_cover *cover, const char *format, ...) {
  char reason[200];
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(reason, sizeof reason, format, arguments);
  va_end(arguments);
  tb_report_reason(cover->run, reason);
  return true;
}

/* On the instance's own board, which may be turned against the layout's. */
static const char *name_lines(const tb_cover *cover, tb_point across) {
  tb_cell from = tb_layout_cell(cover->layout, (tb_cell){0, 0});
  tb_cell to = tb_layout_cell(cover->layout, (tb_cell){across.col, -across.row});
  if (from.row == to.row || from.col == to.col)
    return from.row == to.row ? "row" : "column";
  return to.row - from.row == to.col - from.col ? "falling diagonal" : "rising diagonal";
}

/* As in "a + 2b - c", for a cell [a, b, c]. */
static tile_phrase name_sum(const tb_lattice *lattice, tb_point across) {
  const int32_t factors[] = {across.layer, across.row, across.col * lattice->part_count, across.col};
  tile_phrase sum = {""};
  for (int32_t i = 0, length = 0; i < tb_coordinate_count(lattice); i++) {
    int32_t factor = factors[i + !lattice->has_layers];
    const char *sign = factor < 0 ? " - " : " + ";
    if (factor != 0)
      length += snprintf(sum.text + length, sizeof sum.text - (size_t)length, "%s%s%c", length ? sign : "",
                         abs(factor) == 2 ? "2" : "", 'a' + i);
  }
  return sum;
}

bool tb_give_shading_as_reason(const tb_cover *cover, tb_colouring stripes, int32_t colour, int32_t shaded) {
  const tb_lattice *lattice = tb_instance_lattice(tb_puzzle_of(cover));
  const char *plural = shaded == 1 ? "" : "s";
  if (tb_is_chessboard(lattice, stripes))
    return tb_give_reason(cover,
                          "coloured as a chessboard, the board has %d cells of one colour and %d of the "
                          "other, and the pieces cannot match that balance",
                          shaded, cover->cell_count - shaded);
  if (!cover->layout) {
    int32_t own_colour = (colour + tb_colour_of(stripes, tb_board_origin(cover->puzzle))) % stripes.period;
    return tb_give_reason(cover,
                          "with each cell %s shaded where %s is %d modulo %d, the pieces cannot cover "
                          "exactly the %d shaded cell%s",
                          tb_coordinate_count(lattice) == 2 ? "[a, b]" : "[a, b, c]",
                          name_sum(lattice, stripes.across).text, own_colour, stripes.period, shaded, plural);
  }
  int32_t cell = 0;
  while (!cover->is_cell[cell] || tb_colour_of(stripes, tb_cell_point(cover, cell)) != colour)
    cell++;
  return tb_give_reason(
      cover, "with one %s in %d shaded, through %s, the pieces cannot cover exactly the %d shaded cell%s",
      name_lines(cover, stripes.across), stripes.period, tb_name_cell(cover, cell).text, shaded, plural);
}
