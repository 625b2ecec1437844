#include "support/runs.h"

#include "runtime/context.h"

typedef struct {
  run_body *body;
  void *context;
} run_call;

static void call_body(tb_run *run, const tb_instance *instance, const tb_options *options) {
  (void)options;
  const run_call *call = tb_context_of(run)->request->observer_context;
  call->body(run, instance, call->context);
}

uint64_t in_a_run(const tb_instance *instance, run_body *body, void *context) {
  tb_request request = {.observer_context = &(run_call){body, context}};
  tb_context run = {.instance = instance, .request = &request};
  tb_execute(&run, call_body, NULL);
  assert_int_equal(run.status, TB_SOLVED);
  uint64_t count = run.found.count_limbs > 0 ? run.found.count[0] : 0;
  tb_findings_free(&run.found);
  return count;
}
