/* It branches on all the pieces but the last three, and counts those by inclusion and exclusion: from all
 * triples, take those in which a given pair overlaps, add those in which two pairs do, and take those in
 * which all three do. Each of these sums looks only at the neighbours of a placement. */
#include "engines/count/few/lineup.h"

#include "engines/count/few/clashes.h"
#include "runtime/bits.h"
#include "runtime/heap.h"
#include "runtime/work.h"

#include <math.h>
#include <string.h>

enum { TRIO = 3 };

/* It fills a short lineup up, and changes no count. */
static const tb_few_kind NO_PIECE = {.count = 1};

/* The triples that overlap all round, with a given placement of the trio's first piece. */
typedef struct {
  int32_t seconds, thirds; /* that it overlaps */
  uint64_t triangles;
} clash_counts;

typedef struct {
  tb_run *run;
  const tb_few_kind *pieces[TB_LONGEST_LINEUP];
  int32_t count, trio; /* the first piece of that */
  int32_t words[TB_LONGEST_LINEUP];
  tb_clashes clashes[TB_LONGEST_LINEUP][TB_LONGEST_LINEUP];
  /* By depth and piece: the placements that those before that depth leave. */
  uint64_t *live[TB_LONGEST_LINEUP][TB_LONGEST_LINEUP];
  uint64_t *near;        /* scratch space: a set of the last piece, all 0 between uses */
  clash_counts *at_root; /* where all are live. It is filled in as needed. */
} lineup_count;

TB_KERNEL uint64_t count_triangles(const lineup_count *self, int32_t placement, uint64_t *const *live) {
  const int32_t first = self->trio, second = first + 1, third = first + 2;
  const tb_clashes seconds = self->clashes[first][second], thirds = self->clashes[first][third];
  const tb_clashes between = self->clashes[second][third];
  for (size_t i = thirds.starts[placement]; i < thirds.starts[placement + 1]; i++)
    self->near[thirds.words[i]] = thirds.bits[i] & live[third][thirds.words[i]];
  uint64_t triangles = 0, work = 0;
  for (size_t i = seconds.starts[placement]; i < seconds.starts[placement + 1]; i++)
    TB_FOR_EACH_BIT (other, seconds.words[i], seconds.bits[i] & live[second][seconds.words[i]]) {
      triangles += (uint64_t)tb_count_clashes(&between, other, self->near);
      work += between.starts[other + 1] - between.starts[other];
    }
  tb_remove_clashes(&thirds, placement, self->near);
  tb_checkpoint(self->run, TB_WORK_TEST * work);
  return triangles;
}

/* Live sets only shrink, so a placement with as many neighbours as at the root has the same ones. */
TB_KERNEL uint64_t triangles_at(const lineup_count *self, int32_t placement, int32_t seconds,
                                int32_t thirds) {
  clash_counts *known = &self->at_root[placement];
  if (seconds != known->seconds || thirds != known->thirds)
    return count_triangles(self, placement, self->live[self->trio]);
  if (known->triangles == UINT64_MAX)
    known->triangles = count_triangles(self, placement, self->live[self->trio]);
  return known->triangles;
}

/* What one piece of the trio adds to the sums. */
typedef struct {
  uint64_t placements;
  uint64_t pairs;              /* with the next piece, that overlap */
  unsigned __int128 forks;     /* triples in which it overlaps both the others */
  unsigned __int128 triangles; /* of the first piece alone */
} piece_sums;

TB_KERNEL piece_sums sum_piece(const lineup_count *self, int32_t place) {
  uint64_t *const *live = self->live[self->trio];
  int32_t piece = self->trio + place;
  int32_t next = self->trio + (place + 1) % TRIO, last = self->trio + (place + 2) % TRIO;
  piece_sums sums = {0};
  for (int32_t word = 0; word < self->words[piece]; word++) {
    TB_FOR_EACH_BIT (placement, word, live[piece][word]) {
      int32_t nexts = tb_count_clashes(&self->clashes[piece][next], placement, live[next]);
      int32_t lasts = tb_count_clashes(&self->clashes[piece][last], placement, live[last]);
      sums.placements++;
      sums.pairs += (uint64_t)nexts;
      sums.forks += (uint64_t)((int64_t)nexts * lasts);
      if (place == 0 && nexts > 0 && lasts > 0)
        sums.triangles += triangles_at(self, placement, nexts, lasts);
    }
    tb_checkpoint(self->run, 64 * (uint64_t)TB_WORK_ALLOCATE);
  }
  return sums;
}

TB_KERNEL unsigned __int128 count_trio_kernel(const lineup_count *self) {
  piece_sums sums[TRIO];
  for (int32_t place = 0; place < TRIO; place++)
    sums[place] = sum_piece(self, place);
  unsigned __int128 ways = (unsigned __int128)sums[0].placements * sums[1].placements * sums[2].placements;
  for (int32_t place = 0; place < TRIO; place++) {
    ways -= (unsigned __int128)sums[place].pairs * sums[(place + 2) % TRIO].placements;
    ways += sums[place].forks;
  }
  return ways - sums[0].triangles;
}

TB_DISPATCH(unsigned __int128, count_trio, (const lineup_count *self), (self))

/* The size of the move's orbit if it is the lowest there, and otherwise 0. */
static int32_t weight_of(const tb_group *group, tb_move move) {
  int32_t kept_by = 1;
  for (int32_t symmetry = 1; symmetry < group->order; symmetry++) {
    tb_move image = tb_image_of_move(group, symmetry, move);
    int32_t difference =
        image.anchor != move.anchor ? image.anchor - move.anchor : image.stencil - move.stencil;
    if (difference < 0)
      return 0;
    kept_by += difference == 0;
  }
  return group->order / kept_by;
}

static void place_piece(lineup_count *self, int32_t depth, int32_t placement) {
  for (int32_t later = depth + 1; later < self->count; later++) {
    uint64_t *live = self->live[depth + 1][later];
    memcpy(live, self->live[depth][later], (size_t)self->words[later] * sizeof *live);
    tb_remove_clashes(&self->clashes[depth][later], placement, live);
  }
}

/* The first piece takes one placement of each orbit. */
static unsigned __int128 count_from(lineup_count *self, int32_t depth, const tb_group *group) {
  if (!tb_visit(self->run))
    tb_checkpoint(self->run, 0);
  if (depth == self->trio)
    return count_trio(self);
  unsigned __int128 ways = 0;
  for (int32_t word = 0; word < self->words[depth]; word++)
    TB_FOR_EACH_BIT (placement, word, self->live[depth][depth][word]) {
      int32_t weight = depth == 0 ? weight_of(group, self->pieces[0]->moves[placement]) : 1;
      tb_checkpoint(self->run, TB_WORK_ALLOCATE * (uint64_t)group->order);
      if (weight == 0)
        continue;
      place_piece(self, depth, placement);
      ways += (unsigned)weight * count_from(self, depth + 1, group);
    }
  return ways;
}

static bool needs_clashes(int32_t from, int32_t to, int32_t trio) {
  return from < to || (from > to && to >= trio);
}

/* An earlier pair of the same kinds has the same table, or else there is none. */
static const tb_clashes *earlier_clashes(const lineup_count *self, int32_t from, int32_t to) {
  for (int32_t pair = 0; pair < from * self->count + to; pair++) {
    int32_t a = pair / self->count, b = pair % self->count;
    if (needs_clashes(a, b, self->trio) && self->pieces[a] == self->pieces[from] &&
        self->pieces[b] == self->pieces[to])
      return &self->clashes[a][b];
  }
  return NULL;
}

static void set_up(lineup_count *self, const tb_cover *cover) {
  for (int32_t piece = 0; piece < self->count; piece++) {
    self->words[piece] = tb_words_for(self->pieces[piece]->count);
    for (int32_t depth = 0; depth <= self->trio; depth++)
      self->live[depth][piece] = tb_set_new(self->run, self->words[piece], self->pieces[piece]->count);
    for (int32_t other = 0; other < self->count; other++) {
      if (!needs_clashes(piece, other, self->trio))
        continue;
      const tb_clashes *earlier = earlier_clashes(self, piece, other);
      self->clashes[piece][other] =
          earlier ? *earlier : tb_clashes_new(cover, self->pieces[piece], self->pieces[other]);
    }
  }
  int32_t first = self->trio;
  self->near = TB_NEW(self->run, uint64_t, self->words[first + 2]);
  self->at_root = TB_NEW(self->run, clash_counts, self->pieces[first]->count);
  for (int32_t i = 0; i < self->pieces[first]->count; i++)
    self->at_root[i] = (clash_counts){
        .seconds = tb_count_clashes(&self->clashes[first][first + 1], i, self->live[0][first + 1]),
        .thirds = tb_count_clashes(&self->clashes[first][first + 2], i, self->live[0][first + 2]),
        .triangles = UINT64_MAX};
}

static void tear_down(lineup_count *self) {
  for (int32_t piece = 0; piece < self->count; piece++) {
    for (int32_t depth = 0; depth <= self->trio; depth++)
      tb_free(self->run, self->live[depth][piece]);
    for (int32_t other = 0; other < self->count; other++)
      if (needs_clashes(piece, other, self->trio) && !earlier_clashes(self, piece, other))
        tb_clashes_free(self->run, &self->clashes[piece][other]);
  }
  TB_FREE_ALL(self->run, self->near, self->at_root);
}

unsigned __int128 tb_count_lineup(const tb_lineup *lineup, const tb_group *group) {
  lineup_count self = {.run = lineup->cover->run, .count = TB_MAX(lineup->count, TRIO)};
  self.trio = self.count - TRIO;
  for (int32_t piece = 0; piece < self.count; piece++)
    self.pieces[piece] = piece < lineup->count ? lineup->pieces[piece] : &NO_PIECE;
  set_up(&self, lineup->cover);
  unsigned __int128 ways = count_from(&self, 0, group);
  tear_down(&self);
  return ways;
}

/* Pairs of their cells, less those that belong to one and the same overlap. */
static double neighbours(const tb_cover *cover, const tb_few_kind *from, const tb_few_kind *to) {
  return to->count * fmin(0.7 * from->size * to->size / cover->cell_count, 1);
}

static double neighbour_words(const tb_cover *cover, const tb_few_kind *from, const tb_few_kind *to) {
  return fmin(tb_words_for(to->count), from->size + neighbours(cover, from, to) / 16);
}

tb_lineup_cost tb_cost_of_lineup(const tb_lineup *lineup, int32_t symmetries) {
  enum { WORK_A_NEIGHBOUR = 8, BYTES_A_WORD = 12, WORK_A_LOOP = 4 };
  const tb_cover *cover = lineup->cover;
  const tb_few_kind *const *pieces = lineup->pieces;
  int32_t trio = lineup->count - TRIO;
  tb_lineup_cost cost = {0};
  double a_trio = 0, trios = 1;
  for (int32_t from = 0; from < lineup->count; from++)
    for (int32_t to = 0; to < lineup->count; to++) {
      if (!needs_clashes(from, to, trio))
        continue;
      double words = neighbour_words(cover, pieces[from], pieces[to]);
      cost.work += WORK_A_NEIGHBOUR * neighbours(cover, pieces[from], pieces[to]) * pieces[from]->count;
      cost.bytes += BYTES_A_WORD * (words + 1) * pieces[from]->count;
      if (from >= trio)
        a_trio += (WORK_A_LOOP + words) * pieces[from]->count;
    }
  if (trio < 0)
    return cost;
  double a_neighbourhood = neighbours(cover, pieces[trio], pieces[trio + 1]) *
                           (WORK_A_LOOP + neighbour_words(cover, pieces[trio + 1], pieces[trio + 2]));
  double disturbed = 0;
  for (int32_t piece = 0; piece < trio; piece++) {
    trios *= (double)pieces[piece]->count / (piece == 0 ? symmetries : 1);
    disturbed += 4 * neighbours(cover, pieces[piece], pieces[trio]); /* twice as far each way */
  }
  cost.work += a_neighbourhood * pieces[trio]->count;
  cost.work += trios * (a_trio + a_neighbourhood * fmin(disturbed, pieces[trio]->count));
  return cost;
}
