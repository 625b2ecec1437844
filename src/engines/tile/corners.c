#include "engines/tile/corners.h"

#include "runtime/heap.h"
#include "runtime/numbers.h"

enum {
  MOST_PIECE_CELLS = 1 << 12, /* of one piece, */
  MOST_SHAPE_CELLS = 1 << 17, /* and of all shapes */
  MOST_TABLE_BYTES = 16 << 20,
  BYTES_A_CELL = 128, /* of a shape, for its masks and options */
  WORK_AN_OPTION_CELL = 4,
  WORK_A_VECTOR = 8, /* most of which is for fresh memory */
};

/* Lists the offsets of the shape's cells that can lie in such a corner. Two indices follow the neighbours. */
static int32_t find_corners(const tile_shapes *shapes, const tile_shape *shape, int32_t facing,
                            int32_t *found) {
  const int32_t *offsets = shape->offsets, size = shapes->pieces[shape->piece].size;
  int32_t across = facing & 1 ? 1 : -1, down = facing & 2 ? shapes->stride : -shapes->stride, count = 0;
  for (int32_t i = 0, other = 0; i < size; i++) {
    while (other < size - 1 && offsets[other] < offsets[i] + down)
      other++;
    bool has_beside = i + across >= 0 && i + across < size && offsets[i + across] == offsets[i] + across;
    if (!has_beside && offsets[other] != offsets[i] + down)
      found[count++] = offsets[i];
  }
  return count;
}

/* Lists a piece's options, unless `options` is NULL, and returns how many they are. */
static int32_t list_options(const tile_shapes *shapes, int32_t piece, int32_t facing, tile_option *options) {
  int32_t found[MOST_PIECE_CELLS], count = 0;
  for (int32_t shape = shapes->pieces[piece].shapes.first; shape < shapes->pieces[piece].shapes.end;
       shape++) {
    int32_t corners = find_corners(shapes, &shapes->list[shape], facing, found);
    for (int32_t i = 0; options && i < corners; i++)
      options[count + i] = (tile_option){shape, found[i]};
    count += corners;
  }
  return count;
}

static void number_options(tile_corners *corners) {
  const tile_shapes *shapes = &corners->shapes;
  corners->first_option = TB_NEW(shapes->task->run, int32_t, shapes->piece_count + 1);
  for (int32_t piece = 0; piece < shapes->piece_count; piece++) {
    int32_t most = 0;
    for (int32_t facing = 0; facing < TILE_FACINGS; facing++) {
      int32_t count = list_options(shapes, piece, facing, NULL);
      most = TB_MAX(most, count);
    }
    corners->first_option[piece + 1] = corners->first_option[piece] + most;
  }
  int32_t words = tb_words_for(corners->first_option[shapes->piece_count]);
  corners->vectors = TB_MAX((words + TILE_VECTOR_WORDS - 1) / TILE_VECTOR_WORDS, 1);
}

static void add_option(tile_vector *set, int32_t option) {
  ((uint64_t *)set)[option / 64] |= (uint64_t)1 << option % 64;
}

static bool has_option(const tile_vector *set, int32_t option) {
  return ((const uint64_t *)set)[option / 64] >> option % 64 & 1;
}

/* Marks the offsets from the corner, which may be negative, on which some option has a cell. */
static void place_options(const tile_corners *corners, tile_facing *facing, int32_t *is_touched) {
  const tile_shapes *shapes = &corners->shapes;
  for (int32_t piece = 0; piece < shapes->piece_count; piece++) {
    int32_t first = corners->first_option[piece], size = shapes->pieces[piece].size;
    int32_t count =
        list_options(shapes, piece, (int32_t)(facing - corners->facings), facing->options + first);
    for (int32_t i = first; i < first + count; i++) {
      add_option(facing->is_option, i);
      for (int32_t k = 0; k < size; k++)
        is_touched[shapes->list[facing->options[i].shape].offsets[k] - facing->options[i].offset] = true;
    }
    tb_task_spend(shapes->task, WORK_AN_OPTION_CELL * (uint64_t)count * (uint64_t)size);
  }
}

/* Replaces each mark by the row of the table in which that cell alone is blocked. False if probes run out. */
static bool place_probes(tile_facing *facing, int32_t reach, int32_t *marks) {
  for (int32_t offset = -reach; offset < reach; offset++) {
    if (!marks[offset])
      continue;
    int32_t last = facing->probe_count - 1;
    if (last < 0 || offset - facing->probes[last] >= TILE_PROBE_BITS) {
      if (facing->probe_count == TILE_MOST_PROBES)
        return false;
      last = facing->probe_count++;
      facing->probes[last] = offset;
    }
    marks[offset] = last * TILE_PROBE_ROWS + (1 << (offset - facing->probes[last]));
  }
  return true;
}

static void fill_table(const tile_corners *corners, tile_facing *facing, const int32_t *row_of) {
  const tile_shapes *shapes = &corners->shapes;
  const int32_t vectors = corners->vectors;
  for (int32_t i = 0; i < corners->first_option[shapes->piece_count]; i++) {
    const tile_shape *shape = &shapes->list[facing->options[i].shape];
    int32_t size = has_option(facing->is_option, i) ? shapes->pieces[shape->piece].size : 0;
    for (int32_t k = 0; k < size; k++)
      add_option(facing->ruled_out + row_of[shape->offsets[k] - facing->options[i].offset] * vectors, i);
  }
  for (int32_t probe = 0; probe < facing->probe_count; probe++) {
    tile_vector *rows = facing->ruled_out + probe * TILE_PROBE_ROWS * vectors;
    for (int32_t blocked = 1; blocked < TILE_PROBE_ROWS; blocked++) {
      int32_t lowest = blocked & -blocked;
      for (int32_t v = 0; v < vectors; v++)
        rows[blocked * vectors + v] = rows[lowest * vectors + v] | rows[(blocked - lowest) * vectors + v];
    }
    tb_task_spend(shapes->task, (uint64_t)WORK_A_VECTOR * TILE_PROBE_ROWS * (uint64_t)vectors);
  }
}

static bool build_facing(const tile_corners *corners, tile_facing *facing, uint64_t most_bytes) {
  tb_run *run = corners->shapes.task->run;
  int32_t reach = corners->shapes.reach;
  int32_t *marks = TB_NEW(run, int32_t, 2 * reach);
  facing->options = TB_NEW(run, tile_option, corners->first_option[corners->shapes.piece_count]);
  facing->is_option = TB_NEW(run, tile_vector, corners->vectors);
  facing->probes = TB_NEW(run, int32_t, TB_MIN(reach, TILE_MOST_PROBES));
  place_options(corners, facing, marks + reach);
  bool is_built = place_probes(facing, reach, marks + reach);
  size_t vectors = (size_t)facing->probe_count * TILE_PROBE_ROWS * (size_t)corners->vectors;
  size_t bytes = vectors * sizeof(tile_vector) * TILE_FACINGS;
  is_built = is_built && bytes <= MOST_TABLE_BYTES && tb_fits_share(run, bytes, most_bytes);
  if (is_built) {
    facing->ruled_out = TB_NEW(run, tile_vector, vectors);
    fill_table(corners, facing, marks + reach);
  }
  tb_free(run, marks);
  return is_built;
}

static bool is_too_large(const tb_task *task) {
  const tb_cover *cover = task->cover;
  uint64_t cells = 0;
  for (int32_t i = 0; i < cover->stencil_count; i++)
    cells += (uint64_t)cover->stencils[i].size;
  return cover->largest_size > MOST_PIECE_CELLS || cells > MOST_SHAPE_CELLS ||
         !tb_would_fit(cover->run, 2 * cells * BYTES_A_CELL);
}

static bool build(tb_task *task, tile_corners *corners) {
  if (is_too_large(task))
    return false;
  corners->shapes = tb_tile_shapes(task);
  number_options(corners);
  /* All engines but the weakest share these tables, and are nothing without them. */
  uint64_t most_bytes = tb_memory_left(task->run) / 4 * 3;
  for (int32_t facing = 0; facing < TILE_FACINGS; facing++)
    if (!build_facing(corners, &corners->facings[facing], most_bytes))
      return false;
  return true;
}

const tile_corners *tb_tile_corners(tb_task *task) {
  if (!tb_tile_may_join(task))
    return NULL;
  tile_corners *corners = task->shared;
  if (!corners) {
    tb_task_bytes(task); /* the shares are cut before the tables take theirs */
    task->shared = corners = TB_NEW(task->run, tile_corners, 1);
    corners->is_built = build(task, corners);
  }
  return corners->is_built ? corners : NULL;
}
