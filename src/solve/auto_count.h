/* What `auto` does before a count, and with each region of it on any cover. */
#ifndef TB_SOLVE_AUTO_COUNT_H
#define TB_SOLVE_AUTO_COUNT_H

#include "engines/count/engines.h"
#include "engines/engine.h"

/* The instance's cover, ready for the engines. NULL, with the reason reported, if it plainly has no tiling.
 */
const tb_cover *tb_cover_to_count(tb_run *run, const tb_instance *instance);

/* With one engine for every region. */
void tb_count_by_regions(tb_run *run, const tb_instance *instance, const tb_engine *engine);

/* Takes side items too. */
void tb_count_any_cover(const tb_cover *cover);

/* For a cover without them. */
tb_region_counter tb_count_by_best_engine;

#endif
