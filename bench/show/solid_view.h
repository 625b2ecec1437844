/* The whole of a solid, seen from above its front right corner. */
#ifndef BENCH_SHOW_SOLID_VIEW_H
#define BENCH_SHOW_SOLID_VIEW_H

#include "show/sheet.h"
#include "show/svg.h"

/* Where a cell is in that view before the sheet places it, and how far it reaches from there. */
tb_spot seen_centre(const stacking *stack, tb_point point);
double seen_reach(const tb_lattice *lattice);

/* Of the pieces; or if there are none, of the board. */
void add_solid_view(const picture *drawn, const sheet *page, svg *image);

#endif
