/* The tilings themselves of a count or tile instance: all of them, or some drawn at random. Those of an
 * exact cover are its solutions.
 *
 * Both calls work as tb_solve does, but read only `limits`, `threads` and `cancel` of the request. The result
 * is for tb_result_free. Its `lower` is the number of tilings that were handed over, its witness is the first
 * of them, and its status is TB_SOLVED if none is missing. */
#ifndef TILEBENCH_TILINGS_H
#define TILEBENCH_TILINGS_H

#include "solve.h"

/* Gets one tiling, in the form of a witness and valid during the call. It is called on the caller's thread,
 * and its time is the run's time. Returning false ends the run as TB_INTERRUPTED. */
typedef bool tb_tiling_receiver(const tb_placement *placements, int32_t count, void *context);

/* Hands over each tiling once, or with `distinct` one of each class. Threads and the limits on time and nodes
 * do not change their order. The board need not be small enough to count. */
TB_API bool tb_list_tilings(const tb_instance *instance, const tb_request *request,
                            tb_tiling_receiver *receiver, void *context, tb_result *result, tb_error *error);

/* Hands over `count` independent draws, or none if there is no tiling. Each tiling, or with `distinct` each
 * class, is equally likely at each draw, so one may come twice. The instance and the seed fix the sequence on
 * any machine, and a larger count only extends it. The board must be small enough to count. */
TB_API bool tb_sample_tilings(const tb_instance *instance, const tb_request *request, uint64_t count,
                              uint64_t seed, tb_tiling_receiver *receiver, void *context, tb_result *result,
                              tb_error *error);

#endif
