/* An SVG picture, put together from paths and captions. It knows no lattice, and one unit is a cell. */
#ifndef BENCH_SHOW_SVG_H
#define BENCH_SHOW_SVG_H

#include "show/picture.h"

/* Past the colours of pieces. */
enum { EMPTY_COLOUR = PLACED_COLOUR + 1, OPTIONAL_COLOUR, BLOCKED_COLOUR, SVG_COLOURS };

/* Zeroed, it is blank. The first members hold the data of paths, from the back to the front. */
typedef struct {
  text underlay;              /* faint: the layer below */
  text ghosts[SVG_COLOURS];   /* pale: where a piece goes on past a seam */
  text outlines[SVG_COLOURS]; /* clockwise round a region, and the other way round a hole in it */
  text borders, seams;        /* if there are any, these are drawn in place of the outlines' own lines */
  text mesh;                  /* faint lines between cells */
  text marks;                 /* small dark shapes */
  /* These hold elements. */
  text faces, captions, headings;
  bool has_paper;                          /* white, for headings that no page gives a colour */
  bool has_thin_lines, has_small_captions; /* which leave room for marks */
} svg;

const char *svg_fill(int colour);
/* Of an owner in the picture, or a CELL_ value. */
int colour_of(const picture *drawn, int32_t owner);

/* `command` is 'M' or 'L'. */
void path_add_spot(text *path, char command, tb_spot at);
void path_add_line(text *path, tb_spot from, tb_spot to);
void path_add_polygon(text *path, const tb_spot *corners, size_t count);
void path_add_circle(text *path, tb_spot centre, double radius);

/* A path that hides those added before it. `light` is 1 for the colour itself, and less in the shade. */
void svg_add_face(svg *image, int colour, double light, bool has_outline, const text *path);
/* Dark lines on the faces so far. */
void svg_add_edges(svg *image, const text *path);
/* Small enough to be no wider than `room`. A caption is on a cell, and a heading on the page. */
void svg_add_caption(svg *image, tb_spot centre, double room, const char *words);
void svg_add_heading(svg *image, tb_spot centre, double room, const char *words);
/* A line of small print, which is the program's own. */
void svg_add_note(svg *image, tb_spot start, const char *words);
/* Writes what lies between (0, 0) and `corner`, at so many pixels a unit, and frees the image. */
void svg_finish(svg *image, tb_spot corner, double pixels, const char *title, text *out);
void svg_free(svg *image);

#endif
