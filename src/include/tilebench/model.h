/* Instances of the problems, and their solutions. */
#ifndef TILEBENCH_MODEL_H
#define TILEBENCH_MODEL_H

#include "lattice.h"
#include "problem.h"

enum {
  TB_MAX_SIDE = 4096,           /* of a board, piece or figure */
  TB_MAX_BOARD_CELLS = 1 << 20, /* in the box round a board or piece */
  TB_MAX_PIECE_SIDE = 256,      /* on a lattice other than the square */
  TB_MAX_KINDS = 100000,        /* kinds of piece in one instance */
  TB_MAX_COPIES = 1 << 20,
  TB_UNLIMITED = -1,
};

typedef struct tb_cell {
  int32_t row, col;
} tb_cell;

/* Row after row, 1 for a free cell of a board or a cell of a shape, and 0 for any other. Layers lie one below
 * another, so `height` and the row of a tb_cell count through them all. */
typedef struct tb_grid {
  int32_t height, width;
  uint8_t *cells;
  int32_t layers; /* 0 means 1 */
} tb_grid;

typedef struct tb_piece {
  tb_grid shape;  /* blank margins mean nothing */
  int32_t copies; /* exact for count and tile unless they have a range, a cap for pack, or TB_UNLIMITED */
  /* The rest may stay zero. See puzzle.h. */
  bool has_range, has_worth;
  int32_t least, worth;
  char *label;
} tb_piece;

/* A turn is one of the eight symmetries of the square: turns 4 to 7 first mirror left and right, then all
 * make `turn % 4` quarter turns clockwise. For other lattices, see lattice.h. */
enum { TB_TURNS = 8 };

/* The axes along which a board's last cell is next to its first. */
enum { TB_WRAP_LAYERS = 1, TB_WRAP_ROWS = 2, TB_WRAP_COLUMNS = 4 };

/* A piece (or figure 0 or 1), cropped and turned, with the first corner of its box at (row, col). For an
 * exact cover, `piece` is an option, counted from 0, and the rest is 0. */
typedef struct tb_placement {
  int32_t piece, turn, row, col;
} tb_placement;

/* A piece that was on the board from the start. */
typedef struct tb_placed {
  char letter;
  tb_placement placement;
} tb_placed;

typedef struct tb_exact_cover tb_exact_cover; /* see exact_cover.h */

/* A puzzle, which is a board and pieces; or for frame two figures; or an exact cover. Zeroed, it has the
 * default moves: quarter turns and no mirroring. It owns all that it points to. */
typedef struct tb_instance {
  tb_problem problem;
  tb_exact_cover *exact_cover; /* if not NULL, all below is zero */
  tb_grid board;
  tb_piece *pieces;
  int32_t piece_count;
  tb_grid figures[2]; /* frame */
  bool reflect, no_rotate;
  bool maximize_cells; /* pack: a piece is worth its cells rather than 1 */
  /* See puzzle.h. */
  unsigned switches;
  bool has_origin;
  tb_point origin;
  tb_placed *placed;
  size_t placed_count;
  tb_lattice_id lattice;
  unsigned wrap;
  tb_grid optional; /* no cells, or the board's size: 1 where a free cell may be left */
} tb_instance;

typedef enum tb_form { TB_PUZZLE, TB_FIGURES, TB_EXACT_COVER, TB_FORMS } tb_form;

TB_API tb_form tb_instance_form(const tb_instance *instance);

/* Functions that make a grid return false only when memory runs out. */
TB_API bool tb_grid_init(tb_grid *grid, int32_t height, int32_t width, uint8_t fill);
TB_API bool tb_grid_copy(const tb_grid *grid, tb_grid *copy);
/* Crops the blank margins, then turns. */
TB_API bool tb_grid_turn(const tb_grid *grid, int32_t turn, tb_grid *turned);
TB_API void tb_grid_free(tb_grid *grid);
TB_API int32_t tb_grid_count(const tb_grid *grid);

static inline int32_t tb_grid_layers(const tb_grid *grid) {
  return grid->layers > 1 ? grid->layers : 1;
}

/* Its layers, the rows of one layer, and its columns. */
static inline tb_point tb_grid_sides(const tb_grid *grid) {
  tb_point sides = {tb_grid_layers(grid), grid->height / tb_grid_layers(grid), grid->width};
  return sides;
}

static inline tb_point tb_grid_point(const tb_grid *grid, tb_cell cell) {
  int32_t rows = tb_grid_sides(grid).row, layer = grid->layers > 1 && rows > 0 ? cell.row / rows : 0;
  tb_point point = {layer, cell.row - layer * rows, cell.col};
  return point;
}

/* The index in `cells` of a point, after it is wrapped round the axes in `wrap`; -1 if it is off the grid. */
TB_API int32_t tb_grid_index(const tb_grid *grid, unsigned wrap, tb_point point);

/* The set cells in reading order, in a block for free(). NULL when memory runs out. */
TB_API tb_point *tb_grid_points(const tb_grid *grid, int32_t *count);
/* The least box of whole units round some points: returns its sides, and gives its first corner. */
TB_API tb_point tb_points_box(const tb_lattice *lattice, const tb_point *points, int32_t count,
                              tb_point *corner);
/* That box, with the points set. Its sides must be within the limits. */
TB_API bool tb_grid_of_points(const tb_lattice *lattice, const tb_point *points, int32_t count, tb_grid *grid,
                              tb_point *corner);
/* As tb_grid_turn, on any lattice. */
TB_API bool tb_shape_turn(const tb_lattice *lattice, const tb_grid *shape, int32_t turn, tb_grid *turned);

/* Reads rows joined by '/' or newlines, in which `set` stands for 1 and `blank` for 0. */
TB_API bool tb_grid_parse(const char *rows, char set, char blank, tb_grid *grid, tb_error *error);

/* Adds a copy of `shape`. Returns false only when memory runs out. */
TB_API bool tb_instance_add_piece(tb_instance *instance, const tb_grid *shape, int32_t copies);
TB_API bool tb_instance_copy(const tb_instance *instance, tb_instance *copy);
TB_API void tb_instance_free(tb_instance *instance);
TB_API const tb_lattice *tb_instance_lattice(const tb_instance *instance);
TB_API bool tb_instance_allows_turn(const tb_instance *instance, int32_t turn);

/* Refuses an instance that is past a limit, or has an empty shape. If a piece is to blame, its index goes to
 * `culprit` (which may be NULL), and -1 otherwise. */
TB_API bool tb_instance_check(const tb_instance *instance, int32_t *culprit, tb_error *error);

/* The cells of a placement in reading order, in a block for free(); an exact cover has none. NULL when memory
 * runs out. Where the board wraps they do too, and keep their order. Unless it is a plain square grid, a cell
 * that is off the board is (-1, -1). */
TB_API tb_cell *tb_placement_cells(const tb_instance *instance, tb_placement placement, int32_t *count);

/* Checks a tiling, packing or arrangement with code that shares nothing with any search. `value` gets the
 * worth of a packing, or the area of a frame. */
TB_API bool tb_witness_check(const tb_instance *instance, const tb_placement *placements, int32_t count,
                             int64_t *value, tb_error *error);

#endif
