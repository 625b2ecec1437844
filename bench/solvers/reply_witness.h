/* The witness that an outside solver gives for an exact cover. */
#ifndef BENCH_SOLVERS_REPLY_WITNESS_H
#define BENCH_SOLVERS_REPLY_WITNESS_H

#include "solvers/reply.h"

/* If the JSON reply, which `result` was read from, has a `witness`, says there whether that is valid. */
void reply_check_witness(reply_word output, const tb_instance *instance, tb_result *result);

#endif
