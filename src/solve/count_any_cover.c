/* How `auto` counts on a cover that is no grid. A sweep wins where tilings are countless, and a search where
 * most branches die. Both guess at their work, and the better guess gets most turns. A sweep learns its cost
 * only as it goes, and tends to guess too low, so it weighs more. `dlx` is for long chains of forced moves,
 * which leave a block nearly empty. */
#include "engines/bitslice/engine.h"
#include "engines/bitslice/keys.h"
#include "engines/count/dlx.h"
#include "engines/count/few/engine.h"
#include "engines/count/plain.h"
#include "engines/count/presolved.h"
#include "engines/schedule.h"
#include "runtime/heap.h"
#include "solve/auto_count.h"

enum { HEAD_START = 1 << 20 }; /* within which an easy cover is done, before the others could start */

tb_tilings tb_count_in_turns(const tb_cover *cover, int32_t class_size, tb_runner *runners, int32_t count) {
  tb_cover_count result = {.class_size = class_size};
  tb_task task = tb_task_new(cover->run, cover);
  task.shared = &result;
  tb_schedule schedule = {&task, runners, count};
  tb_run_to_the_end(&schedule);
  tb_checkpoint(cover->run, 0);
  tb_end_schedule(&schedule);
  return result.tilings;
}

/* It costs the others little before it gives up, and gets most turns once it gains. */
static tb_runner presolve_runner(const tb_cover *cover, uint64_t delay) {
  return (tb_runner){.engine = &tb_count_presolved_engine,
                     .delay = delay,
                     .weight = 8 * (uint64_t)cover->run->threads,
                     .has_retired = !tb_is_worth_presolving(cover)};
}

/* It cannot pause, so it waits until the others have had a fair part of the work that it will take. */
static tb_runner piece_by_piece(const tb_cover *cover) {
  uint64_t work = tb_count_pieces_work(cover);
  return (tb_runner){
      .engine = &tb_count_pieces_of_cover_engine, .delay = work / 2, .has_retired = work == TB_ENDLESS};
}

/* It is too large for `bitslice`. If it is easy, `plain` is through it before the others could start. */
static tb_tilings count_a_huge_cover(const tb_cover *cover, int32_t class_size) {
  enum { WORK_AN_ENTRY = 16 };
  uint64_t delay = (uint64_t)TB_PLAIN_WEIGHT * WORK_AN_ENTRY * tb_most_entries(cover);
  tb_runner runners[] = {{.engine = &tb_plain_engine, .weight = TB_PLAIN_WEIGHT},
                         {.engine = &tb_count_slots_engine, .delay = delay, .weight = 1},
                         {.engine = &tb_dlx_engine, .delay = delay, .weight = 2},
                         presolve_runner(cover, delay),
                         piece_by_piece(cover)};
  return tb_count_in_turns(cover, class_size, runners, TB_COUNT_OF(runners));
}

tb_tilings tb_count_any_cover(const tb_cover *cover, int32_t class_size) {
  if (cover->cell_count + cover->side_item_count > TB_MOST_KEY_BITS)
    return count_a_huge_cover(cover, class_size);
  /* The frontier of a solid is a whole surface, and limited pieces multiply it. */
  bool search_leads = cover->has_copies && cover->puzzle && tb_grid_layers(&cover->puzzle->board) > 1;
  tb_runner runners[] = {
      {.engine = &tb_count_slots_engine, .delay = search_leads ? HEAD_START : 0, .weight = 2},
      {.engine = &tb_bitslice_engine, .delay = search_leads ? 0 : HEAD_START, .weight = 1},
      {.engine = &tb_dlx_engine, .delay = 8 * HEAD_START, .weight = 16 * (uint64_t)cover->run->threads},
      presolve_runner(cover, HEAD_START),
      piece_by_piece(cover)};
  return tb_count_in_turns(cover, class_size, runners, TB_COUNT_OF(runners));
}
