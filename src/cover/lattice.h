/* The cover of a puzzle on any lattice, which may wrap and have optional cells. It lists every placement. */
#ifndef TB_COVER_LATTICE_H
#define TB_COVER_LATTICE_H

#include "cover/cover.h"

/* tb_cover_new. Cells come in reading order, or with any turn but 0 along the longest side first. */
const tb_cover *tb_lattice_cover(tb_run *run, const tb_instance *instance, int32_t turn, bool dedupe);

typedef struct tb_turned_piece {
  int32_t kind, turn, size;
  tb_point first;  /* its first point in the order of the cells, from the corner of its box */
  tb_point sides;  /* of that box */
  tb_point *steps; /* from that point to each, in the same order */
} tb_turned_piece;

/* The orientations that such a cover was cut from, by kind. Some may fit nowhere. */
const tb_turned_piece *tb_lattice_orientations(const tb_cover *cover, int32_t *count);

/* The move that lays the same piece, gap or blank on the same cells. There must be one. */
tb_move tb_lattice_move(const tb_cover *cover, tb_placement placement);

#endif
