#include "support/lattice_cases.h"

#include <string.h>

enum { LARGEST_PIECE = 4, MOST_KINDS = 4, LONGEST_SIDE = 6 };

static bool one_in(uint64_t *seed, int32_t odds) {
  return random_between(seed, 1, odds) == 1;
}

tb_instance box_instance(tb_problem problem, tb_lattice_id lattice, tb_point sides) {
  tb_instance instance = {.problem = problem, .lattice = lattice};
  const tb_lattice *table = tb_lattice_at(lattice);
  tb_grid *board = &instance.board;
  assert_true(tb_grid_init(board, sides.layer * sides.row, sides.col * table->part_count, 1));
  board->layers = table->has_layers ? sides.layer : 0;
  for (int32_t i = 0; table->is_chequered && i < board->height * board->width; i++) {
    tb_point point = tb_grid_point(board, (tb_cell){i / board->width, i % board->width});
    board->cells[i] = (point.layer + point.row + point.col) % 2 == 0;
  }
  return instance;
}

void add_points(tb_instance *instance, const tb_point *points, int32_t count, int32_t copies) {
  tb_grid shape;
  tb_point corner;
  assert_true(tb_grid_of_points(tb_instance_lattice(instance), points, count, &shape, &corner));
  assert_true(tb_instance_add_piece(instance, &shape, copies));
  tb_grid_free(&shape);
}

static void add_random_piece(uint64_t *seed, tb_instance *instance, unsigned features) {
  const tb_lattice *lattice = tb_instance_lattice(instance);
  tb_point points[LARGEST_PIECE] = {{0}};
  int32_t count = random_between(seed, 1, LARGEST_PIECE), piece = instance->piece_count;
  for (int32_t i = 1; i < count; i++) {
    tb_point from = points[one_in(seed, 3) ? random_between(seed, 0, i - 1) : i - 1];
    const tb_point *steps = lattice->parts[tb_point_part(lattice, from)].neighbours;
    points[i] = tb_point_plus(from, steps[random_between(seed, 0, lattice->neighbour_count - 1)]);
  }
  add_points(instance, points, count, one_in(seed, 2) ? TB_UNLIMITED : random_between(seed, 1, 2));
  if (features & TB_RANGES && one_in(seed, 3)) {
    int32_t least = random_between(seed, 0, 2);
    assert_true(tb_piece_set_range(instance, piece, least, one_in(seed, 3) ? TB_UNLIMITED : least + 1));
  }
  if (features & TB_WORTHS && one_in(seed, 2))
    assert_true(tb_piece_set_worth(instance, piece, random_between(seed, 1, 9)));
}

static tb_point random_sides(uint64_t *seed, const tb_lattice *lattice, int32_t most_cells) {
  for (;;) {
    tb_point sides = {lattice->has_layers ? random_between(seed, 1, LONGEST_SIDE) : 1,
                      random_between(seed, 1, LONGEST_SIDE), random_between(seed, 1, LONGEST_SIDE)};
    int32_t cells = sides.layer * sides.row * sides.col * lattice->part_count;
    cells = lattice->is_chequered ? (cells + 1) / 2 : cells;
    if (cells <= most_cells && (2 * cells >= most_cells || one_in(seed, 8)))
      return sides;
  }
}

static unsigned random_wrap(uint64_t *seed, const tb_lattice *lattice, tb_point sides) {
  unsigned wrap = (unsigned)random_between(seed, 0, TB_WRAP_LAYERS | TB_WRAP_ROWS | TB_WRAP_COLUMNS);
  if (lattice->is_chequered) /* an odd period would lead off the lattice */
    wrap &= (sides.layer % 2 ? 0 : TB_WRAP_LAYERS) | (sides.row % 2 ? 0 : TB_WRAP_ROWS) |
            (sides.col % 2 ? 0 : TB_WRAP_COLUMNS);
  return lattice->has_layers ? wrap : wrap & ~(unsigned)TB_WRAP_LAYERS;
}

static void roughen_board(uint64_t *seed, tb_instance *instance) {
  tb_grid *board = &instance->board;
  int32_t last = board->height * board->width - 1;
  for (int32_t holes = one_in(seed, 3) ? random_between(seed, 1, 3) : 0; holes > 0; holes--)
    board->cells[random_between(seed, 0, last)] = 0;
  int32_t one = random_between(seed, 0, last),
          other = one_in(seed, 2) ? last - one : random_between(seed, 0, last);
  if (!board->cells[one] || !one_in(seed, 4))
    return;
  assert_true(tb_grid_copy(board, &instance->optional));
  memset(instance->optional.cells, 0, (size_t)last + 1);
  instance->optional.cells[one] = 1;
  instance->optional.cells[other] = board->cells[other];
}

tb_instance random_lattice_puzzle(uint64_t *seed, tb_problem problem, tb_lattice_id lattice,
                                  int32_t most_cells, unsigned features) {
  features &= problem == TB_PACK   ? TB_WORTHS
              : problem == TB_TILE ? TB_RANGES | TB_GAPS
                                   : ~(unsigned)TB_WORTHS;
  tb_point sides = random_sides(seed, tb_lattice_at(lattice), most_cells);
  tb_instance instance = box_instance(problem, lattice, sides);
  roughen_board(seed, &instance);
  instance.reflect = one_in(seed, 2);
  instance.no_rotate = one_in(seed, 8);
  for (int32_t kinds = random_between(seed, 1, MOST_KINDS); kinds > 0; kinds--)
    add_random_piece(seed, &instance, features);
  unsigned switches = one_in(seed, 5) ? TB_GAPS : 0;
  if (features & TB_DISTINCT && one_in(seed, 3))
    switches |= TB_DISTINCT | (one_in(seed, 3) ? TB_ROTATIONS : 0);
  else if (one_in(seed, 3))
    instance.wrap = random_wrap(seed, tb_lattice_at(lattice), sides);
  assert_true(tb_instance_set_switches(&instance, switches & features));
  return instance;
}
