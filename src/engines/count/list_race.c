/* `dlx`, `bitslice` and `plain` take turns, and a set keeps any tiling from coming twice. The one that has
 * found most for its work gets most turns, and goes on alone once the set is full. */
#include "engines/count/list_race.h"

#include "engines/bitslice/list.h"
#include "engines/count/dlx.h"
#include "engines/count/plain.h"
#include "engines/count/tiling_set.h"
#include "engines/schedule.h"
#include "runtime/heap.h"

enum { DLX, SLICED, PLAIN, RACERS };

enum {
  SET_BYTES = 1 << 20,
  SET_MEMORY_PARTS = 8,
  SLICED_DELAY = 1 << 21,  /* within which an easy list is well under way */
  DELAY_AN_ENTRY = 256,    /* for its set-up and planning, which cannot pause */
  DEEP_SLICED_WEIGHT = 32, /* on more than a few cells */
  DLX_LAGGING_WEIGHT = 8,
  PLAIN_DELAY = 1 << 24, /* lucky first tilings must not win it a list that `dlx` starts at once */
};

typedef struct list_race list_race;

typedef struct {
  list_race *race;
  const tb_engine *engine;
  void *search;
  uint64_t tilings, lagging_weight;
  bool has_lost;
} racer;

struct list_race {
  tb_moves_receiver *receiver;
  void *context;
  tb_tiling_set seen;
  tb_runner runners[RACERS];
  racer racers[RACERS];
  bool is_decided;
};

static double yield_of(const list_race *race, int32_t index) {
  return (double)race->racers[index].tilings / (double)(race->runners[index].work + 1);
}

static void favour_the_leader(list_race *race) {
  int32_t leader = DLX;
  for (int32_t i = 0; i < RACERS; i++)
    if (yield_of(race, i) > yield_of(race, leader))
      leader = i;
  race->is_decided = !tb_tiling_set_make_room(&race->seen);
  for (int32_t i = 0; i < RACERS; i++) {
    race->runners[i].weight = i == leader ? 1 : race->racers[i].lagging_weight;
    race->racers[i].has_lost = race->is_decided && i != leader;
  }
}

/* One that has just lost leaves its tiling to the winner. */
static bool hand_over_if_new(const tb_cover *cover, const tb_move *moves, int32_t count, void *context) {
  racer *self = context;
  list_race *race = self->race;
  self->tilings++;
  if (!race->is_decided)
    favour_the_leader(race);
  if (self->has_lost)
    return false;
  return !tb_tiling_set_add(&race->seen, moves, count) || race->receiver(cover, moves, count, race->context);
}

static tb_outcome run_on(tb_task *task, void *state, uint64_t until) {
  const racer *self = state;
  tb_outcome outcome = self->has_lost ? TB_GAVE_UP : self->engine->resume(task, self->search, until);
  return self->has_lost ? TB_GAVE_UP : outcome;
}

static racer *enter(list_race *race, int32_t index, const tb_engine *engine, uint64_t delay,
                    uint64_t weight) {
  static const tb_engine RACER = {.resume = run_on};
  racer *entrant = &race->racers[index];
  *entrant =
      (racer){.race = race, .engine = engine, .lagging_weight = index == DLX ? DLX_LAGGING_WEIGHT : weight};
  race->runners[index] = (tb_runner){.engine = &RACER, .state = entrant, .delay = delay, .weight = weight};
  return entrant;
}

void tb_list_by_the_quickest(const tb_cover *cover, bool is_brief, tb_moves_receiver *receiver,
                             void *context) {
  tb_run *run = cover->run;
  list_race race = {.receiver = receiver, .context = context};
  racer *dlx = enter(&race, DLX, &tb_dlx_engine, 0, 1);
  racer *plain = enter(&race, PLAIN, &tb_plain_engine, PLAIN_DELAY, TB_PLAIN_WEIGHT);
  uint64_t weight = cover->cell_count <= TB_FEW_CELLS ? 1 : DEEP_SLICED_WEIGHT;
  uint64_t delay = SLICED_DELAY + weight * DELAY_AN_ENTRY * tb_most_entries(cover);
  racer *sliced = enter(&race, SLICED, &tb_sliced_list_engine, delay, weight);
  dlx->search = tb_dlx_new(cover, hand_over_if_new, dlx);
  plain->search = tb_plain_new(cover, hand_over_if_new, plain);
  sliced->search = tb_sliced_list_new(cover, hand_over_if_new, sliced);
  uint64_t bytes = tb_memory_left(run);
  /* A lack of memory in `bitslice` would end the whole list. */
  race.runners[SLICED].has_retired = is_brief || bytes < 2 * (uint64_t)TB_SLICED_LIST_BYTES;
  tb_group identity = {.cover = cover, .order = 1};
  race.seen = tb_tiling_set_new(identity, is_brief ? 0 : TB_MIN(SET_BYTES, bytes / SET_MEMORY_PARTS));
  tb_task task = tb_task_new(run, cover);
  tb_run_to_the_end(&TB_SCHEDULE(&task, race.runners));
}
