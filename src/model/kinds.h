/* The kinds of piece of a puzzle, as a search sees them. */
#ifndef TB_MODEL_KINDS_H
#define TB_MODEL_KINDS_H

#include <tilebench/strategy.h>

/* As in a tb_layout. Past the pieces there is always a single cell, which `count` includes if it is a gap. */
typedef struct tb_kind_list {
  const tb_kind *kinds;
  const int32_t *optional_copies;
  int32_t count, gap_kind;
  bool has_copies;
} tb_kind_list;

tb_kind_list tb_list_kinds(tb_run *run, const tb_instance *instance, int32_t free_cells);

#endif
