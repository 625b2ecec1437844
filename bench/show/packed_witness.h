/* A witness as flat lists of numbers, which Python reads many times faster than a list for each cell.
 *
 * The pieces that it uses are numbered from 0 as kinds, and `labels` has one for each kind. `witness` is a
 * string, so that a reader need not parse it until it is wanted. The string is JSON itself:
 * [coordinates a cell, [cells of each kind], [kind of each placement], [coordinates of all their cells]]. */
#ifndef BENCH_SHOW_PACKED_WITNESS_H
#define BENCH_SHOW_PACKED_WITNESS_H

#include "show/result_json.h"

/* For an instance with a grid. */
void packed_witness_set_json(json_object *object, const tb_instance *instance, tb_point origin,
                             placement_list witness);

#endif
