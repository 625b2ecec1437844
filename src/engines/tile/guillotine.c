/* Tiles a large rectangle with small ones, which are called blocks. It is cut into strips, across or down,
 * and each strip into blocks. Blocks are tiled by a beam, the smallest first, and round by round with a wider
 * one. */
#include "cover/grid.h"
#include "engines/tile/beam.h"
#include "engines/tile/engines.h"

#include <string.h>

enum {
  MOST_SIDE = 32, /* of a block: enough for the least rectangles of all pieces of up to six cells */
  FIRST_WIDTH = 4,
  WIDTH_GROWTH = 4,
  AREA_A_ROUND = 128, /* small blocks are the cheapest to tile and the most use, so larger ones join later */
  MOST_WIDTH = 1 << 20,
  WAYS = 2, /* to cut strips: 0 makes each a band of rows, and 1 of columns */
};

typedef struct {
  int32_t sides[WAYS]; /* its height and its width */
  bool is_hopeless;
  tb_move *moves; /* of a tiling, in the top left corner of the board; NULL until one is found */
  int32_t move_count;
} tile_block;

/* By total: the last of some terms that add up to it, or 0 if none are known to. */
typedef uint8_t *term_table;

typedef struct {
  tb_task *task;
  int32_t sides[WAYS];
  /* The top left corner of the board, as a task of its own. Its cells keep their numbers. */
  tb_layout corner_layout;
  tb_cover corner_cover;
  tb_task corner;
  tile_pass pass;

  tile_block blocks[MOST_SIDE + 1][MOST_SIDE + 1]; /* by height and width */
  term_table lengths[WAYS][MOST_SIDE + 1];         /* of blocks, by the breadth of a strip */
  term_table breadths[WAYS];                       /* of strips that span the board */
  int32_t area_step;                               /* the size of every piece is a multiple of this */
  int32_t area;                                    /* of the blocks that are next */
  int32_t most_area;                               /* in this round */
  bool has_hope;                                   /* some block of this round is undecided */
} guillotine;

static bool has_small_pieces(const tb_layout *layout) {
  for (int32_t i = 0; i < layout->orientation_count; i++)
    if (layout->orientations[i].height > MOST_SIDE || layout->orientations[i].width > MOST_SIDE)
      return false;
  return layout->orientation_count > 0;
}

static const tile_corners *cut_corner(guillotine *search) {
  const tb_cover *cover = search->task->cover;
  search->corner_layout = *cover->layout;
  tb_grid *board = &search->corner_layout.board;
  *board = (tb_grid){TB_MIN(board->height, MOST_SIDE), TB_MIN(board->width, MOST_SIDE), NULL};
  search->corner_cover = *cover;
  search->corner_cover.layout = &search->corner_layout;
  search->corner_cover.cell_count = board->height * board->width;
  search->corner = *search->task;
  search->corner.cover = &search->corner_cover;
  search->corner.shared = NULL;
  search->corner.work = 0;
  return tb_tile_corners(&search->corner);
}

static void *start_guillotine(tb_task *task) {
  if (!has_small_pieces(task->cover->layout) || !tb_tile_may_join(task))
    return NULL;
  const tb_cover *cover = task->cover;
  guillotine *search = TB_NEW(cover->run, guillotine, 1);
  search->task = task;
  search->sides[0] = cover->layout->board.height;
  search->sides[1] = cover->layout->board.width;
  const tile_corners *corners = cut_corner(search);
  if (!corners)
    return NULL;
  search->pass = tb_tile_pass(corners);
  search->pass.steps = TB_NEW(cover->run, tile_step, search->corner_cover.cell_count);
  for (int32_t way = 0; way < WAYS; way++) {
    search->breadths[way] = TB_NEW(cover->run, uint8_t, search->sides[way] + 1);
    size_t length = (size_t)search->sides[!way] + 1;
    uint8_t *tables = TB_NEW(cover->run, uint8_t, length * (MOST_SIDE + 1));
    for (int32_t breadth = 0; breadth <= MOST_SIDE; breadth++)
      search->lengths[way][breadth] = tables + (size_t)breadth * length;
  }
  for (int32_t i = 0; i < corners->shapes.piece_count; i++)
    search->area_step = tb_gcd(search->area_step, corners->shapes.pieces[i].size);
  search->area = search->area_step;
  search->pass.width = FIRST_WIDTH;
  search->most_area = AREA_A_ROUND;
  return search->area_step > 0 ? search : NULL;
}

static void add_term(term_table table, int32_t most, int32_t term) {
  for (int32_t total = term; total <= most; total++)
    if (!table[total] && (total == term || table[total - term]))
      table[total] = (uint8_t)term;
}

static void add_block(guillotine *search, const tile_block *block) {
  for (int32_t way = 0; way < WAYS; way++) {
    term_table lengths = search->lengths[way][block->sides[way]];
    add_term(lengths, search->sides[!way], block->sides[!way]);
    if (lengths[search->sides[!way]])
      add_term(search->breadths[way], search->sides[way], block->sides[way]);
  }
  tb_task_spend(search->task, 2 * (uint64_t)(search->sides[0] + search->sides[1]));
}

static void try_block(guillotine *search, tile_block *block) {
  tile_pass *pass = &search->pass;
  tb_tile_open_only(&pass->start, block->sides[0], block->sides[1]);
  pass->most_steps = search->area / search->corner_cover.smallest_size;
  tile_outcome outcome = tb_tile_beam_pass(pass);
  search->has_hope |= outcome == TILE_PASS_DIED;
  block->is_hopeless = outcome != TILE_PASS_DIED && outcome != TILE_PASS_TILED;
  if (outcome != TILE_PASS_TILED)
    return;
  block->moves = TB_NEW(search->task->run, tb_move, pass->step_count);
  block->move_count = pass->step_count;
  for (int32_t i = 0; i < pass->step_count; i++)
    block->moves[i] = tb_tile_move_of(&pass->start.corners->shapes, pass->steps[i]);
  add_block(search, block);
}

/* A block that smaller ones make up in both ways would add nothing. */
static void try_blocks_of_area(guillotine *search) {
  const tb_grid *corner = &search->corner_layout.board;
  for (int32_t height = 1; height <= corner->height; height++) {
    int32_t width = search->area / height;
    if (height * width != search->area || width > corner->width)
      continue;
    tile_block *block = &search->blocks[height][width];
    block->sides[0] = height;
    block->sides[1] = width;
    bool is_made_up = search->lengths[0][height][width] && search->lengths[1][width][height];
    if (!is_made_up && !block->is_hopeless)
      try_block(search, block);
  }
  search->task->work += search->corner.work + MOST_SIDE;
  search->corner.work = 0;
}

_Noreturn static void lay_blocks(const guillotine *search, int32_t way) {
  tb_task *task = search->task;
  tb_move *moves = TB_NEW(task->run, tb_move, tb_tile_most_moves(task));
  int32_t count = 0;
  for (int32_t across = search->sides[way]; across > 0;) {
    int32_t breadth = search->breadths[way][across];
    across -= breadth;
    for (int32_t along = search->sides[!way]; along > 0;) {
      int32_t length = search->lengths[way][breadth][along];
      along -= length;
      const tile_block *block =
          way == 0 ? &search->blocks[breadth][length] : &search->blocks[length][breadth];
      int32_t shift =
          tb_cell_number(task->cover, way == 0 ? (tb_cell){across, along} : (tb_cell){along, across});
      for (const tb_move *move = block->moves; move < block->moves + block->move_count; move++)
        moves[count++] = (tb_move){move->anchor + shift, move->stencil};
    }
  }
  tb_tile_finish(task, moves, count);
}

static tb_outcome resume_guillotine(tb_task *task, void *state, uint64_t until) {
  guillotine *search = state;
  while (task->work < until) {
    try_blocks_of_area(search);
    for (int32_t way = 0; way < WAYS; way++)
      if (search->breadths[way][search->sides[way]])
        lay_blocks(search, way);
    search->area += search->area_step;
    if (search->area <= TB_MIN(search->most_area, search->corner_cover.cell_count))
      continue;
    bool has_larger = search->area <= search->corner_cover.cell_count;
    if (!(search->has_hope || has_larger) || search->pass.width >= MOST_WIDTH)
      return TB_GAVE_UP;
    search->area = search->area_step;
    search->pass.width *= WIDTH_GROWTH;
    search->most_area += AREA_A_ROUND;
    search->has_hope = false;
  }
  return TB_UNFINISHED;
}

const tb_engine tb_tile_guillotine_engine = {
    .name = "tile-guillotine",
    .summary = "a large rectangle from tilings of small ones",
    .problems = 1 << TB_TILE,
    .needs = TB_NEEDS_GRID | TB_NEEDS_RECTANGLE | TILE_NEEDS_UNLIMITED,
    .limits = "it finds only tilings that split into rectangles of up to 32x32",
    .start = start_guillotine,
    .resume = resume_guillotine,
};
