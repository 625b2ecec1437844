/* A picture as SVG, on any lattice. */
#ifndef BENCH_SHOW_DRAWING_H
#define BENCH_SHOW_DRAWING_H

#include "show/sheet.h"
#include "show/svg.h"

enum { LARGEST_CELL_PIXELS = 32 };

typedef struct {
  sheet page;
  double height, width; /* in cells, of the part that is seen, from the top left */
  double cell_pixels;
  bool with_blocked, with_captions;
  bool with_key; /* what the marks mean, in lines that `height` includes */
} picture_view;

/* All of the picture, at a size that fits a square page. */
picture_view view_within(const picture *drawn, double page_pixels, double largest_cell_pixels);
/* Likewise for a picture_of_shape. A solid one is seen whole, and not in layers. */
picture_view view_of_shape(const picture *drawn, double page_pixels, double largest_cell_pixels);
/* To build from: wider than tall, larger where cells are small or crowded, and with a key. */
picture_view view_to_build_from(const picture *drawn, double page_pixels);
/* The layers alone, for a page that draws on them. */
picture_view view_of_layers(const picture *drawn);

void draw_svg(const picture *drawn, picture_view view, text *out);
void draw_witness_svg(const tb_instance *instance, const tb_placement *placements, int32_t count, text *out);

/* As a size is typed, such as "2 × 3 × 4", for free(). */
char *describe_sides(const tb_lattice *lattice, const tb_grid *box);

#endif
