/* A search that is a run of its own, so that it can be stopped and its memory taken back. */
#ifndef TB_SOLVE_INNER_RUN_H
#define TB_SOLVE_INNER_RUN_H

#include "runtime/context.h"

/* What is left of the run's limits, less some bytes that are spoken for, and at most so many nodes. */
tb_request tb_request_within(tb_run *run, uint64_t nodes, uint64_t spoken_for);

/* Charges the run with the inner one's nodes, and with its memory on top of the bytes `beside` both. The
 * findings are to be freed. */
tb_status tb_run_inside(tb_run *run, tb_context *inner, tb_solver *solver, uint64_t beside);

#endif
