/* Which placements overlap. A set of the placements of one kind has a bit for each. */
#ifndef TB_ENGINES_COUNT_FEW_CLASHES_H
#define TB_ENGINES_COUNT_FEW_CLASHES_H

#include "engines/count/few/bag.h"

/* For each placement of one kind, the set of those of another that it overlaps, by its words that are not 0.
 */
typedef struct tb_clashes {
  size_t *starts; /* by placement: the first of its words below */
  int32_t *words;
  uint64_t *bits;
} tb_clashes;

/* A kind without `moves` has placements that lie on no cell. */
tb_clashes tb_clashes_new(const tb_cover *cover, const tb_few_kind *from, const tb_few_kind *to);
void tb_clashes_free(tb_run *run, tb_clashes *clashes);

/* The members of the set that the placement overlaps. */
TB_KERNEL int32_t tb_count_clashes(const tb_clashes *clashes, int32_t placement, const uint64_t *set) {
  int32_t count = 0;
  for (size_t i = clashes->starts[placement]; i < clashes->starts[placement + 1]; i++)
    count += tb_popcount(clashes->bits[i] & set[clashes->words[i]]);
  return count;
}

static inline void tb_remove_clashes(const tb_clashes *clashes, int32_t placement, uint64_t *set) {
  for (size_t i = clashes->starts[placement]; i < clashes->starts[placement + 1]; i++)
    set[clashes->words[i]] &= ~clashes->bits[i];
}

/* NOLINTBEGIN(bugprone-macro-parentheses): `member` is declared */

/* Runs a statement with `member` at each bit of a set's word, which has this index. */
#define TB_FOR_EACH_BIT(member, index, word)                                                                 \
  for (uint64_t member##_rest = (word); member##_rest; member##_rest &= member##_rest - 1)                   \
    for (int32_t member = 64 * (index) + tb_lowest_bit(member##_rest); member >= 0; member = -1)

/* NOLINTEND(bugprone-macro-parentheses) */

#endif
