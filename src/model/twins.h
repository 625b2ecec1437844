/* Twins are pieces that are the same under the moves allowed, and worth the same. They are one kind: a search
 * sees their copies pooled, and what it lays is dealt back among them, so that each keeps its label. */
#ifndef TB_MODEL_TWINS_H
#define TB_MODEL_TWINS_H

#include <tilebench/puzzle.h>

typedef struct tb_twin tb_twin;

typedef struct tb_twins {
  const tb_instance *given;
  tb_twin *pieces; /* NULL if there are no twins */
  tb_instance pooled;
} tb_twins;

/* For an instance that passes tb_instance_check. Returns false only when memory runs out. */
bool tb_twins_find(const tb_instance *instance, tb_twins *twins);
void tb_twins_free(tb_twins *twins);

/* The first of each set of twins has all their copies, and the others none. So pieces keep their numbers. */
static inline const tb_instance *tb_twins_pooled(const tb_twins *twins) {
  return twins->pieces ? &twins->pooled : twins->given;
}

/* Turns a solution of the pooled instance into one of the given. */
void tb_twins_deal(const tb_twins *twins, tb_placement *placements, int32_t count);

#endif
