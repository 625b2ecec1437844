/* What a rule or an order sees of a count or pack search: the cover, and the node at hand. */
#ifndef TILEBENCH_STATE_H
#define TILEBENCH_STATE_H

#include "cover.h"

/* The cells of a cover, numbered without gaps, and its options, which are here called placements.
 * Cell i is bit i % 64 of word i / 64 of a set. */
typedef struct tb_space {
  const tb_cover *cover;
  int32_t cell_count, words;
  /* Placements are numbered by their first cell: those of cell c run from first_placement[c] up to
   * first_placement[c + 1]. */
  int32_t placement_count;
  const int32_t *first_placement;
  /* The geometry of a plain square grid. It is NULL for any other cover, which only those that list
   * TB_ANY_COVER are given. A lattice's is `cover->points`, and its cells have the same numbers there. */
  const tb_layout *layout;
  const tb_cell *cells;   /* by number */
  const int32_t *numbers; /* by row * width + col; -1 where blocked */
} tb_space;

/* Numbers of cells, items or placements. */
typedef struct tb_ids {
  const int32_t *at;
  int32_t count;
} tb_ids;

enum { TB_NO_ITEM = -1 };

/* A node of a count or pack search. */
typedef struct tb_state {
  const tb_space *space;
  tb_problem problem;   /* TB_COUNT wherever every cell must be covered, and otherwise TB_PACK */
  const uint64_t *open; /* free cells that are neither covered nor left empty */
  int32_t open_count;
  const int32_t *copies_left; /* by piece; more than could ever fit if unlimited */
  /* The words worth a look. Nothing before them is open, and everything after them is. */
  int32_t first_word, end_word;
  /* `open`, within those words only, less the cells that earlier rules showed no piece can cover. */
  uint64_t *usable;
  int32_t usable_beyond; /* at most this many cells after those words can be covered */
  int32_t first_open;    /* cell */
  int32_t depth;         /* the steps from the root, forced ones too */
  int64_t worth;         /* of the pieces laid */
  int64_t needed;        /* what the open cells must yield to beat the best so far: a lower bound cuts */
  int64_t cells_owed;    /* the cells of the limited copies that a tiling has yet to use */
  /* NULL, unless an earlier rule left a price for each open cell, such that the cells of a live placement
   * cost no less than it is worth. */
  const double *prices;
  const struct tb_items *items; /* see items.h */
  /* For `propagate`: the placements that have died since this rule was last asked on the way to this node. */
  tb_ids newly_dead;
  int32_t failed_item; /* a rule that cuts the node may name the item at fault here */
} tb_state;

/* NOLINTBEGIN(bugprone-macro-parentheses): `id` is declared */

/* Runs a statement with `id` at each number of a tb_ids, which is evaluated more than once. */
#define TB_FOR_EACH_ID(id, ids)                                                                              \
  for (int32_t tb_at_##id = 0, id; tb_at_##id < (ids).count && (id = (ids).at[tb_at_##id], true);            \
       tb_at_##id++)

/* NOLINTEND(bugprone-macro-parentheses) */

/* Runs a statement with `bit` at each set bit of a word, lowest first. */
#define TB_FOR_EACH_BIT(bit, word)                                                                           \
  for (uint64_t tb_rest_##bit = (word), bit;                                                                 \
       tb_rest_##bit && ((bit) = (uint64_t)__builtin_ctzll(tb_rest_##bit), true);                            \
       tb_rest_##bit &= tb_rest_##bit - 1)

/* What most rules want of the cover's matrix, in rising lists. items.h has the items that are no cells. */
typedef struct tb_placements {
  const int32_t *piece, *worth; /* by placement */
  const tb_ids *cells;          /* by placement */
  const tb_ids *over;           /* by cell: the placements that cover it */
} tb_placements;

/* For `prepare`. The lists are made when they are first asked for, as a large board needs much room for them.
 */
TB_API const tb_placements *tb_placements_of(const tb_space *space);

/* For `prepare`: by placement, its image under one symmetry of the cover's group. A placement that repeats an
 * earlier one, as it can without `dedupe`, is its own image. */
TB_API const int32_t *tb_placement_images(const tb_space *space, const tb_group *group, int32_t symmetry);

/* A step down the tree, chosen or forced: a placement is laid, or else one cell is left empty. */
enum { TB_LEFT_EMPTY = -1 };

typedef struct tb_step {
  int32_t placement; /* or TB_LEFT_EMPTY */
  tb_ids cells;      /* that it closes */
} tb_step;

/* Hears of a step once it is made, or taken back. Of the state, only `open`, `open_count`, `copies_left`,
 * `cells_owed`, `depth`, `worth`, `first_open` and `items` are up to date. A step that is taken back need
 * not have been searched to the end: a restart takes steps back, and so does a limit on discrepancies. */
typedef void tb_step_hook(const tb_state *state, tb_step step, void *data);

/* Hears that the node has failed, whichever rule cut it, or with no rule at all. The item is the one that the
 * rule named, or else the first that has too few live placements, or else the one last branched on.
 * The steps alone are no nogood if a branch on an item with room for several has ruled placements out. A node
 * that the table of `memo` settles is not heard of. */
typedef void tb_failure_hook(const tb_state *state, int32_t item, void *data);

/* For `prepare`: from now on ties are broken by tb_seed, and in another way after each restart. */
TB_API void tb_shuffle_ties(const tb_space *space);
/* Of two items or placements that are as good, the one of lower rank goes first. The rank is the number
 * itself, unless ties are shuffled. */
TB_API uint64_t tb_tie_rank(const tb_state *state, int32_t number);

static inline bool tb_has_cell(const uint64_t *set, int32_t cell) {
  return set[(uint32_t)cell / 64] >> (uint32_t)cell % 64 & 1;
}

/* It needs a `layout`. */
static inline bool tb_is_open(const tb_state *state, int32_t row, int32_t col) {
  const tb_grid *board = &state->space->layout->board;
  if (row < 0 || row >= board->height || col < 0 || col >= board->width)
    return false;
  int32_t number = state->space->numbers[row * board->width + col];
  return number >= 0 && tb_has_cell(state->open, number);
}

/* A placement is live if its cells are open, its piece has a copy left, its side items have room, and it
 * has not been removed. */
TB_API bool tb_is_live(const tb_state *state, int32_t placement);
/* Writes the live placements from `first` up to `end` to `live`, and returns how many. */
TB_API int32_t tb_list_live(const tb_state *state, int32_t first, int32_t end, int32_t *live);
/* How many of these placements are live, or `enough` if at least so many are. */
TB_API int32_t tb_count_live(const tb_state *state, tb_ids placements, int32_t enough);

/* For `prepare`: an empty set of cells. */
TB_API uint64_t *tb_cell_set_new(const tb_space *space);
/* Adds to such a set the cells of the live placements from `first` up to `end`. */
TB_API void tb_add_live_cells(const tb_state *state, int32_t first, int32_t end, uint64_t *set);
/* A new array: by word, the number of the set's cells in that word and all after it. */
TB_API const int32_t *tb_count_from_each_word(const tb_space *space, const uint64_t *set);

/* The cells in `usable`, and `usable_beyond`. */
TB_API int32_t tb_usable_count(const tb_state *state);
/* The most worth that the pieces left could yield on so many cells, whatever their shape. */
TB_API int64_t tb_capacity(const tb_state *state, int32_t cells);

#endif
