/* Counts domino tilings as a determinant, in polynomial time. */
#ifndef TB_ENGINES_COUNT_DETERMINANT_H
#define TB_ENGINES_COUNT_DETERMINANT_H

#include "cover/cover.h"

/* The cover is a grid's, with unlimited dominoes that lie both ways, and it has a tiling. Reports the count.
 */
void tb_count_determinant(const tb_cover *cover);

#endif
