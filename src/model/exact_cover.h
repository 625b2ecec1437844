#ifndef TB_MODEL_EXACT_COVER_H
#define TB_MODEL_EXACT_COVER_H

#include <tilebench/exact_cover.h>

/* NULL when memory runs out. */
tb_exact_cover *tb_exact_cover_copy(const tb_exact_cover *cover);
void tb_exact_cover_free(tb_exact_cover *cover);

bool tb_has_primary_item(const tb_exact_cover *cover, int32_t option);

static inline int32_t tb_option_worth(const tb_exact_cover *cover, int32_t option) {
  return cover->worths ? cover->worths[option] : 1;
}

#endif
