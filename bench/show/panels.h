/* Cells in the panels of a sheet: their outlines, how pieces go on, and where captions fit. */
#ifndef BENCH_SHOW_PANELS_H
#define BENCH_SHOW_PANELS_H

#include "show/sheet.h"
#include "show/svg.h"

/* What is to be drawn, and where. */
typedef struct {
  const picture *drawn;
  const sheet *page;
  const int32_t *cells; /* indices in the picture, rising; with any cell, all of its region */
  int32_t count;
} panel_cells;

static inline tb_spot centre_in_panel(const sheet *page, tb_point point) {
  return spot_plus(centre_of(&page->stack, point), panel_shift(page, layer_of(&page->stack, point)));
}

/* For a lattice with corners: borders, seams and the mesh. */
void add_outlines(const panel_cells *some, svg *image);
/* For one without: the balls, the bonds within a layer, and under each layer the one that it rests on. */
void add_balls(const panel_cells *some, svg *image);
/* A small triangle wherever a piece goes on into the layer above, or below. */
void add_layer_marks(const panel_cells *some, svg *image);

static inline void add_cells(const panel_cells *some, svg *image) {
  if (has_balls(some->drawn->lattice))
    add_balls(some, image);
  else
    add_outlines(some, image);
  add_layer_marks(some, image);
}

typedef struct {
  int32_t owner;
  tb_spot centre;
  double room; /* for its width */
} caption_place;

/* For free(): one for each piece, or where pieces are split, for each part that hangs together. */
caption_place *find_caption_places(const panel_cells *some, size_t *count);

#endif
