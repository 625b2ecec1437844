#include "solve/inner_run.h"

#include "runtime/numbers.h"

/* Nothing may be 0, which would be no limit. */
tb_request tb_request_within(tb_run *run, uint64_t nodes, uint64_t spoken_for) {
  const tb_context *outer = tb_context_of(run);
  uint64_t node_limit = outer->request->limits.nodes;
  tb_request request = {.limits = tb_time_left(outer), .cancel = outer->request->cancel};
  request.limits.nodes = node_limit ? TB_MIN(nodes, TB_MAX(node_limit - run->nodes, 1)) : nodes;
  request.limits.memory_bytes = TB_MAX(tb_memory_left(run), spoken_for + 1) - spoken_for;
  return request;
}

tb_status tb_run_inside(tb_run *run, tb_context *inner, tb_solver *solver, uint64_t beside) {
  tb_execute(inner, solver, NULL);
  tb_heap *heap = &tb_context_of(run)->heap;
  heap->peak = TB_MAX(heap->peak, heap->live + beside + inner->heap.peak);
  heap->has_denied |= inner->status == TB_MEMORY_LIMIT;
  tb_visit_many(run, inner->run.nodes);
  tb_keep_going(run);
  return (tb_status)inner->status;
}
