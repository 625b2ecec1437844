/* A solution as a grid of who covers what, ready to draw. */
#ifndef BENCH_SHOW_PICTURE_H
#define BENCH_SHOW_PICTURE_H

#include "show/lettering.h"

#include <tilebench/model.h>

enum { CELL_CLASH = -4, CELL_LEFT_EMPTY = -3, CELL_BLOCKED = -2, CELL_EMPTY = -1 };
enum { PICTURE_COLOURS = 8, PLACED_COLOUR = PICTURE_COLOURS /* for the pieces placed from the start */ };

typedef struct {
  int32_t height, width;
  /* Row after row: a CELL_ above, or the index of a placement; past those, of a placed piece. */
  int32_t *owners;
  int32_t owner_count;
  char *letters;       /* by owner */
  const char **labels; /* by owner, or NULL */
  uint8_t *colours;    /* by owner; neighbours differ wherever there are enough to go round */
  lettering legend;
} picture;

/* The board as it came, margins included, or the frame. The placements are a valid witness, or the
 * steps of a search. */
picture picture_of(const tb_instance *instance, const tb_placement *placements, int32_t count);
/* With every cell empty, for what is no instance at hand. */
picture picture_new(int32_t height, int32_t width, int32_t owner_count);
/* A piece of a solution, and one that came with the board. The label is not copied. */
void picture_lay(picture *drawn, int32_t owner, const char *label, const tb_cell *cells, int32_t size);
void picture_place(picture *drawn, int32_t owner, char letter, const tb_cell *cells, int32_t size);
void picture_free(picture *drawn);

static inline bool picture_has(const picture *drawn, int32_t row, int32_t col) {
  return row >= 0 && row < drawn->height && col >= 0 && col < drawn->width;
}

static inline int32_t picture_at(const picture *drawn, int32_t row, int32_t col) {
  return picture_has(drawn, row, col) ? drawn->owners[row * drawn->width + col] : CELL_BLOCKED;
}

enum { LARGEST_CELL_PIXELS = 32 };

typedef struct {
  int32_t height, width; /* of the part that is seen, from the top left */
  double cell_pixels;
  bool with_blocked, with_captions;
} picture_view;

/* All of the picture, at a size that fits a square page. */
picture_view view_within(const picture *drawn, double page_pixels, double largest_cell_pixels);
void draw_svg(const picture *drawn, picture_view view, text *out);
void draw_witness_svg(const tb_instance *instance, const tb_placement *placements, int32_t count, text *out);

/* The step of a tb_node is a placement, or one cell that is left empty. The cells are for free(). */
tb_cell *cells_of_step(const tb_instance *instance, tb_placement step, int32_t *count);
int32_t size_of_step(const tb_instance *instance, tb_placement step);
/* For frame: the step as both figures, from the corner of their frame. */
void place_figures(tb_placement step, tb_placement figures[2]);

#endif
