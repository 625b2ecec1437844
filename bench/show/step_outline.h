/* The steps of a search one by one, for a page that draws boards of its own. */
#ifndef BENCH_SHOW_STEP_OUTLINE_H
#define BENCH_SHOW_STEP_OUTLINE_H

#include "formats/json.h"
#include "show/sheet.h"

typedef struct {
  const tb_instance *instance;
  /* Steps are drawn in place, on this, unless the board is a plain square grid. Then it has no cells. */
  picture blank;
  sheet page;
} step_drawer;

/* Adds the SVG of the bare board to `out`, if there is one. */
step_drawer step_drawer_new(const tb_instance *instance, text *out);
void step_drawer_free(step_drawer *drawer);

/* A step that is drawn like this one, and then moved by `shift`. On a plain grid, many share one. */
tb_placement step_to_draw(const step_drawer *drawer, tb_placement step, tb_spot *shift);
/* For such a step: the data of its SVG paths, its `size`, and the `centre` and `room` of its `captions`. */
json_object *outline_to_json(step_drawer *drawer, tb_placement step);
json_object *spot_to_json(tb_spot at);

#endif
