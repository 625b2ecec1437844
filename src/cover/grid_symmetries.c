#include "cover/grid_symmetries.h"

#include "cover/grid.h"
#include "model/turns.h"
#include "runtime/work.h"

#include <stdlib.h>

enum { NO_PIECE = -1, QUARTER_TURNS = 4 };

int32_t tb_turn_grid_cell(const tb_cover *cover, int32_t turn, int32_t cell) {
  const tb_grid *board = &cover->layout->board;
  tb_cell turned = tb_turn_cell(tb_cell_coordinates(cover, cell), board->height, board->width, turn);
  return tb_cell_at(cover, turned.row, turned.col);
}

static bool keeps_the_board(const tb_cover *cover, int32_t turn) {
  tb_checkpoint(cover->run, TB_WORK_SCATTER * (uint64_t)cover->end);
  for (int32_t cell = 0; cell < cover->end; cell++)
    if (cover->is_cell[cell] && tb_turn_grid_cell(cover, turn, cell) == TB_NO_CELL)
      return false;
  return true;
}

typedef struct turned_piece {
  tb_grid shape;
  int32_t worth, piece;
} turned_piece;

/* Every orientation of every piece, sorted by worth and shape. The layout would not do: it leaves out those
 * that cannot be laid. */
typedef struct shape_index {
  tb_run *run;
  const tb_instance *instance;
  turned_piece *list;
  size_t count;
} shape_index;

static int by_kind(const void *left, const void *right) {
  const turned_piece *a = left, *b = right;
  return a->worth != b->worth ? a->worth - b->worth : tb_grid_compare(&a->shape, &b->shape);
}

static int by_kind_and_piece(const void *left, const void *right) {
  int order = by_kind(left, right);
  return order ? order : ((const turned_piece *)left)->piece - ((const turned_piece *)right)->piece;
}

/* Its cells are a block for tb_free. */
static turned_piece turn_piece(const shape_index *index, int32_t piece, int32_t turn) {
  const tb_grid *shape = &index->instance->pieces[piece].shape;
  tb_checkpoint(index->run, TB_WORK_ALLOCATE + TB_WORK_LOOK_UP * (uint64_t)shape->height * shape->width);
  tb_box box = tb_grid_box(shape);
  uint8_t *cells = TB_NEW(index->run, uint8_t, box.height * box.width);
  return (turned_piece){tb_turn_into(shape, box, turn, cells), tb_piece_worth(index->instance, piece), piece};
}

static void fill_index(shape_index *index) {
  index->list = TB_NEW(index->run, turned_piece, TB_TURNS * index->instance->piece_count);
  for (int32_t piece = 0; piece < index->instance->piece_count; piece++)
    for (int32_t turn = 0; turn < TB_TURNS; turn++)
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

/* Fills `images`, by kind. False if a piece has none. */
static bool map_kinds(const tb_cover *cover, shape_index *index, int32_t turn, int32_t *images) {
  bool keeps_kinds = tb_instance_allows_turn(index->instance, turn);
  if (!keeps_kinds && !index->list)
    fill_index(index);
  for (int32_t kind = 0; kind < cover->kind_count; kind++) {
    images[kind] = keeps_kinds || kind == cover->gap_kind ? kind : image_of_piece(index, kind, turn);
    if (images[kind] == NO_PIECE)
      return false;
  }
  return true;
}

void tb_find_grid_symmetries(tb_group *group, unsigned only) {
  const tb_cover *cover = group->cover;
  const tb_layout *layout = cover->layout;
  shape_index index = {.run = cover->run, .instance = layout->instance};
  group->names = TB_NEW(cover->run, int32_t, TB_TURNS);
  if (!(only & TB_KEEPING_KINDS))
    group->kind_images = TB_NEW(cover->run, int32_t, TB_TURNS * cover->kind_count);
  for (int32_t turn = 1; turn < (only & TB_WITHOUT_MIRRORS ? QUARTER_TURNS : TB_TURNS); turn++) {
    /* The pieces' moves are given on the instance's board, of which the layout's is a turn. */
    int32_t as_given = tb_turn_then(tb_turn_then(layout->turn, turn), tb_turn_inverse(layout->turn));
    if (only & TB_KEEPING_KINDS && !tb_instance_allows_turn(layout->instance, as_given))
      continue;
    if (!keeps_the_board(cover, turn))
      continue;
    if (!group->kind_images ||
        map_kinds(cover, &index, as_given, group->kind_images + group->order * cover->kind_count))
      group->names[group->order++] = turn;
  }
  for (size_t i = 0; i < index.count; i++)
    tb_free(cover->run, index.list[i].shape.cells);
  tb_free(cover->run, index.list);
}
