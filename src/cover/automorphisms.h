/* The symmetries of a matrix: permutations of its items and options that map it onto itself, and so its
 * solutions. They keep ranges, worths and colours. Each is verified entry by entry. */
#ifndef TB_COVER_AUTOMORPHISMS_H
#define TB_COVER_AUTOMORPHISMS_H

#include <tilebench/cover.h>

enum { TB_MOST_AUTOMORPHISMS = 512 };

/* A group, listed in full. Symmetry 0 is the identity. */
typedef struct tb_automorphisms {
  tb_run *run;
  const tb_matrix *matrix;
  int32_t order;
  int32_t *items, *options; /* the images: a row for each symmetry */
  uint64_t work;            /* that it took to find, in units of about a nanosecond */
} tb_automorphisms;

/* `matrix` is the cover's, and must outlast the group. It gives a subgroup if the whole has too many members,
 * or takes more than `budget` to find. Options that are alike are never swapped with each other. */
tb_automorphisms tb_automorphisms_new(const tb_cover *cover, const tb_matrix *matrix, uint64_t budget);
void tb_automorphisms_free(tb_automorphisms *group);

static inline const int32_t *tb_item_images(const tb_automorphisms *group, int32_t symmetry) {
  return group->items + (size_t)symmetry * (size_t)group->matrix->over.count;
}

static inline const int32_t *tb_option_images(const tb_automorphisms *group, int32_t symmetry) {
  return group->options + (size_t)symmetry * (size_t)group->matrix->options.count;
}

/* `entry` points into the matrix's `options.items`. */
static inline int32_t tb_colour_at(const tb_matrix *matrix, const int32_t *entry) {
  return matrix->colours ? matrix->colours[entry - matrix->options.items] : 0;
}

#endif
