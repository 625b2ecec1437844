/* The overall shapes of boards, on any lattice. */
#ifndef BENCH_GENERATE_OUTLINE_H
#define BENCH_GENERATE_OUTLINE_H

#include <tilebench/model.h>

typedef enum { OUTLINE_BOX, OUTLINE_DISC, OUTLINE_RING, OUTLINE_BLOB, OUTLINE_ROOMS, OUTLINES } outline_kind;

typedef struct {
  outline_kind kind;
  int32_t breadth; /* of a ring, or of a door, which is no wider than its room */
  int32_t room;    /* the side of one, which must fit the box */
} outline_plan;

/* Blocks the cells of a box that lie outside the outline, which is the same in every layer. */
void cut_outline(const tb_lattice *lattice, outline_plan plan, tb_grid *box, uint64_t *random);

#endif
