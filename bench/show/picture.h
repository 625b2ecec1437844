/* A solution as a grid of who covers what, ready to draw. */
#ifndef BENCH_SHOW_PICTURE_H
#define BENCH_SHOW_PICTURE_H

#include "show/lettering.h"

#include <tilebench/model.h>

enum { CELL_OPTIONAL = -5, CELL_CLASH, CELL_LEFT_EMPTY, CELL_BLOCKED, CELL_EMPTY };
enum {
  FLAT_COLOURS = 8,                /* nearly always enough for one layer */
  PICTURE_COLOURS = 16,            /* a piece of a solid touches many more */
  PLACED_COLOUR = PICTURE_COLOURS, /* for the pieces placed from the start */
};

typedef struct {
  const tb_lattice *lattice;
  int32_t height, width, layers; /* as in a tb_grid, but there is at least one layer */
  unsigned wrap;
  bool has_origin; /* whether the board was given by coordinates */
  tb_point origin;
  /* Row after row: a CELL_ above, or the index of a placement; past those, of a placed piece. */
  int32_t *owners;
  int32_t owner_count;
  char *letters;       /* by owner */
  const char **labels; /* by owner, or NULL */
  uint8_t *colours;    /* by owner; neighbours differ wherever there are enough to go round */
  lettering legend;
  letter_set used; /* by the pieces so far */
} picture;

/* The board as it came, margins included, or the frame. The placements are a valid witness, or the
 * steps of a search. */
picture picture_of(const tb_instance *instance, const tb_placement *placements, int32_t count);
/* For what is no instance at hand: empty squares; or the grid's set cells, empty, with the others blocked. */
picture picture_new(int32_t height, int32_t width, int32_t owner_count);
picture picture_of_grid(const tb_lattice *lattice, const tb_grid *grid, int32_t owner_count);
/* One piece, which is owner 0, among blocked cells. */
picture picture_of_shape(const tb_lattice *lattice, const tb_grid *shape, int colour);
/* A piece of a solution, and one that came with the board. The label is not copied. */
void picture_lay(picture *drawn, int32_t owner, const char *label, const tb_cell *cells, int32_t size);
void picture_place(picture *drawn, int32_t owner, char letter, const tb_cell *cells, int32_t size);
void picture_free(picture *drawn);

/* Its sides alone, without cells. */
static inline tb_grid picture_box(const picture *drawn) {
  return (tb_grid){.height = drawn->height, .width = drawn->width, .layers = drawn->layers};
}

static inline int32_t picture_size(const picture *drawn) {
  return drawn->height * drawn->width;
}

/* Whether a piece can show in several places: in layers, or on both sides of a seam. */
static inline bool picture_splits_pieces(const picture *drawn) {
  return drawn->layers > 1 || drawn->wrap;
}

static inline int32_t picture_at(const picture *drawn, int32_t row, int32_t col) {
  bool is_inside = row >= 0 && row < drawn->height && col >= 0 && col < drawn->width;
  return is_inside ? drawn->owners[row * drawn->width + col] : CELL_BLOCKED;
}

/* The point of an index in `owners`. */
tb_point picture_point(const picture *drawn, int32_t index);

/* The way back, which gives -1 off the grid and does not wrap. */
static inline int32_t picture_index(const picture *drawn, tb_point point) {
  int32_t rows = drawn->layers > 1 ? drawn->height / drawn->layers : drawn->height;
  bool is_inside = point.layer >= 0 && point.layer < drawn->layers && point.row >= 0 && point.row < rows &&
                   point.col >= 0 && point.col < drawn->width;
  return is_inside ? (point.layer * rows + point.row) * drawn->width + point.col : -1;
}

/* Off the grid all is blocked. */
static inline int32_t owner_within(const picture *drawn, tb_point point) {
  int32_t index = picture_index(drawn, point);
  return index < 0 ? CELL_BLOCKED : drawn->owners[index];
}

/* The same, after going round the axes that wrap. */
static inline int32_t owner_round(const picture *drawn, tb_point point) {
  int32_t index = picture_index(drawn, point);
  if (index < 0 && drawn->wrap) {
    tb_grid box = picture_box(drawn);
    index = tb_grid_index(&box, drawn->wrap, point);
  }
  return index < 0 ? CELL_BLOCKED : drawn->owners[index];
}

static inline const tb_lattice_part *part_at(const tb_lattice *lattice, tb_point point) {
  return &lattice->parts[lattice->part_count > 1 ? tb_point_part(lattice, point) : 0];
}

/* Neighbour number `side` of a point, which may be off the grid. */
static inline tb_point point_beside(const tb_lattice *lattice, tb_point point, int side) {
  return tb_point_plus(point, part_at(lattice, point)->neighbours[side]);
}

/* Whether a layer of the grid is a rectangle of cells, so that all the blocked ones belong to the picture. */
bool is_upright(const tb_lattice *lattice);
/* By index, for free(): the blocked cells that only fill the grid's box, and are not drawn. */
bool *find_padding(const picture *drawn);
/* A sentence on the edges of a layer that join, or NULL. */
const char *seam_words(const picture *drawn);

/* The step of a tb_node is a placement, or one cell that is left empty. The cells are for free(). */
tb_cell *cells_of_step(const tb_instance *instance, tb_placement step, int32_t *count);
int32_t size_of_step(const tb_instance *instance, tb_placement step);
/* For frame: the step as both figures, from the corner of their frame. */
void place_figures(tb_placement step, tb_placement figures[2]);

#endif
