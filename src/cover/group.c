#include "cover/group.h"

#include "cover/grid.h"
#include "model/turns.h"
#include "runtime/numbers.h"
#include "runtime/work.h"

#include <stdlib.h>
#include <string.h>

enum { NO_PIECE = -1, QUARTER_TURNS = 4 };

int32_t tb_turned_cell(const tb_cover *cover, int32_t turn, int32_t cell) {
  const tb_grid *board = &cover->layout->board;
  tb_cell turned = tb_turn_cell(tb_cell_coordinates(cover, cell), board->height, board->width, turn);
  return tb_cell_at(cover, turned.row, turned.col);
}

static bool keeps_the_board(const tb_cover *cover, int32_t turn) {
  tb_checkpoint(cover->run, TB_WORK_SCATTER * (uint64_t)cover->end);
  for (int32_t cell = 0; cell < cover->end; cell++)
    if (cover->is_cell[cell] && tb_turned_cell(cover, turn, cell) == TB_NO_CELL)
      return false;
  return true;
}

typedef struct turned_piece {
  tb_grid shape;
  int32_t piece;
} turned_piece;

/* Every orientation of every piece, sorted by shape. The layout would not do: it leaves out those that cannot
 * be laid. */
typedef struct shape_index {
  tb_run *run;
  const tb_instance *instance;
  turned_piece *list;
  size_t count;
} shape_index;

static int by_shape(const void *left, const void *right) {
  return tb_grid_compare(&((const turned_piece *)left)->shape, &((const turned_piece *)right)->shape);
}

static int by_shape_and_piece(const void *left, const void *right) {
  int order = by_shape(left, right);
  return order ? order : ((const turned_piece *)left)->piece - ((const turned_piece *)right)->piece;
}

/* Its cells are a block for tb_free. */
static turned_piece turn_piece(const shape_index *index, int32_t piece, int32_t turn) {
  const tb_grid *shape = &index->instance->pieces[piece].shape;
  tb_checkpoint(index->run, TB_WORK_ALLOCATE + TB_WORK_LOOK_UP * (uint64_t)shape->height * shape->width);
  tb_box box = tb_grid_box(shape);
  uint8_t *cells = TB_NEW(index->run, uint8_t, box.height * box.width);
  return (turned_piece){tb_turn_into(shape, box, turn, cells), piece};
}

static void fill_index(shape_index *index) {
  index->list = TB_NEW(index->run, turned_piece, TB_TURNS * index->instance->piece_count);
  for (int32_t piece = 0; piece < index->instance->piece_count; piece++)
    for (int32_t turn = 0; turn < TB_TURNS; turn++)
      if (tb_instance_allows_turn(index->instance, turn))
        index->list[index->count++] = turn_piece(index, piece, turn);
  qsort(index->list, index->count, sizeof *index->list, by_shape_and_piece);
  for (turned_piece *each = index->list + 1; each < index->list + index->count; each++)
    if (by_shape(each, each - 1) == 0) /* the first twin stands for them all */
      each->piece = each[-1].piece;
}

/* The piece that has this turn of `piece` as an orientation, or NO_PIECE. */
static int32_t find_piece(const shape_index *index, int32_t piece, int32_t turn) {
  turned_piece wanted = turn_piece(index, piece, turn);
  const turned_piece *found = bsearch(&wanted, index->list, index->count, sizeof wanted, by_shape);
  tb_free(index->run, wanted.shape.cells);
  return found ? found->piece : NO_PIECE;
}

static int32_t image_of_piece(const shape_index *index, int32_t piece, int32_t turn) {
  const tb_instance *instance = index->instance;
  if (find_piece(index, piece, 0) != piece) /* a later twin, which has no copies */
    return piece;
  int32_t image = find_piece(index, piece, turn);
  if (image == NO_PIECE || instance->pieces[image].copies != instance->pieces[piece].copies ||
      tb_piece_least(instance, image) != tb_piece_least(instance, piece))
    return NO_PIECE;
  for (int32_t first = 1; first < TB_TURNS; first++)
    if (tb_instance_allows_turn(instance, first) &&
        find_piece(index, piece, tb_turn_then(first, turn)) != image)
      return NO_PIECE;
  return image;
}

/* By kind, or NULL if a piece has no image. */
static const int32_t *map_kinds(const tb_cover *cover, shape_index *index, int32_t turn) {
  if (!index->list)
    fill_index(index);
  int32_t *images = TB_NEW(cover->run, int32_t, cover->kind_count);
  for (int32_t kind = 0; kind < cover->kind_count; kind++) {
    images[kind] = kind == cover->gap_kind ? kind : image_of_piece(index, kind, turn);
    if (images[kind] == NO_PIECE) {
      tb_free(cover->run, images);
      return NULL;
    }
  }
  return images;
}

tb_group tb_instance_group(const tb_cover *cover) {
  const tb_instance *instance = cover->layout->instance;
  tb_group group = {.cover = cover, .count = 1};
  if (!(tb_instance_features(instance) & TB_DISTINCT))
    return group;
  shape_index index = {.run = cover->run, .instance = instance};
  int32_t turns = tb_instance_features(instance) & TB_ROTATIONS ? QUARTER_TURNS : TB_TURNS;
  for (int32_t turn = 1; turn < turns; turn++) {
    if (!keeps_the_board(cover, turn))
      continue;
    bool keeps_kinds = tb_instance_allows_turn(instance, turn);
    const int32_t *images = keeps_kinds ? NULL : map_kinds(cover, &index, turn);
    if (keeps_kinds || images)
      group.members[group.count++] = (tb_board_symmetry){turn, images};
  }
  for (size_t i = 0; i < index.count; i++)
    tb_free(cover->run, index.list[i].shape.cells);
  tb_free(cover->run, index.list);
  return group;
}

/* Labels each cell of the turned tiling with the lowest cell of its piece. No two pieces have the same shape,
 * so that tells tilings apart, once gaps have a label of their own. */
static void label_cells(const tb_cover *cover, int32_t turn, const tb_move *moves, int32_t count,
                        int32_t *labels) {
  memset(labels, 0xff, (size_t)cover->end * sizeof *labels); /* TB_NO_CELL */
  for (const tb_move *move = moves; move < moves + count; move++) {
    const tb_stencil *stencil = &cover->stencils[move->stencil];
    int32_t label = stencil->kind == cover->gap_kind ? TB_NO_CELL : INT32_MAX;
    for (int32_t i = 0; i < stencil->size; i++) {
      int32_t cell = tb_turned_cell(cover, turn, move->anchor + stencil->offsets[i]);
      label = TB_MIN(label, cell);
    }
    for (int32_t i = 0; i < stencil->size; i++)
      labels[tb_turned_cell(cover, turn, move->anchor + stencil->offsets[i])] = label;
  }
  tb_spend(cover->run, TB_WORK_CALL * (uint64_t)cover->end);
}

static bool is_lower(const tb_cover *cover, const int32_t *labels, const int32_t *others) {
  for (int32_t cell = 0; cell < cover->end; cell++)
    if (cover->is_cell[cell] && labels[cell] != others[cell])
      return labels[cell] < others[cell];
  return false;
}

bool tb_is_first_of_class(const tb_group *group, const tb_move *moves, int32_t count, int32_t *labels) {
  const tb_cover *cover = group->cover;
  if (group->count == 1)
    return true;
  int32_t *turned = labels + cover->end;
  label_cells(cover, 0, moves, count, labels);
  for (int32_t i = 1; i < group->count; i++) {
    label_cells(cover, group->members[i].turn, moves, count, turned);
    if (is_lower(cover, turned, labels))
      return false;
  }
  return true;
}

void tb_label_class(const tb_group *group, const tb_move *moves, int32_t count, int32_t *labels) {
  const tb_cover *cover = group->cover;
  int32_t *turned = labels + cover->end;
  label_cells(cover, 0, moves, count, labels);
  for (int32_t i = 1; i < group->count; i++) {
    label_cells(cover, group->members[i].turn, moves, count, turned);
    if (is_lower(cover, turned, labels))
      memcpy(labels, turned, (size_t)cover->end * sizeof *labels);
  }
}
