#include "engines/deduce/nogoods.h"

#include "runtime/heap.h"

#include <string.h>

enum {
  HEADER_WORDS = sizeof(tb_nogood) / sizeof(int32_t),
  FIRST_PLACE = TB_NO_NOGOOD + 1,
  LEAST_ROOM = 1 << 10,
  STEPS_A_VISIT = 6,
  MOST_RANK = 63,
};

static bool holds(const uint8_t *fates, tb_fact fact) {
  return fates[fact >> 1] == TB_LAID + (fact & 1);
}

static bool is_denied(const uint8_t *fates, tb_fact fact) {
  return holds(fates, fact ^ 1);
}

static void deny(tb_ledger *ledger, tb_fact fact, tb_cause cause) {
  if (fact & 1)
    tb_ledger_lay(ledger, fact >> 1, cause);
  else
    tb_ledger_rule_out(ledger, fact >> 1, cause);
}

tb_nogoods tb_nogoods_new(tb_ledger *ledger) {
  return (tb_nogoods){.ledger = ledger,
                      .used = FIRST_PLACE,
                      .first_watcher = TB_NEW(ledger->task->run, int32_t, 2 * ledger->matrix.options.count)};
}

void tb_nogoods_free(tb_nogoods *nogoods) {
  TB_FREE_ALL(nogoods->ledger->task->run, nogoods->pool, nogoods->first_watcher);
}

static bool make_room(tb_nogoods *nogoods, int32_t words) {
  tb_task *task = nogoods->ledger->task;
  if ((int64_t)nogoods->used + words <= nogoods->room)
    return true;
  int64_t room = 2 * ((int64_t)nogoods->used + words) + LEAST_ROOM;
  if (room > INT32_MAX || !tb_fits_share(task->run, (uint64_t)room * sizeof(int32_t), tb_task_bytes(task)))
    return false;
  int32_t *pool = tb_try_alloc(task->run, (size_t)room, sizeof *pool);
  if (!pool)
    return false;
  if (nogoods->pool)
    memcpy(pool, nogoods->pool, (size_t)nogoods->used * sizeof *pool);
  tb_free(task->run, nogoods->pool);
  nogoods->pool = pool;
  nogoods->room = (int32_t)room;
  return true;
}

static void watch(tb_nogoods *nogoods, int32_t place, int32_t side) {
  tb_nogood *nogood = tb_nogood_at(nogoods, place);
  nogood->next[side] = nogoods->first_watcher[nogood->facts[side]];
  nogoods->first_watcher[nogood->facts[side]] = place;
}

/* The nogood at the end of the pool has been written. */
static void take_last(tb_nogoods *nogoods) {
  watch(nogoods, nogoods->used, 0);
  watch(nogoods, nogoods->used, 1);
  nogoods->used += HEADER_WORDS + tb_nogood_at(nogoods, nogoods->used)->size;
  nogoods->count++;
}

bool tb_nogoods_add(tb_nogoods *nogoods, const tb_fact *facts, int32_t size, int32_t levels) {
  tb_cause cause = {0};
  if (size > 1) {
    if (!make_room(nogoods, HEADER_WORDS + size))
      return false;
    cause = (tb_cause){TB_BY_NOGOOD, nogoods->used};
    tb_nogood *nogood = tb_nogood_at(nogoods, nogoods->used);
    *nogood = (tb_nogood){.size = size, .levels = levels, .is_used = true};
    memcpy(nogood->facts, facts, (size_t)size * sizeof *facts);
    take_last(nogoods);
  }
  deny(nogoods->ledger, facts[0], cause);
  return true;
}

/* Swaps the watched fact with another that does not hold, if there is one. */
static bool find_other_watch(tb_ledger *ledger, tb_nogood *nogood, int32_t side) {
  int32_t other = 2;
  while (other < nogood->size && holds(ledger->fates, nogood->facts[other]))
    other++;
  ledger->steps += (uint64_t)other;
  if (other == nogood->size)
    return false;
  tb_fact watched = nogood->facts[side];
  nogood->facts[side] = nogood->facts[other];
  nogood->facts[other] = watched;
  return true;
}

static void tell_watchers(tb_nogoods *nogoods, tb_fact fact) {
  tb_ledger *ledger = nogoods->ledger;
  int32_t *link = &nogoods->first_watcher[fact];
  while (*link != TB_NO_NOGOOD && ledger->starved == TB_NO_ITEM) {
    int32_t place = *link;
    tb_nogood *nogood = tb_nogood_at(nogoods, place);
    int32_t side = nogood->facts[1] == fact;
    tb_fact partner = nogood->facts[!side];
    ledger->steps += STEPS_A_VISIT;
    if (is_denied(ledger->fates, partner)) {
      link = &nogood->next[side];
    } else if (find_other_watch(ledger, nogood, side)) {
      *link = nogood->next[side];
      watch(nogoods, place, side);
    } else if (holds(ledger->fates, partner)) {
      nogoods->broken = place;
      return;
    } else {
      deny(ledger, partner, (tb_cause){TB_BY_NOGOOD, place});
      link = &nogood->next[side];
    }
  }
}

bool tb_nogoods_follow(tb_nogoods *nogoods) {
  tb_ledger *ledger = nogoods->ledger;
  while (nogoods->broken == TB_NO_NOGOOD && tb_ledger_follow(ledger)) {
    int32_t length = ledger->length;
    if (nogoods->seen_length == length)
      return true;
    while (nogoods->seen_length < length && length == ledger->length && nogoods->broken == TB_NO_NOGOOD)
      tell_watchers(nogoods, tb_fact_about(ledger, ledger->options[nogoods->seen_length++]));
  }
  return false;
}

void tb_nogoods_undo(tb_nogoods *nogoods, int32_t level) {
  tb_ledger_undo(nogoods->ledger, level);
  nogoods->seen_length = TB_MIN(nogoods->seen_length, nogoods->ledger->length);
  nogoods->broken = TB_NO_NOGOOD;
}

/* The lower, the more useful. */
static int32_t rank_of(const tb_nogood *nogood) {
  return TB_MIN(nogood->is_used ? nogood->levels / 2 : nogood->levels, MOST_RANK);
}

/* Moves it to the end of those kept, without the facts that hold for good, unless one is denied for good. */
static void keep(tb_nogoods *nogoods, const tb_nogood *nogood) {
  const uint8_t *fates = nogoods->ledger->fates;
  tb_nogood header = {.levels = nogood->levels}, *moved = tb_nogood_at(nogoods, nogoods->used);
  int32_t size = nogood->size;
  for (int32_t i = 0; i < size; i++) {
    tb_fact fact = nogood->facts[i];
    if (is_denied(fates, fact))
      return;
    if (!holds(fates, fact))
      moved->facts[header.size++] = fact;
  }
  *moved = header;
  take_last(nogoods);
}

void tb_nogoods_cull(tb_nogoods *nogoods) {
  int32_t end = nogoods->used, quotas[MOST_RANK + 1] = {0};
  for (int32_t place = FIRST_PLACE; place < end; place += HEADER_WORDS + tb_nogood_at(nogoods, place)->size) {
    const tb_nogood *nogood = tb_nogood_at(nogoods, place);
    quotas[rank_of(nogood)]++;
    nogoods->first_watcher[nogood->facts[0]] = nogoods->first_watcher[nogood->facts[1]] = TB_NO_NOGOOD;
  }
  /* From here on, by rank: how many of the oldest are to go. */
  for (int32_t rank = MOST_RANK, left = nogoods->count / 2; rank >= 0; left -= quotas[rank--])
    quotas[rank] = TB_MIN(quotas[rank], left);
  nogoods->used = FIRST_PLACE;
  nogoods->count = 0;
  for (int32_t place = FIRST_PLACE; place < end;) {
    const tb_nogood *nogood = tb_nogood_at(nogoods, place);
    place += HEADER_WORDS + nogood->size;
    if (quotas[rank_of(nogood)]-- <= 0)
      keep(nogoods, nogood);
  }
  tb_task_spend(nogoods->ledger->task, 2 * (uint64_t)end);
}
