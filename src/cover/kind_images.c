#include "cover/kind_images.h"

#include "model/points.h"
#include "runtime/work.h"

#include <stdlib.h>
#include <string.h>

enum { NO_PIECE = -1 };

typedef struct turned_piece {
  tb_point *points;
  int32_t size, worth, piece;
} turned_piece;

/* Every orientation of every piece, sorted by worth and shape. The stencils would not do: they leave out
 * those that cannot be laid. */
typedef struct shape_index {
  tb_run *run;
  const tb_instance *instance;
  const tb_lattice *lattice;
  turned_piece *list;
  size_t count;
  const int32_t *mirrored; /* NULL, or by kind: its image under any mirror, if pieces may be rotated */
} shape_index;

static int by_kind(const void *left, const void *right) {
  const turned_piece *a = left, *b = right;
  if (a->worth != b->worth || a->size != b->size)
    return a->worth != b->worth ? a->worth - b->worth : a->size - b->size;
  return memcmp(a->points, b->points, (size_t)a->size * sizeof *a->points);
}

static int by_kind_and_piece(const void *left, const void *right) {
  int order = by_kind(left, right);
  return order ? order : ((const turned_piece *)left)->piece - ((const turned_piece *)right)->piece;
}

/* Its points are a block for tb_free. */
static turned_piece turn_piece(const shape_index *index, int32_t piece, int32_t turn) {
  const tb_grid *shape = &index->instance->pieces[piece].shape;
  tb_checkpoint(index->run, TB_WORK_ALLOCATE * (uint64_t)shape->height * shape->width);
  tb_point *points = TB_NEW(index->run, tb_point, tb_grid_count(shape));
  int32_t size = tb_list_points(shape, points);
  tb_turn_points(index->lattice, turn, points, size, points);
  return (turned_piece){points, size, tb_piece_worth(index->instance, piece), piece};
}

static void fill_index(shape_index *index) {
  int32_t turns = 2 * index->lattice->rotation_count;
  index->list = TB_NEW(index->run, turned_piece, turns * index->instance->piece_count);
  for (int32_t piece = 0; piece < index->instance->piece_count; piece++)
    for (int32_t turn = 0; turn < turns; turn++)
      if (tb_instance_allows_turn(index->instance, turn))
        index->list[index->count++] = turn_piece(index, piece, turn);
  qsort(index->list, index->count, sizeof *index->list, by_kind_and_piece);
  for (turned_piece *each = index->list + 1; each < index->list + index->count; each++)
    if (by_kind(each, each - 1) == 0) /* the first twin stands for them all */
      each->piece = each[-1].piece;
}

/* The piece that has this turn of `piece` as an orientation, or NO_PIECE. */
static int32_t find_piece(const shape_index *index, int32_t piece, int32_t turn) {
  turned_piece wanted = turn_piece(index, piece, turn);
  const turned_piece *found = bsearch(&wanted, index->list, index->count, sizeof wanted, by_kind);
  tb_free(index->run, wanted.points);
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
  /* Any turn maps all the rotations of a shape onto those of its image. Fewer moves may not go together. */
  int32_t mirror = index->lattice->rotation_count;
  if (instance->no_rotate && instance->reflect &&
      find_piece(index, piece, tb_turns_in_a_row(index->lattice, mirror, turn)) != image)
    return NO_PIECE;
  return image;
}

/* Fills `images`, by kind. False if a piece has none. */
static bool map_kinds(const tb_cover *cover, shape_index *index, int32_t turn, int32_t *images) {
  bool keeps_kinds = tb_instance_allows_turn(index->instance, turn);
  if (!keeps_kinds && index->mirrored) {
    memcpy(images, index->mirrored, (size_t)cover->kind_count * sizeof *images);
    return true;
  }
  if (!keeps_kinds && !index->list)
    fill_index(index);
  for (int32_t kind = 0; kind < cover->kind_count; kind++) {
    images[kind] =
        keeps_kinds || kind == index->instance->piece_count ? kind : image_of_piece(index, kind, turn);
    if (images[kind] == NO_PIECE)
      return false;
  }
  if (!keeps_kinds && !index->instance->no_rotate)
    index->mirrored = images;
  return true;
}

void tb_find_turns(tb_group *group, unsigned only, const tb_instance *puzzle, int32_t board_turn,
                   tb_board_test *keeps_the_board) {
  const tb_cover *cover = group->cover;
  const tb_lattice *lattice = tb_instance_lattice(puzzle);
  shape_index index = {.run = cover->run, .instance = puzzle, .lattice = lattice};
  int32_t turns = (only & TB_WITHOUT_MIRRORS ? 1 : 2) * lattice->rotation_count;
  group->names = TB_NEW(cover->run, int32_t, turns);
  if (!(only & TB_KEEPING_KINDS))
    group->kind_images = TB_NEW(cover->run, int32_t, turns * cover->kind_count);
  for (int32_t turn = 1; turn < turns; turn++) {
    int32_t as_given = turn; /* the pieces' moves are given on the puzzle's own board */
    if (board_turn != 0)
      as_given = tb_turns_in_a_row(lattice, tb_turns_in_a_row(lattice, board_turn, turn),
                                   tb_turn_back(lattice, board_turn));
    if (only & TB_KEEPING_KINDS && !tb_instance_allows_turn(puzzle, as_given))
      continue;
    if (!keeps_the_board(cover, turn))
      continue;
    if (!group->kind_images ||
        map_kinds(cover, &index, as_given, group->kind_images + group->order * cover->kind_count))
      group->names[group->order++] = turn;
  }
  for (size_t i = 0; i < index.count; i++)
    tb_free(cover->run, index.list[i].points);
  tb_free(cover->run, index.list);
}
