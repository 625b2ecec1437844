/* What the packing engines share: the best packing so far, its bound, and the budget.
 *
 * When a limit stops the run, the calls here report the packing and leave the solver by longjmp, so no
 * engine has to unwind. */
#ifndef TB_ENGINES_PACK_BOARD_H
#define TB_ENGINES_PACK_BOARD_H

#include "engines/engine.h"
#include "engines/pack/work.h"
#include "runtime/numbers.h"

enum { PACK_NONE = -1 };

/* A table is built only if so many bytes are left for each of its words: it may take a quarter of them. */
enum { PACK_MEMORY_A_TABLE_WORD = 32 };

/* All the stencils of a kind have its size and its worth. */
typedef struct pack_kind {
  int32_t index; /* in the cover */
  int32_t size, worth;
  int32_t least_size_left; /* of this kind and those after it */
} pack_kind;

/* What proves a bound. */
typedef enum pack_argument {
  PACK_BY_AREA,
  PACK_BY_MATCHING,
  PACK_BY_PRICES,
  PACK_BY_PARITY,
  PACK_BY_SEARCH,
} pack_argument;

struct pack_board;

/* Another search, which gets a turn whenever the board's work reaches `next_turn`. It may lower the board's
 * ceiling, or report an answer and leave the solver. It returns its next turn. */
typedef struct pack_partner {
  uint64_t (*take_turn)(struct pack_board *board);
  uint64_t next_turn;
  void *state;
} pack_partner;

typedef struct pack_board {
  tb_run *run;
  const tb_cover *cover;
  pack_kind *kinds; /* those that have a stencil, by falling worth a cell, and then by rising size */
  int32_t kind_count;
  int32_t worth_gcd; /* every packing's worth is a multiple of this */
  /* Whether caps tie the board together. The cap of a lone kind does not: it only sets `ceiling`. */
  bool capped;
  int64_t ceiling;
  int64_t floor; /* a packing that is worth less is of no use, so the work ends once the bound is below it */
  bool reports;  /* false if the run asks for a tiling, to which a packing is no answer */
  bool only_sweeps;         /* one way, under prices on cells: `pack-sweep`, and not `pack-pincer` */
  bool lacks_memory;        /* for the prices of a region, or for a wider sweep */
  pack_argument refutation; /* what took the bound below the floor */
  pack_partner partner;
  struct pack_job *job; /* that has the board at present, or NULL: see jobs.h */
  /* By cell: PACK_NONE if it is empty, a piece's stencil at its anchor, and -2 - anchor at its other cells.
   */
  int32_t *contents;
  int32_t *ranks;       /* by cell: its index in the part at hand, from tb_pack_rank to tb_pack_unrank */
  int32_t *copies_left; /* by the cover's kind */
  int64_t worth, bound;
  tb_placement *witness;
  uint64_t work; /* so far: see work.h */
  uint64_t random;
  uint64_t windows;  /* packed anew so far */
  int32_t goal;      /* the cell toward which they move gaps */
  bool *passed_over; /* by cell: whether the broom or a herd leaves a gap there alone; NULL until needed */
} pack_board;

/* Where the broom is: see broom.c. */
typedef struct pack_broom {
  int32_t pass;
  bool herds;           /* in this pass: see herd.c */
  int32_t done, length; /* of this pass: in cells, or if it herds in gaps */
} pack_broom;

/* Cells that no piece on the board leaves or enters, so that they can be packed anew. */
typedef struct pack_part {
  int32_t *cells; /* rising */
  int32_t count;
  bool is_region; /* its bound is a term of the board's */
  bool is_stuck;  /* no sweep can get further */
  int64_t worth, bound;
  pack_broom broom;
} pack_part;

/* An empty board, and all its cells as one region. */
void tb_pack_open(pack_board *board, pack_part *whole, const tb_cover *cover);
void tb_pack_report(pack_board *board);
/* Tells whoever follows the run of its bounds, without the cost of a witness. */
void tb_pack_note(const pack_board *board);
/* Reports, and leaves the solver. An earlier stop keeps its own status. */
_Noreturn void tb_pack_stop(pack_board *board, tb_status status);
void tb_pack_spend(pack_board *board, uint64_t work);
void tb_pack_visit(pack_board *board, uint64_t nodes);
void tb_pack_count_cuts(pack_board *board, uint64_t prunes, uint64_t merges);
void *tb_pack_alloc(pack_board *board, size_t count, size_t size) __attribute__((returns_nonnull));

void tb_pack_rank(pack_board *board, const pack_part *part);
void tb_pack_unrank(pack_board *board, const pack_part *part);
/* Adds a move to the part's packing. */
void tb_pack_lay(pack_board *board, pack_part *part, tb_move move);
/* Takes every piece off the part. */
void tb_pack_clear(pack_board *board, pack_part *part);
/* Lowers the part's bound, if this one is better. */
void tb_pack_tighten(pack_board *board, pack_part *part, int64_t bound, pack_argument argument);
/* Fills `copies`, by the cover's kind, with how many the part may use. */
void tb_pack_copies(const pack_board *board, const pack_part *part, int32_t *copies);
/* The area bound: no less than the worth that so many cells could hold, whatever their shape. */
int64_t tb_pack_capacity(const pack_board *board, const int32_t *copies, int32_t cells);

static inline bool tb_pack_is_solved(const pack_board *board, const pack_part *part) {
  return part->worth >= part->bound || board->worth >= board->ceiling || board->bound < board->floor;
}

/* The index of the part's first cell that is no lower than this one. */
static inline int32_t tb_pack_first_from(const pack_part *part, int32_t cell) {
  int32_t low = 0, high = part->count;
  while (low < high) {
    int32_t middle = low + (high - low) / 2;
    if (part->cells[middle] < cell)
      low = middle + 1;
    else
      high = middle;
  }
  return low;
}

static inline bool tb_pack_is_covered(const pack_board *board, int32_t cell) {
  return board->contents[cell] != PACK_NONE;
}

static inline bool tb_pack_is_laid(const pack_board *board, tb_move move) {
  return board->contents[move.anchor] == move.stencil;
}

/* The piece on a covered cell. */
static inline tb_move tb_pack_move_over(const pack_board *board, int32_t cell) {
  int32_t anchor = board->contents[cell] >= 0 ? cell : -2 - board->contents[cell];
  return (tb_move){anchor, board->contents[anchor]};
}

/* The worth of the piece that is anchored at the cell, or 0. */
static inline int32_t tb_pack_worth_at(const pack_board *board, int32_t cell) {
  return board->contents[cell] >= 0 ? board->cover->stencils[board->contents[cell]].worth : 0;
}

static inline int32_t tb_pack_random_below(pack_board *board, int32_t limit) {
  return (int32_t)(tb_random(&board->random) % (uint64_t)limit);
}

#endif
