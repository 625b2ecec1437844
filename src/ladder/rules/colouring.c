/* Sound because of what every placement covers. Colour the board as a chessboard, in stripes, or in 2x2
 * blocks. If a piece covers at least k cells of each colour wherever it lies, the rarest colour's cells
 * divided by k bound the pieces. And if equal-sized pieces all cover h cells of a colour, modulo g, then n of
 * them cover n h modulo g: this is why 25 T-tetrominoes cannot tile 10x10. Without a grid it stands aside. */
#include "ladder/rules/rules.h"
#include "runtime/bits.h"
#include "runtime/numbers.h"
#include "runtime/work.h"

enum { MOST_COLOURS = 8, STRIPE_DIRECTIONS = 4, MOST_PATTERNS = STRIPE_DIRECTIONS * MOST_COLOURS };

/* Stripes of `colours` colours that advance by `down` a row and by `across` a column, or else 2x2 blocks. */
typedef struct {
  int32_t colours, down, across;
  bool blocks;
} pattern;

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

static int32_t colour_of(pattern design, int32_t row, int32_t col) {
  if (design.blocks)
    return row % 2 * 2 + col % 2;
  return (design.down * row + design.across * col) % design.colours;
}

/* Moving a piece only permutes the colours under it, so one position of each orientation tells all. */
static bool weigh(tb_run *run, const tb_layout *layout, pattern design, colouring *weighed) {
  *weighed = (colouring){.colours = design.colours, .cells = 1};
  for (int32_t i = 0; i < layout->orientation_count; i++) {
    const tb_orientation *shape = &layout->orientations[i];
    int32_t covered[MOST_COLOURS] = {0}, worth = layout->kinds[shape->piece].worth;
    tb_checkpoint(run, TB_WORK_SCATTER * (uint64_t)shape->size);
    for (int32_t k = 0; k < shape->size; k++)
      covered[colour_of(design, shape->cells[k].row, shape->cells[k].col + shape->anchor_col)]++;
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

static void consider(tb_run *run, const tb_space *space, pattern design, colourings *rule) {
  colouring *weighed = &rule->useful[rule->count];
  if (!weigh(run, space->layout, design, weighed))
    return;
  uint64_t *sets = TB_NEW(run, uint64_t, design.colours * space->words);
  for (int32_t cell = 0; cell < space->cell_count; cell++)
    tb_cell_toggle(sets + colour_of(design, space->cells[cell].row, space->cells[cell].col) * space->words,
                   cell);
  for (int32_t colour = 0; colour < design.colours; colour++) {
    weighed->sets[colour] = sets + colour * space->words;
    weighed->from_word[colour] = tb_count_from_each_word(space, weighed->sets[colour]);
  }
  tb_checkpoint(run, TB_WORK_SCATTER * (uint64_t)space->cell_count);
  rule->count++;
}

static void *prepare(tb_run *run, const tb_space *space) {
  const tb_layout *layout = space->layout;
  colourings *rule = TB_NEW(run, colourings, 1);
  if (!layout)
    return rule;
  int32_t smallest = INT32_MAX, largest = 0;
  for (int32_t i = 0; i < layout->orientation_count; i++) {
    smallest = TB_MIN(smallest, layout->orientations[i].size);
    largest = TB_MAX(largest, layout->orientations[i].size);
  }
  rule->common_size = smallest == largest ? largest : 0;
  for (int32_t colours = 2; colours <= TB_MIN(smallest, MOST_COLOURS) && largest > 0; colours++) {
    consider(run, space, (pattern){colours, 1, 1}, rule);
    if (colours > 2)
      consider(run, space, (pattern){colours, 1, colours - 1}, rule);
    consider(run, space, (pattern){colours, 1, 0}, rule);
    consider(run, space, (pattern){colours, 0, 1}, rule);
  }
  consider(run, space, (pattern){.colours = 4, .blocks = true}, rule);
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
