/* The fastest way to solve a pack instance. See docs/engines-pack.md. */
#include "solve/auto_pack.h"

#include "engines/schedule.h"
#include "ladder/rungs.h"
#include "runtime/context.h"
#include "solve/auto.h"
#include "solve/needless_kinds.h"
#include "solve/pack_guests.h"

bool tb_pack_cover(const tb_cover *cover) {
  tb_task task = tb_task_new(cover->run, cover);
  tb_invite_pack_guests(&tb_pack_solver(&task)->board);
  tb_runner in_order[] = {{.engine = &tb_pack_matching_engine},
                          {.engine = &tb_pack_dive_engine},
                          {.engine = &tb_pack_pincer_engine}};
  return tb_run_schedule(&TB_SCHEDULE(&task, in_order), TB_ENDLESS) == TB_FINISHED;
}

void tb_pack_auto(tb_run *run, const tb_instance *instance, const tb_options *options) {
  const tb_cover *cover = tb_cover_new(run, instance, TB_UPRIGHT, true);
  if (tb_pack_cover(tb_drop_needless_kinds(cover)))
    return;
  tb_note_engine(run, "memo");
  tb_pack_memo(run, instance, options);
}
