/* What `auto` does before a count, and with each region of it on any cover. */
#ifndef TB_SOLVE_AUTO_COUNT_H
#define TB_SOLVE_AUTO_COUNT_H

#include "engines/count/engines.h"
#include "engines/schedule.h"

/* The instance's cover, ready for the engines. NULL, with the reason reported, if it plainly has no tiling.
 */
const tb_cover *tb_cover_to_count(tb_run *run, const tb_instance *instance);

/* With one engine for every region, or for the cover and each quotient. */
void tb_count_with(tb_run *run, const tb_instance *instance, const tb_engine *engine);

/* Takes side items too. */
tb_cover_counter tb_count_any_cover;
/* A tb_cover_counter, by engines that count whole covers. At a limit it leaves the solver (by longjmp). */
tb_tilings tb_count_in_turns(const tb_cover *cover, int32_t class_size, tb_runner *runners, int32_t count);

/* For a cover without side items. */
tb_cover_counter tb_count_by_regions;
tb_region_counter tb_count_by_best_engine;

#endif
