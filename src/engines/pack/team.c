#include "engines/pack/team.h"

#include "engines/pack/engines.h"
#include "engines/pack/windows.h"
#include "runtime/heap.h"

enum {
  MOST_HELPERS = 15,
  MEMORY_PARTS = 8,    /* the stand-ins take at most 1/N of what is left */
  WIDE_BEAM = 1 << 12, /* such a sweep is split among all threads; narrower ones go side by side */
};

bool tb_pack_form_team(pack_team *team, pack_arena *arena, const pack_prices *prices, pack_prover *provers,
                       int32_t count) {
  const pack_board *board = arena->board;
  /* Every copy of the broom would sweep up the same gaps. */
  bool has_broom = tb_pack_is_vast(board, prices->sets->part);
  int32_t helpers = has_broom ? 0 : TB_MIN(board->run->threads - 1, MOST_HELPERS);
  uint64_t bytes = (uint64_t)(count + helpers) * tb_pack_stand_in_bytes(board->cover);
  if (!tb_would_fit(board->run, MEMORY_PARTS * bytes))
    return false;
  *team = (pack_team){.prices = prices,
                      .members = PACK_TAKE(arena, pack_member, count),
                      .count = count,
                      .helpers = PACK_TAKE(arena, pack_stand_in, helpers),
                      .helper_count = helpers,
                      .jobs = PACK_TAKE(arena, pack_job, count * PACK_MOST_BANDS + helpers)};
  for (int32_t i = 0; i < count; i++) {
    pack_member *member = &team->members[i];
    tb_pack_stand_in(&member->copy, arena, prices);
    member->prover = &provers[i];
    member->prover->prices = &member->copy.prices;
  }
  for (int32_t i = 0; i < helpers; i++)
    tb_pack_stand_in(&team->helpers[i], arena, prices);
  return true;
}

static void begin_attempt(void *prover, int32_t unused) {
  (void)unused;
  tb_pack_begin_attempt(prover);
}

static void sweep_band(void *prover, int32_t band) {
  tb_pack_sweep_band(prover, band);
}

static void end_attempt(void *prover, int32_t unused) {
  (void)unused;
  tb_pack_end_attempt(prover);
}

static void beam_search(void *subject, int32_t unused) {
  (void)unused;
  pack_member *member = subject;
  uint64_t before = member->copy.board.work;
  tb_pack_beam_search(member->prover, member->search_direction, member->search_beam);
  member->search_work = member->copy.board.work - before;
}

static void run_jobs(pack_team *team, const pack_job *end) {
  tb_pack_run_jobs(team->prices->sets->board, team->jobs, (int32_t)(end - team->jobs));
}

/* One job for each member that attempts a proof with a beam in this range. */
static void run_attempts(pack_team *team, pack_task_of_job *stage, int32_t least_beam, int32_t most_beam) {
  pack_job *end = team->jobs;
  for (pack_member *member = team->members; member < team->members + team->count; member++)
    if (member->attempts && member->prover->beam >= least_beam && member->prover->beam <= most_beam)
      *end++ = (pack_job){.board = &member->copy.board, .run = stage, .subject = member->prover};
  run_jobs(team, end);
}

static void sweep_bands(pack_team *team) {
  pack_job *end = team->jobs;
  for (pack_member *member = team->members; member < team->members + team->count; member++)
    for (int32_t b = 0; member->attempts && b < member->prover->band_count; b++) {
      pack_band *band = &member->prover->bands[b];
      band->board = member->copy.board;
      band->sets.board = &band->board;
      *end++ = (pack_job){.board = &band->board, .run = sweep_band, .subject = member->prover, .index = b};
    }
  run_jobs(team, end);
}

static void run_alone(pack_team *team, pack_member *member, pack_task_of_job *run, void *subject) {
  tb_pack_debrief(&member->copy);
  tb_pack_brief(&member->copy);
  team->jobs[0] = (pack_job){.board = &member->copy.board, .run = run, .subject = subject};
  run_jobs(team, team->jobs + 1);
  tb_pack_debrief(&member->copy);
}

/* Tells of what is new, and leaves the solver if a limit ended a job. */
static void end_round(pack_board *board) {
  tb_pack_note(board);
  tb_pack_spend(board, 0);
}

void tb_pack_sweep_together(pack_team *team) {
  pack_member *end = team->members + team->count;
  for (pack_member *member = team->members; member < end; member++)
    tb_pack_brief(&member->copy);
  run_attempts(team, begin_attempt, 0, INT32_MAX);
  sweep_bands(team);
  run_attempts(team, end_attempt, 0, WIDE_BEAM - 1);
  for (pack_member *member = team->members; member < end; member++)
    tb_pack_debrief(&member->copy);
  for (pack_member *member = team->members; member < end; member++)
    if (member->attempts && member->prover->beam >= WIDE_BEAM)
      run_alone(team, member, end_attempt, member->prover);
  for (pack_member *member = team->members; member < end; member++)
    if (member->search_beam > 0)
      run_alone(team, member, beam_search, member);
  end_round(team->prices->sets->board);
}

static const pack_prices *prices_of_thread(const pack_team *team, int32_t thread) {
  return thread == 0 ? team->prices : &team->helpers[thread - 1].prices;
}

static void repack(void *subject, int32_t thread) {
  const pack_team *team = subject;
  const pack_prices *prices = prices_of_thread(team, thread);
  tb_pack_repack(prices->sets->board, prices->sets->part, prices, team->work_a_thread);
}

/* A gain comes by chance, so several short walks from one packing find it about as soon as one long one. */
void tb_pack_repack_together(pack_team *team, uint64_t work) {
  pack_board *board = team->prices->sets->board;
  int32_t threads = team->helper_count + 1;
  team->work_a_thread = work / (uint64_t)threads;
  for (int32_t i = 0; i < team->helper_count; i++)
    tb_pack_brief(&team->helpers[i]);
  for (int32_t i = 0; i < threads; i++)
    team->jobs[i] = (pack_job){
        .board = prices_of_thread(team, i)->sets->board, .run = repack, .subject = team, .index = i};
  run_jobs(team, team->jobs + threads);
  /* A window that a limit cut short may not have told its part of a gain. */
  for (int32_t i = 0; i < team->helper_count && !tb_stopped(board->run); i++)
    tb_pack_debrief(&team->helpers[i]);
  end_round(board);
}
