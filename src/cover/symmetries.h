/* The maps of a cover onto itself that keep each placement's kind. */
#ifndef TB_COVER_SYMMETRIES_H
#define TB_COVER_SYMMETRIES_H

#include "cover/cover.h"

/* A group. The identity comes first. */
typedef struct tb_symmetries {
  int32_t count;
  int32_t *list; /* as the builder numbers them, in a block for tb_free */
} tb_symmetries;

static inline tb_symmetries tb_find_symmetries(const tb_cover *cover) {
  tb_group group = tb_group_new(cover, TB_KEEPING_KINDS);
  return (tb_symmetries){group.order, group.names};
}

static inline int32_t tb_cell_image(const tb_cover *cover, int32_t symmetry, int32_t cell) {
  return cover->builder->image(cover, symmetry, cell);
}

#endif
