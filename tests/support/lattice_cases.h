/* Puzzles on every lattice, for tests. */
#ifndef TESTS_SUPPORT_LATTICE_CASES_H
#define TESTS_SUPPORT_LATTICE_CASES_H

#include "support/cases.h"

/* A board with every cell of a box free, and no pieces yet. Its columns count units. */
tb_instance box_instance(tb_problem problem, tb_lattice_id lattice, tb_point sides);
void add_points(tb_instance *instance, const tb_point *points, int32_t count, int32_t copies);

/* Of at most so many cells, often with a solution. Holes, optional cells, wrapping, mirroring and limited
 * copies come at random, and so does each of the features, if the problem has it. */
tb_instance random_lattice_puzzle(uint64_t *seed, tb_problem problem, tb_lattice_id lattice,
                                  int32_t most_cells, unsigned features);

#endif
