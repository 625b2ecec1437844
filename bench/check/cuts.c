#include "check/cuts.h"

bool cut_case(const tb_instance *instance, cut_offers *offer_cuts, cut_judge *judge_cut, void *context) {
  cutter work = {.judge_cut = judge_cut, .context = context};
  must_allocate(tb_instance_copy(instance, &work.instance));
  offer_cuts(&work);
  tb_instance_free(&work.instance);
  return work.has_shrunk;
}

bool offer_cut(cutter *work, tb_instance smaller) {
  cut_ruling ruling = work->judge_cut(&smaller, work->context);
  work->is_over = ruling == CUT_NO_MORE;
  if (ruling != CUT_KEPT) {
    tb_instance_free(&smaller);
    return false;
  }
  tb_instance_free(&work->instance);
  work->instance = smaller;
  work->has_shrunk = true;
  return true;
}
