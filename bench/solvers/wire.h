/* Instances and results as bytes, for hashing and for the way to and from a worker process. */
#ifndef BENCH_SOLVERS_WIRE_H
#define BENCH_SOLVERS_WIRE_H

#include "formats/bytes.h"

#include <tilebench/solve.h>

/* These bytes, of the merged instance, define instance_hash, so a change to them makes every stored row run
 * again. They hold the question alone: no labels, and of the pieces already placed only the cells and copies
 * that those took. */
void wire_add_instance(text *out, const tb_instance *instance);
tb_instance wire_take_instance(wire_reader *in);

void wire_add_progress(text *out, const tb_progress *progress);
/* Its bounds point into the bytes. It trusts nothing, as below. */
bool wire_take_progress(wire_reader *in, tb_progress *progress);

void wire_add_result(text *out, const tb_result *result);
/* Trusts nothing, since a plug-in may have written over the sender's memory. Rule names are looked up in
 * `options`. On failure there is nothing to free. */
bool wire_take_result(wire_reader *in, const tb_options *options, bool is_replay, tb_result *result);

#endif
