/* Tiling a full rectangle with rectangular pieces, which are taken whole. See docs/engines-tile.md.
 *
 * The cover's kinds may differ from its layout's: those without copies are ignored, whatever their shape, and
 * the gap needs no stencil. */
#ifndef TB_ENGINES_TILE_RECTANGLES_RECTANGLES_H
#define TB_ENGINES_TILE_RECTANGLES_RECTANGLES_H

#include "engines/engine.h"

/* It gives up at once on any other pieces, and its `end` frees all that it took. */
extern const tb_engine tb_tile_rectangles_engine;

/* Whether the engine takes the task, and is likely to beat a search on cells. */
bool tb_has_large_rectangles(const tb_task *task);

#endif
