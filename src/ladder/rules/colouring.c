/* Sound because of what every placement covers. Colour the board as a chessboard, in stripes, or in
 * blocks of side 2. If a piece covers at least k cells of each colour wherever it lies, the rarest colour's
 * cells divided by k bound the pieces. And if equal-sized pieces all cover h cells of a colour, modulo g,
 * then n of them cover n h modulo g: this is why 25 T-tetrominoes cannot tile 10x10. Without a board it
 * stands aside. */
#include "ladder/rules/rules.h"
#include "runtime/bits.h"
#include "runtime/numbers.h"
#include "runtime/work.h"

#include <tilebench/geometry.h>

enum { MOST_COLOURS = 8, MOST_PATTERNS = 32 };

typedef struct {
  int32_t colours;
  int64_t worth, cells;     /* no placement yields more than `worth` for each `cells` of a colour */
  int32_t residue, modulus; /* every placement covers `residue` of each colour; modulus 0 for exactly */
  const uint64_t *sets[MOST_COLOURS];
  const int32_t *from_word[MOST_COLOURS];
} colouring;

typedef struct {
  colouring useful[MOST_PATTERNS];
  int32_t count;
  int32_t common_size; /* of all pieces, or 0 */
} colourings;

/* Moving a piece only permutes the colours under it, so one position of each orientation tells all. */
static bool weigh(const tb_cover *cover, tb_colouring design, colouring *weighed) {
  *weighed = (colouring){.colours = design.colours, .cells = 1};
  for (int32_t i = 0; i < tb_shape_count(cover); i++) {
    tb_shape shape = tb_shape_at(cover, i);
    int32_t covered[MOST_COLOURS] = {0}, worth = cover->kinds[shape.kind].worth;
    tb_checkpoint(cover->run, TB_WORK_SCATTER * (uint64_t)shape.size);
    for (int32_t k = 0; k < shape.size; k++)
      covered[tb_colour_of(design, tb_shape_step(&shape, k))]++;
    weighed->residue = i == 0 ? covered[0] : weighed->residue;
    for (int32_t colour = 0; colour < design.colours; colour++) {
      if (covered[colour] == 0)
        return false;
      weighed->modulus = tb_gcd(weighed->modulus, covered[colour] - weighed->residue);
      if (worth * weighed->cells > weighed->worth * covered[colour]) {
        weighed->worth = worth;
        weighed->cells = covered[colour];
      }
    }
  }
  return true;
}

static tb_point point_of(const tb_space *space, int32_t cell) {
  return space->layout ? (tb_point){0, space->cells[cell].row, space->cells[cell].col}
                       : space->cover->points[cell];
}

static void consider(tb_run *run, const tb_space *space, tb_colouring design, colourings *rule) {
  colouring *weighed = &rule->useful[rule->count];
  if (rule->count == MOST_PATTERNS || !tb_colouring_holds(space->cover, design) ||
      !weigh(space->cover, design, weighed))
    return;
  uint64_t *sets = TB_NEW(run, uint64_t, design.colours * space->words);
  for (int32_t cell = 0; cell < space->cell_count; cell++)
    tb_cell_toggle(sets + tb_colour_of(design, point_of(space, cell)) * space->words, cell);
  for (int32_t colour = 0; colour < design.colours; colour++) {
    weighed->sets[colour] = sets + colour * space->words;
    weighed->from_word[colour] = tb_count_from_each_word(space, weighed->sets[colour]);
  }
  tb_checkpoint(run, TB_WORK_SCATTER * (uint64_t)space->cell_count);
  rule->count++;
}

static void *prepare(tb_run *run, const tb_space *space) {
  const tb_cover *cover = space->cover;
  colourings *rule = TB_NEW(run, colourings, 1);
  if (!tb_puzzle_of(cover))
    return rule;
  int32_t smallest = INT32_MAX, largest = 0;
  for (int32_t i = 0; i < tb_shape_count(cover); i++) {
    int32_t size = tb_shape_at(cover, i).size;
    smallest = TB_MIN(smallest, size);
    largest = TB_MAX(largest, size);
  }
  rule->common_size = smallest == largest ? largest : 0;
  for (int32_t colours = 2; colours <= TB_MIN(smallest, MOST_COLOURS) && largest > 0; colours++)
    for (int32_t direction = 0; direction < tb_direction_count(cover); direction++) {
      tb_colouring stripes = tb_stripes(direction, colours);
      if (!tb_repeats_earlier_stripes(stripes))
        consider(run, space, stripes, rule);
    }
  consider(run, space, tb_blocks(cover, 2), rule);
  return rule;
}

TB_KERNEL int64_t bound_kernel(tb_state *state, void *data) {
  const colourings *rule = data;
  bool counts_pieces = state->problem == TB_COUNT && rule->common_size > 0;
  int32_t pieces = counts_pieces ? state->open_count / rule->common_size : 0;
  int64_t tightest = TB_NO_BOUND;
  for (const colouring *each = rule->useful; each < rule->useful + rule->count; each++) {
    int32_t rarest = INT32_MAX;
    for (int32_t colour = 0; colour < each->colours; colour++) {
      int32_t cells = each->from_word[colour][state->end_word];
      for (int32_t word = state->first_word; word < state->end_word; word++)
        cells += tb_popcount(state->usable[word] & each->sets[colour][word]);
      int32_t excess = cells - pieces * each->residue;
      if (counts_pieces && each->modulus != 1 && (each->modulus ? excess % each->modulus : excess) != 0)
        return 0;
      rarest = TB_MIN(rarest, cells);
    }
    int64_t most = rarest * each->worth / each->cells;
    tightest = TB_MIN(tightest, most);
  }
  return tightest;
}

TB_DISPATCH(int64_t, bound, (tb_state * state, void *data), (state, data))

const tb_rule tb_rule_colouring = {.name = "colouring",
                                   .summary =
                                       "chessboard and stripe arguments: the rarest colour bounds the pieces",
                                   .prepare = prepare,
                                   .bound = bound,
                                   .features = TB_RANGES | TB_GAPS | TB_WORTHS | TB_ANY_COVER};
