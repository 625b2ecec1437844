/* The fastest way to solve a frame instance, and its two methods on their own: see docs/engines-frame.md. */
#include "engines/frame/search.h"
#include "runtime/context.h"
#include "solve/auto.h"

static tb_outcome learn(tb_task *task, void *state, uint64_t until) {
  (void)state, (void)until;
  tb_stamp_search(task->run, tb_context_of(task->run)->instance, TB_STAMP_LEARN);
  return TB_FINISHED;
}

static tb_outcome sweep(tb_task *task, void *state, uint64_t until) {
  (void)state, (void)until;
  tb_stamp_search(task->run, tb_context_of(task->run)->instance, TB_STAMP_SWEEP);
  return TB_FINISHED;
}

const tb_engine tb_stamp_learn_engine = {
    .name = "stamp-learn",
    .summary = "rules out patches of offsets by the cells that clashed before",
    .problems = 1 << TB_FRAME,
    .resume = learn,
};

const tb_engine tb_stamp_sweep_engine = {
    .name = "stamp-sweep",
    .summary = "rules out patches of offsets by each cell of the sparser figure",
    .problems = 1 << TB_FRAME,
    .resume = sweep,
};

void tb_frame_auto(tb_run *run, const tb_instance *instance, const tb_options *options) {
  (void)options;
  tb_note_engine(run, tb_stamp_learn_engine.name);
  tb_note_engine(run, tb_stamp_sweep_engine.name);
  tb_stamp_search(run, instance, TB_STAMP_EITHER);
}
