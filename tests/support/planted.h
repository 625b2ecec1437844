/* Boards that have a tiling, and few others. */
#ifndef TESTS_SUPPORT_PLANTED_H
#define TESTS_SUPPORT_PLANTED_H

#include "support/cases.h"

/* The cells of a rectangle that random pieces cover, when each is laid on the first cell that takes one. The
 * pieces are as for rectangle_instance, and may be mirrored. */
tb_instance planted_instance(uint64_t *seed, tb_problem problem, int32_t height, int32_t width,
                             const char *pieces);

/* Rooms of this side, with doors as wide that join them into a random tree. It has so many rooms a side. */
tb_instance maze_instance(uint64_t *seed, tb_problem problem, int32_t rooms, int32_t side,
                          const char *pieces);

#endif
