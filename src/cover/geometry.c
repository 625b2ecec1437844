#include "cover/geometry.h"

#include "runtime/numbers.h"

/* The first are the axes of a grid, in their order. */
static const tb_point DIRECTIONS[] = {{0, 1, 0},  {0, 0, 1},  {0, 1, 1},  {0, 1, -1}, {1, 0, 0},
                                      {1, 1, 0},  {1, 0, 1},  {1, 1, 1},  {1, -1, 0}, {1, 0, -1},
                                      {1, 1, -1}, {1, -1, 1}, {1, -1, -1}};

int32_t tb_shape_count(const tb_cover *cover) {
  int32_t count = cover->stencil_count;
  if (!cover->layout)
    tb_lattice_orientations(cover, &count);
  return count;
}

tb_shape tb_shape_at(const tb_cover *cover, int32_t index) {
  if (cover->layout) {
    const tb_orientation *shape = &cover->layout->orientations[index];
    return (tb_shape){.kind = shape->piece, .size = shape->size, .cells = shape->cells};
  }
  int32_t count;
  const tb_turned_piece *shape = &tb_lattice_orientations(cover, &count)[index];
  return (tb_shape){.kind = shape->kind, .size = shape->size, .steps = shape->steps};
}

static bool has_layers(const tb_cover *cover) {
  return cover->puzzle && tb_instance_lattice(cover->puzzle)->has_layers;
}

int32_t tb_direction_count(const tb_cover *cover) {
  return has_layers(cover) ? (int32_t)TB_COUNT_OF(DIRECTIONS) : TB_GRID_AXES;
}

tb_colouring tb_stripes(int32_t direction, int32_t period) {
  return (tb_colouring){DIRECTIONS[direction], period, period};
}

tb_colouring tb_blocks(const tb_cover *cover, int32_t side) {
  int64_t colours = (int64_t)side * side * (has_layers(cover) ? side : 1);
  return (tb_colouring){.period = side, .colours = (int32_t)TB_MIN(colours, INT32_MAX)};
}

bool tb_colouring_holds(const tb_cover *cover, tb_colouring colouring) {
  const tb_instance *puzzle = tb_puzzle_of(cover);
  tb_point sides = tb_grid_sides(&puzzle->board);
  return !(puzzle->wrap & TB_WRAP_LAYERS && tb_colour_of(colouring, (tb_point){.layer = sides.layer})) &&
         !(puzzle->wrap & TB_WRAP_ROWS && tb_colour_of(colouring, (tb_point){.row = sides.row})) &&
         !(puzzle->wrap & TB_WRAP_COLUMNS && tb_colour_of(colouring, (tb_point){.col = sides.col}));
}

bool tb_is_chessboard(const tb_lattice *lattice, tb_colouring colouring) {
  for (int32_t part = 0; part < lattice->part_count; part++)
    for (int32_t k = 0; k < lattice->neighbour_count; k++)
      if (colouring.colours != 2 || tb_colour_of(colouring, lattice->parts[part].neighbours[k]) == 0)
        return false;
  return true;
}

int32_t tb_chessboard_direction(const tb_cover *cover) {
  for (int32_t direction = 0; direction < tb_direction_count(cover); direction++)
    if (tb_is_chessboard(tb_instance_lattice(tb_puzzle_of(cover)), tb_stripes(direction, 2)))
      return direction;
  return -1;
}

int32_t tb_cell_beside(const tb_cover *cover, int32_t cell, int32_t which) {
  tb_point point = tb_neighbour(tb_instance_lattice(tb_puzzle_of(cover)), tb_cell_point(cover, cell), which);
  return cover->layout ? tb_cell_at(cover, point.row, point.col) : tb_cell_at_point(cover, point);
}

/* `reached` has room for its cells. */
static bool is_connected(const tb_cover *cover, tb_move move, int32_t *reached) {
  const tb_stencil *stencil = &cover->stencils[move.stencil];
  int32_t neighbour_count = tb_instance_lattice(cover->puzzle)->neighbour_count;
  tb_stencil found = {.offsets = reached, .size = 1};
  reached[0] = 0;
  for (int32_t i = 0; i < found.size; i++)
    for (int32_t which = 0; which < neighbour_count; which++) {
      int32_t offset = tb_cell_beside(cover, move.anchor + reached[i], which) - move.anchor;
      if (tb_has_offset(stencil, offset) && !tb_has_offset(&found, offset))
        reached[found.size++] = offset;
      tb_checkpoint(cover->run, (uint64_t)stencil->size);
    }
  return found.size == stencil->size;
}

bool tb_pieces_connected(const tb_cover *cover) {
  if (cover->layout)
    return tb_grid_pieces_connected(cover);
  bool *is_tested = TB_NEW(cover->run, bool, cover->kind_count), all = true;
  int32_t *reached = TB_NEW(cover->run, int32_t, cover->largest_size);
  for (int32_t cell = 0; cell < cover->end && all; cell++)
    TB_FOR_EACH_MOVE (move, cover, cell) {
      int32_t kind = cover->stencils[move.stencil].kind;
      all = all && (is_tested[kind] || is_connected(cover, move, reached));
      is_tested[kind] = !cover->puzzle->wrap; /* a seam may join one placement of a piece and not the next */
    }
  tb_free(cover->run, is_tested);
  tb_free(cover->run, reached);
  return all;
}
