/* Cutting a board into connected parts of given sizes, at random and on any lattice. */
#ifndef BENCH_GENERATE_PARTITION_H
#define BENCH_GENERATE_PARTITION_H

#include <tilebench/model.h>

enum { LARGEST_PART = 100 };

/* Its points hang together without wrapping, so they lie off the board where the part goes round it. */
typedef struct {
  int32_t size;
  bool is_gap; /* which is nothing to the cutting */
  tb_point *points;
} board_part;

/* Writes the points of parts whose sizes add up to the instance's board, which is a full box. Fails on an
 * interrupt, or if it finds no cut; on the square lattice it always finds one. */
bool partition_board(const tb_instance *instance, board_part *parts, int32_t part_count, uint64_t *random);

#endif
