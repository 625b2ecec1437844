/* Looks for the symmetries of a matrix by refinement and individualisation, as in McKay's nauty. It works
 * with hashes, so what it finds are only candidates. */
#ifndef TB_COVER_REFINEMENT_H
#define TB_COVER_REFINEMENT_H

#include "cover/lists.h"

typedef enum tb_judgement {
  TB_NO_SYMMETRY,
  TB_SYMMETRY_TAKEN,
  TB_ENOUGH_SYMMETRIES,
} tb_judgement;

/* `images` is by item. */
typedef tb_judgement tb_symmetry_judge(const int32_t *images, void *context);

/* Offers candidates until those that were taken generate the whole group, the judge has enough, or `work`
 * passes `budget`. Items that have the same options are never swapped with each other. */
void tb_search_symmetries(tb_run *run, const tb_matrix *matrix, uint64_t budget, uint64_t *work,
                          tb_symmetry_judge *judge, void *context);

#endif
