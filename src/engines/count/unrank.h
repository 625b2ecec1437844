/* From a number to the tiling that has it, by walking back through the layers of a sweep.
 *
 * The count of a frontier is the sum of the counts of those that lead to it. So a number below it falls in
 * the share of exactly one of them, and what is left of it is a number below that one's count. Each tiling
 * thus has one number below the total, and no step leads into a dead end. It takes no quotient. */
#ifndef TB_ENGINES_COUNT_UNRANK_H
#define TB_ENGINES_COUNT_UNRANK_H

#include "engines/count/engines.h"
#include "engines/count/search.h"

typedef struct tb_numbering tb_numbering;

/* Sweeps the region. Like all that follows, it leaves the solver (by longjmp) at a limit. */
tb_numbering *tb_number_tilings(const tb_cell_order *order);
/* Trimmed. */
tb_tilings tb_numbered_total(const tb_numbering *numbering);

/* Writes a number below the total, in as many limbs as that has. They are 0 until then. */
typedef void tb_number_source(uint64_t *number, void *context);

/* Each is equally likely. The total is trimmed, and not 0. */
void tb_random_number_below(tb_tilings total, uint64_t *random, uint64_t *number);

/* Whether the number falls in a share of this size, which has fewer limbs. If not, the share is taken off it.
 */
bool tb_falls_in(uint64_t *number, int32_t number_limbs, const uint64_t *share, int32_t limbs);

/* The memory for the tilings that are looked for together. */
uint64_t tb_batch_bytes(tb_run *run);

/* Visits the tilings of the next `count` numbers, in that order. */
void tb_unrank(tb_numbering *numbering, uint64_t count, tb_number_source *next, tb_path_visitor *visit,
               void *context);

/* Writes the path of one tiling and returns its length, or -1 if there is none. */
int32_t tb_sweep_for_tiling(const tb_cell_order *order, tb_choice *path);
/* The same from the layers that a count left, which it frees. */
int32_t tb_tiling_from_layers(struct tb_layers *layers, tb_choice *path);

#endif
