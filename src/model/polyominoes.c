/* Every polyomino of a size, by Redelmeier's method ("Counting polyominoes: yet another attack", 1981). */
#include "model/error.h"
#include "model/turns.h"
#include "runtime/numbers.h"

#include <internal/text.h>
#include <stdlib.h>
#include <string.h>
#include <tilebench/pieces.h>

static const char *const SETS[] = {"monominoes", "dominoes",    "trominoes",  "tetrominoes", "pentominoes",
                                   "hexominoes", "heptominoes", "octominoes", "nonominoes",  "decominoes"};

/* A shape's first cell in reading order is ORIGIN, and no shape can reach the canvas's other edges. */
enum { LARGEST = TB_COUNT_OF(SETS), HEIGHT = LARGEST + 1, WIDTH = 2 * LARGEST + 1, ORIGIN = LARGEST };

typedef struct {
  tb_instance *instance;
  int32_t size, copies;
  int32_t room; /* in instance->pieces */
  uint8_t canvas[HEIGHT * WIDTH];
  bool offered[HEIGHT * WIDTH];
  int32_t candidates[4 * LARGEST];
} enumeration;

/* Of the shapes that the moves make alike, the flattest and then the most top-heavy stands for all. */
static bool precedes(const tb_grid *a, const tb_grid *b) {
  return a->height != b->height ? a->height < b->height
                                : memcmp(a->cells, b->cells, (size_t)a->height * a->width) > 0;
}

/* tb_instance_add_piece reallocates for each piece, which some allocators make quadratic. */
static bool append(enumeration *search, const tb_grid *shape) {
  tb_instance *instance = search->instance;
  if (instance->piece_count >= search->room) {
    search->room = 2 * instance->piece_count + 1;
    tb_piece *pieces = realloc(instance->pieces, (size_t)search->room * sizeof *pieces);
    if (!pieces)
      return false;
    instance->pieces = pieces;
  }
  tb_piece piece = {.copies = search->copies};
  if (!tb_grid_copy(shape, &piece.shape))
    return false;
  instance->pieces[instance->piece_count++] = piece;
  return true;
}

static bool add_if_first_of_its_kind(enumeration *search) {
  tb_grid canvas = {.height = HEIGHT, .width = WIDTH, .cells = search->canvas};
  tb_box box = tb_grid_box(&canvas);
  uint8_t cells[2][LARGEST * LARGEST];
  tb_grid shape = tb_turn_into(&canvas, box, 0, cells[0]);
  for (int32_t turn = 1; turn < TB_TURNS; turn++) {
    if (!tb_instance_allows_turn(search->instance, turn))
      continue;
    tb_grid turned = tb_turn_into(&canvas, box, turn, cells[1]);
    if (precedes(&turned, &shape))
      return true;
  }
  return append(search, &shape);
}

/* Adds each candidate from `first` on. One that was passed over is never offered again: no shape comes twice.
 */
static bool grow(enumeration *search, int32_t placed, int32_t first, int32_t end) {
  if (placed == search->size)
    return add_if_first_of_its_kind(search);
  bool ok = true;
  for (int32_t i = first; ok && i < end; i++) {
    int32_t cell = search->candidates[i], new_end = end;
    const int32_t neighbours[] = {cell + 1, cell + WIDTH, cell - 1, cell - WIDTH};
    for (int side = 0; side < 4; side++)
      if (neighbours[side] > ORIGIN && !search->offered[neighbours[side]]) {
        search->offered[neighbours[side]] = true;
        search->candidates[new_end++] = neighbours[side];
      }
    search->canvas[cell] = 1;
    ok = grow(search, placed + 1, i + 1, new_end);
    search->canvas[cell] = 0;
    while (new_end > end)
      search->offered[search->candidates[--new_end]] = false;
  }
  return ok;
}

const char *tb_set_name_at(size_t index) {
  return index < LARGEST ? SETS[index] : NULL;
}

bool tb_instance_add_set(tb_instance *instance, const char *set, int32_t copies, tb_error *error) {
  for (int32_t size = 1; size <= LARGEST; size++)
    if (!strcmp(set, SETS[size - 1])) {
      enumeration search = {instance, size, copies, .candidates = {ORIGIN}};
      return grow(&search, 0, 0, 1) || TB_FAIL(error, TB_OUT_OF_MEMORY);
    }
  return tb_unknown_name(error, "set", set, SETS, LARGEST);
}
