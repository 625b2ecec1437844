/* Where things go on the page: a panel for each layer, seen from above, and beside them the whole solid. */
#ifndef BENCH_SHOW_SHEET_H
#define BENCH_SHOW_SHEET_H

#include "show/stacking.h"

typedef struct {
  tb_spot low, high;
} bounds;

typedef struct {
  stacking stack;
  bounds panel;       /* what each shows of its layer */
  int32_t columns;    /* of panels; 0 if there are none */
  double heading;     /* the room above each */
  bounds solid;       /* of the view of the solid, before it is scaled and shifted */
  double solid_scale; /* 0 if there is none */
  tb_spot solid_shift;
  tb_spot size;
} sheet;

enum { WITH_PANELS = 1, WITH_SOLID = 2 };
enum { MOST_SOLID_CELLS = 1 << 15 }; /* a larger solid gets its layers alone, without captions */

/* `parts` has those above, and `aspect` is the width over the height that suits the page. It depends on which
 * cells are blocked, but not on the pieces. A single layer gets its panel alone, whatever the parts. */
sheet sheet_of(const picture *drawn, unsigned parts, double aspect);
/* What to add to a spot of this layer, seen from above, to find it on the page. */
tb_spot panel_shift(const sheet *page, int32_t layer);

#endif
