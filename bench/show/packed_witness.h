/* A witness as one run of numbers, which Python reads many times faster than a list for each cell.
 *
 * The pieces that it uses are numbered from 0 as kinds, and `labels` has one for each kind. `witness` is the
 * base64 of this machine's 32-bit integers: the coordinates a cell; the number of placements; the size of
 * each kind; the kind of each placement; and the coordinates of all their cells. */
#ifndef BENCH_SHOW_PACKED_WITNESS_H
#define BENCH_SHOW_PACKED_WITNESS_H

#include "show/result_json.h"

/* For an instance with a grid. */
void packed_witness_set_json(json_object *object, const tb_instance *instance, tb_point origin,
                             placement_list witness);

#endif
