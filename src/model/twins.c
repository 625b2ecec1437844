#include "model/twins.h"

#include "model/points.h"
#include "model/turns.h"
#include "runtime/numbers.h"

#include <stdlib.h>

enum { NO_TWIN = -1 };

struct tb_twin {
  int32_t first, next; /* of its twins, in the order listed */
  int32_t turn;        /* that makes it the shape of the first */
  /* While dealing. The last two are kept by the first twin. */
  int32_t share, undealt, taker;
};

/* The least of a piece's allowed turns, which is the same for all twins. */
typedef struct {
  tb_grid shape;
  int32_t turn, worth, piece;
} canonical_piece;

static int compare_kinds(const canonical_piece *a, const canonical_piece *b) {
  return a->worth != b->worth ? a->worth - b->worth : tb_grid_compare(&a->shape, &b->shape);
}

static int compare_pieces(const void *left, const void *right) {
  const canonical_piece *a = left, *b = right;
  int order = compare_kinds(a, b);
  return order ? order : a->piece - b->piece;
}

static bool make_canonical(const tb_instance *instance, int32_t piece, canonical_piece *least) {
  *least = (canonical_piece){.worth = tb_piece_worth(instance, piece), .piece = piece};
  const tb_lattice *lattice = tb_instance_lattice(instance);
  int32_t turn_count = (instance->reflect ? 2 : 1) * lattice->rotation_count;
  for (int32_t turn = 0; turn < turn_count; turn++) {
    tb_grid turned;
    if (!tb_instance_allows_turn(instance, turn))
      continue;
    if (!tb_shape_turn(lattice, &instance->pieces[piece].shape, turn, &turned))
      return false;
    if (turn == 0 || tb_grid_compare(&turned, &least->shape) < 0) {
      tb_grid_free(&least->shape);
      least->shape = turned;
      least->turn = turn;
    } else {
      tb_grid_free(&turned);
    }
  }
  return true;
}

/* Returns whether there are any. */
static bool link_twins(const tb_lattice *lattice, const canonical_piece *sorted, int32_t count,
                       tb_twin *pieces) {
  const canonical_piece *first = sorted;
  bool any = false;
  for (const canonical_piece *each = sorted; each < sorted + count; each++) {
    int32_t turn = 0;
    if (each > sorted && compare_kinds(first, each) == 0) {
      pieces[each[-1].piece].next = each->piece;
      turn = tb_turns_in_a_row(lattice, each->turn, tb_turn_back(lattice, first->turn));
      any = true;
    } else {
      first = each;
    }
    pieces[each->piece] = (tb_twin){.first = first->piece, .next = NO_TWIN, .turn = turn};
  }
  return any;
}

static bool list_twins(const tb_instance *instance, tb_twin *pieces, bool *any) {
  int32_t count = instance->piece_count;
  canonical_piece *sorted = calloc((size_t)count, sizeof *sorted);
  bool ok = sorted != NULL;
  for (int32_t i = 0; ok && i < count; i++)
    ok = make_canonical(instance, i, &sorted[i]);
  if (ok) {
    qsort(sorted, (size_t)count, sizeof *sorted, compare_pieces);
    *any = link_twins(tb_instance_lattice(instance), sorted, count, pieces);
  }
  for (int32_t i = 0; sorted && i < count; i++)
    tb_grid_free(&sorted[i].shape);
  free(sorted);
  return ok;
}

/* No board has room for more, so any larger number asks the same question. */
static int32_t add_copies(int32_t a, int32_t b) {
  return a == TB_UNLIMITED || b == TB_UNLIMITED ? TB_UNLIMITED : TB_MIN(a + b, TB_MAX_COPIES + 1);
}

static bool move_copies(tb_instance *instance, int32_t from, int32_t to) {
  int32_t most = add_copies(instance->pieces[to].copies, instance->pieces[from].copies);
  int32_t least = add_copies(tb_piece_least(instance, to), tb_piece_least(instance, from));
  if (!tb_problem_at(instance->problem)->is_exact_cover) /* caps have no low end */
    least = TB_MAX(most, 0);
  return tb_piece_set_range(instance, to, least, most) && tb_piece_set_range(instance, from, 0, 0);
}

bool tb_twins_find(const tb_instance *instance, tb_twins *twins) {
  *twins = (tb_twins){.given = instance};
  if (instance->piece_count < 2 || tb_problem_at(instance->problem)->has_figures)
    return true;
  twins->pieces = calloc((size_t)instance->piece_count, sizeof *twins->pieces);
  bool any = false, ok = twins->pieces && list_twins(instance, twins->pieces, &any);
  ok = ok && (!any || tb_instance_copy(instance, &twins->pooled));
  for (int32_t i = 0; ok && any && i < instance->piece_count; i++)
    ok = twins->pieces[i].first == i || move_copies(&twins->pooled, i, twins->pieces[i].first);
  if (!ok || !any)
    tb_twins_free(twins);
  return ok;
}

void tb_twins_free(tb_twins *twins) {
  free(twins->pieces);
  twins->pieces = NULL;
  tb_instance_free(&twins->pooled);
}

/* Each first gets what it must have. Then each gets one, so that its label shows, before any gets the rest.
 */
static void share_out(const tb_twins *twins) {
  enum { OWED, ONE_EACH, THE_REST, ROUNDS };
  const tb_instance *given = twins->given;
  bool owes = tb_problem_at(given->problem)->is_exact_cover;
  for (int round = OWED; round < ROUNDS; round++)
    for (int32_t i = 0; i < given->piece_count; i++) {
      tb_twin *piece = &twins->pieces[i], *first = &twins->pieces[piece->first];
      int32_t wanted = given->pieces[i].copies == TB_UNLIMITED ? INT32_MAX : given->pieces[i].copies;
      if (round == OWED)
        wanted = owes ? tb_piece_least(given, i) : 0;
      else if (round == ONE_EACH)
        wanted = TB_MIN(wanted, 1);
      int32_t more = TB_MIN(TB_MAX(wanted - piece->share, 0), first->undealt);
      piece->share += more;
      first->undealt -= more;
    }
}

void tb_twins_deal(const tb_twins *twins, tb_placement *placements, int32_t count) {
  tb_twin *pieces = twins->pieces;
  if (!pieces)
    return;
  for (int32_t i = 0; i < twins->given->piece_count; i++)
    pieces[i].taker = i;
  for (int32_t i = 0; i < count; i++)
    pieces[placements[i].piece].undealt++;
  share_out(twins);
  for (tb_placement *laid = placements; laid < placements + count; laid++) {
    int32_t *taker = &pieces[laid->piece].taker;
    while (pieces[*taker].share == 0)
      *taker = pieces[*taker].next;
    pieces[*taker].share--;
    laid->piece = *taker;
    if (pieces[*taker].turn != 0)
      laid->turn = tb_turns_in_a_row(tb_instance_lattice(twins->given), pieces[*taker].turn, laid->turn);
  }
}

static bool add_first_twins(const tb_twins *twins, tb_instance *merged) {
  const tb_instance *pooled = &twins->pooled;
  for (int32_t i = 0; i < pooled->piece_count; i++) {
    int32_t added = merged->piece_count;
    if (twins->pieces[i].first != i)
      continue;
    if (!tb_instance_add_piece(merged, &pooled->pieces[i].shape, 0) ||
        !tb_piece_set_range(merged, added, tb_piece_least(pooled, i), pooled->pieces[i].copies) ||
        !tb_piece_set_worth(merged, added, tb_piece_worth(pooled, i)))
      return false;
  }
  return true;
}

const tb_instance *tb_instance_merged(const tb_instance *instance, tb_instance *room) {
  tb_twins twins;
  *room = (tb_instance){0};
  if (!tb_twins_find(instance, &twins))
    return NULL;
  if (!twins.pieces)
    return instance;
  tb_instance bare = *instance;
  bare.piece_count = 0;
  bare.placed_count = 0;
  bare.has_origin = false;
  bool ok = tb_instance_copy(&bare, room) && add_first_twins(&twins, room);
  tb_twins_free(&twins);
  return ok ? room : NULL;
}
