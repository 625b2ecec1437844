/* Results as JSON. What these add to an object points into their arguments, until the object is written. */
#ifndef BENCH_SHOW_RESULT_JSON_H
#define BENCH_SHOW_RESULT_JSON_H

#include "formats/json.h"

#include <tilebench/solve.h>

typedef struct {
  const tb_placement *items;
  int32_t count;
} placement_list;

/* Cells count from an origin: that of the board's own coordinates, or beside its rows, their corner. */
#define GRID_ORIGIN ((tb_point){0})
tb_point own_origin(const tb_instance *instance);

void result_set_json(json_object *object, const tb_instance *instance, tb_point origin,
                     const tb_result *result);
/* `witness` and `labels` alone. */
void witness_set_json(json_object *object, const tb_instance *instance, tb_point origin,
                      placement_list witness);
/* From now on those two are as packed_witness.h has them, unless they are of an exact cover. */
void pack_all_witnesses(void);
/* `tilings` and `tiling_labels`. */
void tilings_set_json(json_object *object, const tb_instance *instance, tb_point origin,
                      const placement_list *tilings, size_t count);

#endif
