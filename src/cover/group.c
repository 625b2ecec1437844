/* Symmetries as permutations, whatever their builder. */
#include "cover/group.h"

#include "runtime/context.h"
#include "runtime/heap.h"
#include "runtime/work.h"

tb_group tb_group_new(const tb_cover *cover, unsigned only) {
  tb_group group = {.cover = cover, .order = 1};
  if (cover->builder->find_symmetries)
    cover->builder->find_symmetries(&group, only);
  return group;
}

void tb_group_free(tb_group *group) {
  if (group->names)
    TB_FREE_ALL(group->cover->run, group->names, group->kind_images);
}

int32_t tb_image_of_cell(const tb_group *group, int32_t symmetry, int32_t cell) {
  const tb_cover *cover = group->cover;
  return symmetry == 0 ? cell : cover->builder->image(cover, group->names[symmetry], cell);
}

int32_t tb_image_of_kind(const tb_group *group, int32_t symmetry, int32_t kind) {
  if (symmetry == 0 || !group->kind_images)
    return kind;
  return group->kind_images[symmetry * group->cover->kind_count + kind];
}

static int32_t anchor_of_image(const tb_group *group, int32_t symmetry, tb_move move) {
  const tb_stencil *stencil = &group->cover->stencils[move.stencil];
  int32_t anchor = INT32_MAX;
  for (int32_t i = 0; i < stencil->size; i++) {
    int32_t cell = tb_image_of_cell(group, symmetry, move.anchor + stencil->offsets[i]);
    anchor = TB_MIN(anchor, cell);
  }
  return anchor;
}

static bool is_image(const tb_group *group, int32_t symmetry, tb_move move, tb_move other) {
  const tb_stencil *from = &group->cover->stencils[move.stencil],
                   *to = &group->cover->stencils[other.stencil];
  if (to->kind != tb_image_of_kind(group, symmetry, from->kind) || to->size != from->size)
    return false;
  for (int32_t i = 0; i < from->size; i++)
    if (!tb_has_offset(to, tb_image_of_cell(group, symmetry, move.anchor + from->offsets[i]) - other.anchor))
      return false;
  return true;
}

tb_move tb_image_of_move(const tb_group *group, int32_t symmetry, tb_move move) {
  if (symmetry == 0)
    return move;
  tb_move image = {.anchor = anchor_of_image(group, symmetry, move)};
  image.stencil = tb_stencils_at(group->cover, image.anchor).first;
  while (!is_image(group, symmetry, move, image))
    image.stencil++;
  return image;
}

tb_group tb_distinct_group(const tb_cover *cover) {
  unsigned features = tb_instance_features(tb_context_of(cover->run)->instance);
  if (!(features & TB_DISTINCT))
    return (tb_group){.cover = cover, .order = 1};
  return tb_group_new(cover, features & TB_ROTATIONS ? TB_WITHOUT_MIRRORS : 0);
}

/* The labels of two tilings, and the cells of one move. */
int32_t *tb_class_scratch(const tb_group *group) {
  const tb_cover *cover = group->cover;
  return group->order == 1
             ? NULL
             : TB_NEW(cover->run, int32_t, 2 * (size_t)cover->end + (size_t)cover->largest_size);
}

/* Labels the tiling's image: an anchor with -1 less its kind, and any other cell with its anchor. */
static void label_cells(const tb_group *group, int32_t symmetry, const tb_move *moves, int32_t count,
                        int32_t *labels, int32_t *images) {
  const tb_cover *cover = group->cover;
  for (int32_t cell = 0, end = cover->end, gap = -1 - cover->gap_kind; cell < end; cell++)
    labels[cell] = gap;
  for (const tb_move *move = moves; move < moves + count; move++) {
    const tb_stencil *stencil = &cover->stencils[move->stencil];
    int32_t anchor = INT32_MAX;
    for (int32_t i = 0; i < stencil->size; i++) {
      images[i] = tb_image_of_cell(group, symmetry, move->anchor + stencil->offsets[i]);
      anchor = TB_MIN(anchor, images[i]);
    }
    for (int32_t i = 0; i < stencil->size; i++)
      labels[images[i]] = anchor;
    labels[anchor] = -1 - tb_image_of_kind(group, symmetry, stencil->kind);
  }
  tb_spend(cover->run, TB_WORK_CALL * (uint64_t)cover->end);
}

/* Of the piece on the cell, or TB_NO_CELL at a gap. */
static int32_t anchor_at(const tb_cover *cover, const int32_t *labels, int32_t cell) {
  if (labels[cell] >= 0)
    return labels[cell];
  return labels[cell] == -1 - cover->gap_kind ? TB_NO_CELL : cell;
}

/* By how they cut the cells into pieces, and in a tie by their kinds. Seeded samples depend on this order. */
static bool is_lower(const tb_cover *cover, const int32_t *labels, const int32_t *others) {
  int32_t by_kinds = 0;
  for (int32_t cell = 0; cell < cover->end; cell++) {
    if (labels[cell] == others[cell])
      continue;
    int32_t by_anchors = anchor_at(cover, labels, cell) - anchor_at(cover, others, cell);
    if (by_anchors != 0)
      return by_anchors < 0;
    if (by_kinds == 0)
      by_kinds = labels[cell] - others[cell];
  }
  return by_kinds < 0;
}

bool tb_is_first_of_class(const tb_group *group, const tb_move *moves, int32_t count, int32_t *scratch) {
  if (group->order == 1)
    return true;
  int32_t *labels = scratch + group->cover->end, *images = labels + group->cover->end;
  label_cells(group, 0, moves, count, labels, images);
  for (int32_t symmetry = 1; symmetry < group->order; symmetry++) {
    label_cells(group, symmetry, moves, count, scratch, images);
    if (is_lower(group->cover, scratch, labels))
      return false;
  }
  return true;
}
