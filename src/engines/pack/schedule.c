/* The schedule: how work is divided between prices, sweeps and windows. It goes by counted work alone. */
#include "cover/geometry.h"
#include "engines/pack/axes.h"
#include "engines/pack/engines.h"
#include "engines/pack/forecast.h"
#include "engines/pack/half_turn.h"
#include "engines/pack/strips.h"
#include "engines/pack/team.h"
#include "engines/pack/windows.h"
#include "runtime/heap.h"

/* Proofs. Trying every axis for longer finds the best one more surely, but most of that work is lost. */
enum {
  FIRST_BEAM = 512,     /* a narrower sweep would take less work than its tables */
  BAND_WIDTH = 12,      /* about the widest that can be swept exactly in a fraction of a second */
  MOST_ASPECT = 2,      /* lines that are N times as long as the part give too wide a frontier */
  TRIAL_ATTEMPTS = 4,   /* along each axis, before any is favoured */
  LAGGARD_PARTS = 24,   /* a prover that is behind gets 1/N of the leader's work */
  LEAD_UNIT_PARTS = 16, /* it takes the lead when it is 1/N of a unit ahead: with less, the lead flickers */
};

/* Prices. Better ones prune every later sweep, but an easy part is solved before they would pay. */
enum {
  MOST_POLISHES = 3,
  POLISH_UNIT_PARTS = 8, /* polishing stops when it gains only 1/N of a unit */
};

/* Packings. More work for them finds the best one sooner, and is lost once it is found. */
enum {
  SEARCH_PARTS = 16,     /* beam searches get 1/N of all the work */
  LONE_SEARCH_PARTS = 3, /* the same, where there are no windows */
  SEARCH_AXES = 2,       /* they take turns along the first N axes */
  MOST_BEAM_DOUBLINGS = 16,
  WINDOW_PARTS = 4,            /* windows get at least 1/N as much work as all else */
  WINDOW_PATIENCE = 4,         /* they go on for N times the work that led to their last gain */
  PROOF_HORIZON = 1024,        /* a proof is out of sight if N times the leader's work would not give one */
  NEAR_PARTS = 4,              /* a proof is near if it lacks only 1/N of the slack, and of a unit */
  WINDOW_BATCHES = 8,          /* their due is spent 1/N at a time, to notice a gain */
  LEAST_WINDOW_WORK = 1 << 22, /* a part that is solved with less is spared their set-up */
  LEAST_TEAM_WORK = 1 << 25,   /* in a batch: with less, threads wait long for the last window of another */
};

/* Tuning of bands. More steps and a wider beam find better shares, and leave less work for the proof. */
enum {
  FIRST_TUNING = 1 << 27,        /* of the leader's work: until then, more attempts are cheaper */
  FIRST_TUNING_A_CELL = 1 << 16, /* the same, on a large part */
  TUNING_BAND_PERCENT = 95,      /* of the leader's bound must come from its bands */
  SLOW_UNIT_PARTS = 3,           /* sweeps have slowed when two attempts prove only 1/N of a unit */
  CLOSE_UNIT_PARTS = 8,          /* tuned bands that are at most 1/N of a unit behind the leader */
  TUNED_WORK_TIMES = 8,          /* may have N times its work */
  TUNING_STEPS = 30,
  MOST_TUNINGS = 5,
  TUNING_BEAM = 200,                 /* it grows by as much with each tuning */
  TUNING_STEP_PARTS = 32,            /* it doubles with each tuning */
  FIRST_TUNED_BEAM = 4 * FIRST_BEAM, /* bands that need tuning were not solved with less */
};

/* Large parts, on which all but windows is slow. */
enum {
  LARGE_PART = 1 << 14,               /* cells: it gets windows even before prices, as a vast one does */
  FIRST_WINDOW_WORK_A_CELL = 1 << 12, /* for those windows */
  CELLS_A_BROOM_PART = 1 << 11,       /* for every N cells, the broom may take as much work as all else */
  MOST_BROOM_PARTS = 12,              /* but at most N times as much */
  PRICE_BYTES_AN_ENTRY = 40,          /* a cell of a placement, in the lists and the relaxation */
};

typedef struct pack_schedule {
  pack_board *board;
  pack_part *part;
  bool has_windows; /* a room has none, as it is a window itself */
  uint64_t start, work;
  pack_arena arena;
  pack_set_packing sets;
  pack_relaxation relaxation;
  pack_prices prices;
  pack_prover *provers; /* one for each axis, and last the one with tuned bands */
  int32_t prover_count;
  pack_prover *leader;               /* the one that proves the most for its work */
  uint64_t window_work, useful_work; /* spent on windows: in all, and until they last gained */
  uint64_t most_window_parts;        /* they get at most N times the work of all else */
  uint64_t search_work;
  uint32_t searches;
  bool has_team;
  pack_team team;
} pack_schedule;

/* Rounds of new cliques, with iterations after each and at the end. */
typedef struct pack_pricing {
  int32_t rounds, iterations, last_iterations;
} pack_pricing;

/* Each stage takes a few times the work of the last, so that an easy part leaves early. */
static const struct {
  pack_pricing pricing;
  int32_t beams[PACK_DIRECTIONS], strip_beam;
} OPENING[] = {
    {.pricing = {.last_iterations = 40}, .beams = {4, 32}, .strip_beam = 1 << 12},
    {.pricing = {.rounds = 2, .iterations = 40, .last_iterations = 80}, .beams = {64, 256}},
    {.pricing = {.rounds = 4, .iterations = 60, .last_iterations = 150},
     .beams = {256, 512},
     .strip_beam = 1 << 14},
};
static const pack_pricing POLISH = {.rounds = 8, .iterations = 100, .last_iterations = 800};

static uint64_t work_done(const pack_schedule *s) {
  return s->board->work - s->start;
}

static bool is_over(const pack_schedule *s) {
  return tb_pack_is_solved(s->board, s->part) || work_done(s) >= s->work;
}

static void reset_provers(pack_schedule *s) {
  for (int32_t i = 0; i < s->prover_count; i++)
    tb_pack_reset_prover(&s->provers[i]);
}

static pack_prover *searcher(const pack_schedule *s, int32_t turn) {
  int32_t axes = s->board->cover->builder->axis_count;
  return &s->provers[axes < SEARCH_AXES ? 0 : turn % SEARCH_AXES];
}

static void refine_prices(pack_schedule *s, const pack_pricing *pricing) {
  for (int32_t round = 0; round < pricing->rounds && !s->board->only_sweeps && !is_over(s); round++) {
    int32_t added = tb_pack_add_cliques(&s->relaxation);
    if (added == 0)
      break;
    tb_pack_iterate(&s->relaxation, pricing->iterations);
  }
  if (is_over(s))
    return;
  tb_pack_iterate(&s->relaxation, pricing->last_iterations);
  bool changed = tb_pack_reprice(&s->prices, &s->relaxation);
  if (changed)
    reset_provers(s);
}

static bool is_proof_near(const pack_schedule *s) {
  int32_t slack = tb_pack_slack(&s->prices, 1);
  for (const pack_prover *prover = s->provers; prover < s->provers + s->prover_count; prover++) {
    bool is_rising =
        tb_pack_is_active(prover) && prover->attempts > TRIAL_ATTEMPTS && tb_pack_recent_progress(prover) > 0;
    if (is_rising && tb_pack_shortfall(prover, &s->prices) < TB_MIN(slack, s->prices.unit) / NEAR_PARTS)
      return true;
  }
  return false;
}

static bool is_proof_far(const pack_schedule *s) {
  int64_t in_sight = tb_pack_forecast(s->leader, &s->prices, PROOF_HORIZON * s->leader->work);
  return s->leader->attempts > TRIAL_ATTEMPTS && in_sight < tb_pack_slack(&s->prices, 1);
}

/* Windows get a fifth of the work, and more while they keep gaining or no proof is in sight. */
static uint64_t due_to_windows(const pack_schedule *s) {
  uint64_t others = work_done(s) - s->window_work;
  if (is_proof_near(s))
    return others / WINDOW_PARTS;
  uint64_t least = is_proof_far(s) ? others : others / WINDOW_PARTS;
  uint64_t wanted = TB_MAX(least, WINDOW_PATIENCE * s->useful_work);
  return TB_MIN(wanted, s->most_window_parts * others);
}

static void repack(pack_schedule *s) {
  while (s->has_windows && !is_over(s)) {
    uint64_t due = due_to_windows(s);
    if (s->window_work + LEAST_WINDOW_WORK >= due)
      return;
    uint64_t before = s->board->work;
    int64_t worth = s->part->worth;
    uint64_t batch = (due - s->window_work) / WINDOW_BATCHES;
    if (s->has_team)
      tb_pack_repack_together(&s->team, TB_MAX(batch, LEAST_TEAM_WORK));
    else
      tb_pack_repack(s->board, s->part, &s->prices, batch);
    s->window_work += s->board->work - before;
    if (s->part->worth > worth)
      s->useful_work = s->window_work;
  }
}

static void run_opening(pack_schedule *s) {
  for (int32_t stage = 0; stage < (int32_t)TB_COUNT_OF(OPENING); stage++) {
    refine_prices(s, &OPENING[stage].pricing);
    for (int32_t direction = 0; direction < PACK_DIRECTIONS && !is_over(s); direction++)
      tb_pack_beam_search(searcher(s, stage), direction, OPENING[stage].beams[direction]);
    tb_pack_try_parity(&s->prices);
    if (OPENING[stage].strip_beam > 0 && !is_over(s))
      tb_pack_sweep_strip(&s->prices, OPENING[stage].strip_beam);
    repack(s);
  }
  /* New prices void all that sweeps have learnt, so they are finished before the proofs begin. */
  for (int32_t i = 0; i < MOST_POLISHES; i++) {
    int32_t before = s->prices.total;
    refine_prices(s, &POLISH);
    tb_pack_try_parity(&s->prices);
    if (before - s->prices.total <= s->prices.unit / POLISH_UNIT_PARTS)
      break;
  }
}

static bool is_on_trial(const pack_prover *prover) {
  return tb_pack_is_active(prover) && prover->attempts < TRIAL_ATTEMPTS;
}

/* Tuned bands rise by fits and starts, which forecasts miss. So they go first while they are close behind. */
static bool is_lagging(const pack_schedule *s, const pack_prover *prover) {
  if (!tb_pack_is_active(prover) || prover == s->leader)
    return false;
  int64_t behind = tb_pack_shortfall(prover, &s->prices) - tb_pack_shortfall(s->leader, &s->prices);
  if (prover->tunings > 0 && behind <= s->prices.unit / CLOSE_UNIT_PARTS)
    return prover->work < TUNED_WORK_TIMES * s->leader->work;
  return prover->work * LAGGARD_PARTS < s->leader->work;
}

/* The leader gets most of the work, and the others enough to show that they could overtake it. */
static pack_prover *next_prover(pack_schedule *s) {
  pack_prover *end = s->provers + s->prover_count;
  uint64_t horizon = 0;
  for (pack_prover *prover = s->provers; prover < end; prover++) {
    if (is_on_trial(prover))
      return prover;
    horizon = TB_MAX(horizon, 2 * prover->work);
  }
  for (pack_prover *prover = s->provers; prover < end; prover++) {
    int64_t to_beat = tb_pack_forecast(s->leader, &s->prices, horizon) + s->prices.unit / LEAD_UNIT_PARTS;
    if (tb_pack_forecast(prover, &s->prices, horizon) > to_beat)
      s->leader = prover;
  }
  for (pack_prover *prover = s->provers; prover < end; prover++)
    if (is_lagging(s, prover))
      return prover;
  return tb_pack_is_active(s->leader) ? s->leader : NULL;
}

typedef struct pack_search {
  pack_prover *prover; /* NULL if none is due */
  int32_t direction, beam;
} pack_search;

/* Sweeps that fill the beam find what no window can, such as a pattern that spans the board. */
static pack_search next_search(pack_schedule *s) {
  uint64_t parts = s->has_windows ? SEARCH_PARTS : LONE_SEARCH_PARTS;
  if (s->search_work * parts > work_done(s) || is_over(s))
    return (pack_search){0};
  uint32_t nth = s->searches++;
  return (pack_search){.prover = searcher(s, (int32_t)(nth / PACK_DIRECTIONS)),
                       .direction = (int32_t)(nth % PACK_DIRECTIONS),
                       .beam = FIRST_BEAM << TB_MIN(nth, MOST_BEAM_DOUBLINGS)};
}

static void take_turn(pack_schedule *s, pack_prover *prover) {
  tb_pack_attempt_proof(prover);
  uint64_t before = s->board->work;
  pack_search search = next_search(s);
  if (search.prover)
    tb_pack_beam_search(search.prover, search.direction, search.beam);
  s->search_work += s->board->work - before;
}

/* All that are due go at once. */
static void take_turns_together(pack_schedule *s, const pack_prover *next) {
  pack_search search = next_search(s);
  pack_member *members = s->team.members, *end = members + s->team.count;
  for (pack_member *member = members; member < end; member++) {
    const pack_prover *prover = member->prover;
    member->attempts = prover == next || is_on_trial(prover) || is_lagging(s, prover);
    member->search_beam = prover == search.prover ? search.beam : 0;
    member->search_direction = search.direction;
    member->search_work = 0;
  }
  tb_pack_sweep_together(&s->team);
  for (pack_member *member = members; member < end; member++)
    s->search_work += member->search_work;
}

/* Tuning is costly, so it is kept for boards on which the bands give the best bound and sweeps have slowed.
 */
static bool is_worth_tuning(const pack_prover *prover) {
  if (prover->band_count == 0 || prover->tunings == MOST_TUNINGS)
    return false;
  if (100 * prover->band_loss < TUNING_BAND_PERCENT * (int64_t)prover->whole.least_loss)
    return false;
  int32_t unit = prover->prices->unit;
  if (prover->tunings == 0)
    return tb_pack_recent_progress(prover) <= unit / SLOW_UNIT_PARTS;
  /* Each tuning gains about half as much as the last, so a further one must have a proof in reach. */
  int64_t missing = tb_pack_slack(prover->prices, 1) - prover->band_loss;
  return missing <= unit >> prover->tunings;
}

/* The tuned prover starts from the leader's bands, and later from its own. It takes the windows' work. */
static void tune(pack_schedule *s) {
  pack_prover *tuned = &s->provers[s->prover_count - 1];
  const pack_prover *source = tuned->tunings > 0 ? tuned : s->leader;
  uint64_t start = work_done(s);
  uint64_t least_work = TB_MAX(FIRST_TUNING, FIRST_TUNING_A_CELL * (uint64_t)s->part->count);
  if (!s->has_windows || is_over(s) || s->leader->work < least_work)
    return;
  if (!tuned->is_spent || tuned->too_large || !is_worth_tuning(source))
    return;
  pack_tuning_request request = {.axis = source->axis,
                                 .steps = TUNING_STEPS,
                                 .beam = TUNING_BEAM * (tuned->tunings + 1),
                                 .step_parts = TUNING_STEP_PARTS << tuned->tunings};
  tb_pack_tune_prover(tuned, s->board, source->band_count, request);
  s->window_work += work_done(s) - start;
}

static bool form_team(pack_schedule *s) {
  if (s->board->run->threads == 1 || s->board->job || is_over(s))
    return false;
  reset_provers(s);
  return tb_pack_form_team(&s->team, &s->arena, &s->prices, s->provers, s->prover_count);
}

/* A prover whose axis is the image of an earlier one's would only repeat its work. */
static void retire_twins(pack_schedule *s) {
  for (int32_t i = 1; i < s->prover_count - 1 && !is_over(s); i++)
    for (int32_t j = 0; j < i; j++)
      s->provers[i].is_spent |=
          tb_pack_are_twins(s->board->cover, s->part, s->provers[j].axis, s->provers[i].axis);
}

/* A room is no region: that it lacked memory says nothing of how the run should end. */
static tb_outcome give_up(const pack_schedule *s) {
  for (int32_t i = 0; i < s->prover_count && s->part->is_region; i++)
    s->board->lacks_memory |= s->provers[i].out_of_memory;
  return TB_GAVE_UP;
}

static tb_outcome run_proofs(pack_schedule *s) {
  if (!is_over(s) && !s->board->only_sweeps && tb_pack_symmetrize(&s->prices))
    reset_provers(s);
  retire_twins(s);
  s->has_team = form_team(s);
  while (!is_over(s)) {
    pack_prover *prover = next_prover(s);
    if (!prover)
      return give_up(s);
    if (s->has_team)
      take_turns_together(s, prover);
    else
      take_turn(s, prover);
    tune(s);
    repack(s);
  }
  return tb_pack_is_solved(s->board, s->part) ? TB_FINISHED : TB_UNFINISHED;
}

static bool is_too_broad(const tb_cover *cover, const pack_part *part, int32_t axis) {
  if (!tb_pack_is_straight(cover, axis))
    return false;
  pack_extent extent = tb_pack_extent(cover, part, axis);
  return extent.places > MOST_ASPECT * extent.lines;
}

static void open_provers(pack_schedule *s) {
  const tb_cover *cover = s->board->cover;
  s->prover_count = cover->builder->axis_count + 1;
  s->provers = PACK_TAKE(&s->arena, pack_prover, s->prover_count);
  s->leader = s->provers;
  s->provers[s->prover_count - 1] =
      (pack_prover){.prices = &s->prices, .two_way = true, .first_beam = FIRST_TUNED_BEAM, .is_spent = true};
  for (int32_t i = 0; i < s->prover_count - 1; i++) {
    int32_t axis = tb_pack_nth_axis(cover, i);
    s->provers[i] = (pack_prover){.prices = &s->prices,
                                  .axis = axis,
                                  .two_way = !s->board->only_sweeps,
                                  .first_beam = FIRST_BEAM,
                                  .band_width = BAND_WIDTH,
                                  .too_large = is_too_broad(cover, s->part, axis)};
  }
}

static tb_outcome price_and_sweep(pack_schedule *s) {
  if (!s->board->only_sweeps)
    tb_pack_presolve(&s->sets, &s->arena);
  tb_pack_relax(&s->relaxation, &s->sets);
  tb_pack_reprice(&s->prices, &s->relaxation);
  open_provers(s);
  run_opening(s);
  tb_outcome outcome = run_proofs(s);
  reset_provers(s);
  tb_pack_release(&s->prices.arena);
  tb_pack_relaxation_free(&s->relaxation);
  return outcome;
}

/* A failed allocation would end the run, while windows could go on in little memory. */
static bool has_room_for_prices(const pack_schedule *s) {
  const tb_cover *cover = s->board->cover;
  uint64_t entries = 0, anchors = cover->first_stencil ? 1 : (uint64_t)s->part->count;
  for (int32_t i = 0; i < cover->stencil_count; i++)
    entries += (uint64_t)cover->stencils[i].size * anchors;
  return tb_would_fit(s->board->run, PRICE_BYTES_AN_ENTRY * TB_MIN(entries, PACK_MOST_ENTRIES));
}

/* On a large part even the first prices take long, and a run that ends by then should have more to show. */
static void start_with_windows(pack_schedule *s, bool is_vast) {
  int32_t cells = s->part->count;
  tb_pack_repack(s->board, s->part, NULL, FIRST_WINDOW_WORK_A_CELL * (uint64_t)cells);
  s->window_work = s->useful_work = work_done(s);
  int32_t broom_parts = TB_MAX(cells / CELLS_A_BROOM_PART - 1, 1);
  if (is_vast)
    s->most_window_parts = (uint64_t)TB_MIN(broom_parts, MOST_BROOM_PARTS);
}

tb_outcome tb_pack_run_schedule(pack_board *board, pack_part *part, uint64_t work) {
  pack_schedule s = {.board = board,
                     .part = part,
                     .has_windows = !board->only_sweeps && tb_puzzle_of(board->cover) && part->is_region,
                     .start = board->work,
                     .work = work,
                     .arena = {.board = board},
                     .most_window_parts = 1};
  if (!board->only_sweeps)
    tb_pack_bound_by_colourings(board, part);
  bool is_vast = tb_pack_is_vast(board, part);
  bool windows_first = s.has_windows && (is_vast || part->count > LARGE_PART);
  if (windows_first)
    start_with_windows(&s, is_vast);
  if (tb_pack_is_solved(board, part))
    return TB_FINISHED;
  if (windows_first && !has_room_for_prices(&s)) {
    board->lacks_memory = true;
    return TB_GAVE_UP;
  }
  bool listed = tb_pack_list_placements(&s.sets, &s.arena, part, NULL);
  tb_outcome outcome = listed ? price_and_sweep(&s) : TB_GAVE_UP;
  tb_pack_release(&s.arena);
  return outcome;
}
