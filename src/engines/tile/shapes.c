#include "engines/tile/shapes.h"

#include "cover/grid.h"
#include "runtime/numbers.h"

enum { EDGES = 4, WORK_A_SHAPE_CELL = 30 };

typedef struct {
  tile_shapes *shapes;
  int32_t *offsets; /* the next that are free, as are the masks */
  tile_mask *masks;
  uint8_t *is_inside; /* by offset, which may be negative: all false between shapes */
  int32_t *outline;   /* room for the offsets of one halo */
} shape_cutter;

/* Puts each offset into the first of the masks from `first` on that has room for it. The offsets rise. */
static void add_masks(shape_cutter *cutter, const int32_t *offsets, int32_t count) {
  tile_mask *first = cutter->masks;
  for (int32_t i = 0; i < count; i++) {
    while (first < cutter->masks && offsets[i] - first->offset >= 64)
      first++;
    tile_mask *mask = first;
    while (mask < cutter->masks && (mask->bits >> (offsets[i] - mask->offset) & 1))
      mask++;
    if (mask == cutter->masks)
      *cutter->masks++ = (tile_mask){.offset = offsets[i]};
    mask->bits |= (uint64_t)1 << (offsets[i] - mask->offset);
  }
}

/* Lists the cell beyond each edge of the outline, in rising order, and returns how many there are. */
static int32_t list_outline(const shape_cutter *cutter, const int32_t *offsets, int32_t size) {
  const int32_t steps[EDGES] = {-cutter->shapes->stride, -1, 1, cutter->shapes->stride};
  int32_t count = 0;
  for (int32_t i = 0; i < size; i++)
    for (int32_t edge = 0; edge < EDGES; edge++) {
      int32_t beyond = offsets[i] + steps[edge];
      if (cutter->is_inside[beyond])
        continue;
      int32_t place = count++;
      for (; place > 0 && cutter->outline[place - 1] > beyond; place--)
        cutter->outline[place] = cutter->outline[place - 1];
      cutter->outline[place] = beyond;
    }
  return count;
}

static void measure_outline(const shape_cutter *cutter, tile_piece *piece, const int32_t *offsets) {
  const int32_t stride = cutter->shapes->stride;
  for (int32_t i = 2; i < piece->perimeter; i++)
    piece->notches += cutter->outline[i] == cutter->outline[i - 2];
  for (int32_t i = 0; i < piece->size; i++)
    for (int32_t corner = 0; corner < EDGES; corner++) {
      const uint8_t *cell = cutter->is_inside + offsets[i];
      int32_t across = corner % 2 ? 1 : -1, down = corner / 2 ? stride : -stride;
      bool is_convex = !cell[across] && !cell[down];
      bool is_concave = cell[across] && cell[down] && !cell[across + down];
      piece->vertices += is_convex || is_concave;
    }
}

static bool are_opposite(const int32_t *offsets, const int32_t *others, int32_t size) {
  for (int32_t i = 0; i < size; i++)
    if (offsets[i] + others[size - 1 - i] != offsets[size - 1])
      return false;
  return true;
}

static void pair_last_shape(const tile_shapes *shapes, const tile_piece *piece) {
  tile_shape *last = &shapes->list[shapes->count - 1];
  last->opposite = -1;
  for (int32_t i = piece->shapes.first; i < shapes->count; i++)
    if (are_opposite(last->offsets, shapes->list[i].offsets, piece->size)) {
      last->opposite = i;
      shapes->list[i].opposite = shapes->count - 1;
    }
}

/* A shape of the piece that was added last. */
static void add_shape(shape_cutter *cutter, int32_t stencil, const tb_cell *cells) {
  tile_shapes *shapes = cutter->shapes;
  tile_piece *piece = &shapes->pieces[shapes->piece_count - 1];
  int32_t *offsets = cutter->offsets;
  tile_shape shape = {.stencil = stencil, .piece = shapes->piece_count - 1, .offsets = offsets};
  for (int32_t i = 0; i < piece->size; i++) {
    offsets[i] = cells[i].row * shapes->stride + cells[i].col;
    cutter->is_inside[offsets[i]] = true;
    shape.balance += offsets[i] % 2 ? -1 : 1;
  }
  piece->imbalance = TB_MAX(shape.balance, -shape.balance);
  piece->perimeter = list_outline(cutter, offsets, piece->size);
  if (piece->shapes.first == shapes->count)
    measure_outline(cutter, piece, offsets);
  shape.body = cutter->masks;
  add_masks(cutter, offsets, piece->size);
  shape.halo = cutter->masks;
  add_masks(cutter, cutter->outline, piece->perimeter);
  shape.end = cutter->masks;

  for (int32_t i = 0; i < piece->size; i++)
    cutter->is_inside[offsets[i]] = false;
  cutter->offsets += piece->size;
  shapes->list[shapes->count++] = shape;
  piece->shapes.end = shapes->count;
  pair_last_shape(shapes, piece);
  tb_task_spend(shapes->task, WORK_A_SHAPE_CELL * (uint64_t)piece->size);
}

static void add_piece(tile_shapes *shapes, int32_t size, tile_copies copies, bool is_unlimited) {
  tile_piece piece = {.size = size, .copies = copies, .shapes = {.first = shapes->count}};
  if (shapes->piece_count > 0) {
    const tile_piece *last = &shapes->pieces[shapes->piece_count - 1];
    piece.counter_word = last->counter_word;
    piece.counter_shift = last->counter_shift + tb_bit_length(last->counter_mask);
  }
  int32_t bits = is_unlimited ? 0 : tb_bit_length((uint64_t)copies.most);
  if (piece.counter_shift + bits >= 64) {
    piece.counter_word++;
    piece.counter_shift = 0;
  }
  piece.counter_mask = ((uint64_t)1 << bits) - 1;
  shapes->counter_words = piece.counter_word + 1;
  shapes->is_counted &= !is_unlimited;
  shapes->pieces[shapes->piece_count++] = piece;
}

static void add_pieces(shape_cutter *cutter) {
  tile_shapes *shapes = cutter->shapes;
  const tb_task *task = shapes->task;
  const tb_layout *layout = task->cover->layout;
  for (int32_t i = 0; i < layout->orientation_count; i++) {
    const tb_orientation *shape = &layout->orientations[i];
    tile_copies copies = tb_tile_copies(task, shape->piece);
    if (copies.most == 0)
      continue;
    bool can_run_out = ((int64_t)copies.most + 1) * shape->size <= task->cover->cell_count;
    if (i == 0 || shape[-1].piece != shape->piece)
      add_piece(shapes, shape->size, copies, copies.least == 0 && !can_run_out);
    add_shape(cutter, i, shape->cells);
  }
  int32_t gaps = tb_most_gaps(task->cover);
  if (gaps > 0) {
    shapes->gap_piece = shapes->piece_count;
    add_piece(shapes, 1, (tile_copies){.most = gaps}, false);
    add_shape(cutter, TILE_GAP, &(tb_cell){0, 0});
  }
}

tile_shapes tb_tile_shapes(tb_task *task) {
  const tb_cover *cover = task->cover;
  const tb_layout *layout = cover->layout;
  tb_run *run = cover->run;
  int32_t tallest = 1, cells = 1;
  for (int32_t i = 0; i < layout->orientation_count; i++) {
    tallest = TB_MAX(tallest, layout->orientations[i].height);
    cells += layout->orientations[i].size;
  }
  /* One blocked column stops a connected piece from wrapping round an edge. */
  int32_t least_stride = TB_MAX(layout->board.width + 1, tb_grid_pieces_connected(cover) ? 3 : cover->stride);
  tile_shapes shapes = {.task = task,
                        .stride = least_stride | 1,
                        .pieces = TB_NEW(run, tile_piece, cover->kind_count + 1),
                        .gap_piece = -1,
                        .list = TB_NEW(run, tile_shape, cover->stencil_count + 1),
                        .is_counted = true};
  shapes.reach = tallest * shapes.stride;
  shapes.margin = 64 * (tb_words_for(shapes.reach + shapes.stride) + 1);
  shapes.words = tb_words_for(2 * shapes.margin + layout->board.height * shapes.stride) + 4;

  uint8_t *scratch = TB_NEW(run, uint8_t, shapes.reach + 2 * (shapes.stride + 1));
  shape_cutter cutter = {.shapes = &shapes,
                         .offsets = TB_NEW(run, int32_t, cells),
                         .masks = TB_NEW(run, tile_mask, (EDGES + 1) * cells),
                         .is_inside = scratch + shapes.stride + 1,
                         .outline = TB_NEW(run, int32_t, EDGES * (cover->largest_size + 1))};
  add_pieces(&cutter);
  tb_free(run, cutter.outline);
  tb_free(run, scratch);
  return shapes;
}

typedef struct {
  const tile_shapes *shapes;
  const tile_step *steps;
} step_path;

static tb_move read_step(const void *subject, int32_t i) {
  const step_path *path = subject;
  return tb_tile_move_of(path->shapes, path->steps[i]);
}

void tb_tile_finish_steps(const tile_shapes *shapes, const tile_step *steps, int32_t count) {
  tb_report_path(shapes->task->cover, read_step, &(step_path){shapes, steps}, count);
  tb_escape(shapes->task->run);
}
