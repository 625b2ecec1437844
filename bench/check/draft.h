/* A board, piece or figure while it is being changed, on any lattice. No change takes it off that lattice. */
#ifndef BENCH_CHECK_DRAFT_H
#define BENCH_CHECK_DRAFT_H

#include <tilebench/model.h>

enum { MARK_BLANK, MARK_SET, MARK_OPTIONAL };

typedef struct {
  const tb_lattice *lattice;
  unsigned wrap;
  tb_grid grid;    /* of marks */
  tb_point origin; /* of the grid, which tells the places that are cells from those between balls */
} draft;

typedef enum { ALONG_ROWS, ALONG_COLUMNS, ALONG_LAYERS } draft_axis;

static inline draft_axis draft_axis_count(const tb_lattice *lattice) {
  return lattice->has_layers ? ALONG_LAYERS + 1 : ALONG_LAYERS;
}

/* A copy to cut or change: placed pieces are only blocked cells, and the board has no coordinates of its own.
 */
tb_instance bare_copy(const tb_instance *instance);
/* `grid` is one of a bare copy's own. Its board brings the optional cells and the wrapping along. */
draft draft_of(const tb_instance *instance, const tb_grid *grid);
/* Puts the draft in the place of that grid, which uses it up. */
void draft_store(draft *changed, tb_instance *instance, tb_grid *grid);

int32_t draft_cell_count(const draft *drawn);
/* NULL where the grid has no cell of the lattice. */
uint8_t *draft_mark(const draft *drawn, tb_point point);

/* These two leave an axis that wraps as long as it is. Only turn 0, which just crops, keeps the wrapping. */
void draft_turn(draft *changed, int32_t turn);
void draft_add_margin(draft *changed, int32_t margin);
/* Moves the cells round an axis that wraps. */
void draft_roll(draft *changed, draft_axis axis, int32_t lines);

/* A line is the thinnest slice across an axis after which the lattice repeats, such as a row of squares, a
 * column of pairs of triangles, or two layers of balls. */
int32_t draft_line_count(const draft *drawn, draft_axis axis);
bool draft_wraps(const draft *drawn, draft_axis axis);
/* Puts the lines from `resume` on after those before `end`, which drops some or has some twice. */
void draft_splice(draft *changed, draft_axis axis, int32_t end, int32_t resume);

#endif
