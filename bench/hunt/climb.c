/* The second stage: hill climbing. Several lineages each follow one start, and never mix, so that the finds
 * differ. In each round they send out short walks and move to the best end; now and then the weaker half
 * goes.
 *
 * Almost any ratio can be raised by a larger tree, at a higher cost for each trial. So a lineage starts under
 * a low ceiling on nodes, where trials are cheap and only A's tree can give way, and raises it when it
 * stalls. */
#include "check/cuts.h"
#include "formats/form.h"
#include "hunt/progress.h"
#include "hunt/save.h"
#include "hunt/trials.h"
#include "util/memory.h"

#include <stdlib.h>

enum {
  ROUNDS = 60,
  WALK_WORK = 60000,
  CEILING_GROWTH = 2,
  LEADER_GROWTH = 16, /* past the usual ceiling, where there is no work for many small rises */
  MOST_DESCENT_CUTS = 100,
  WANTED_GAIN = 40,  /* over the best start; the leader's ceiling rises until there is room for that */
  CEILING_PARTS = 2, /* but a run never takes more than this part of the work */
  LEAST_ROOM = 14,   /* a side may grow to this, or by half */
  TINY_BULK = 75,    /* that of 5x5; up to here, a random board often has a tiling */
  SMALL_BULK = 200,  /* about that of 8x8; up to here, size is no fault */
};

/* Less of a gain in a round is a stall. */
static const double LEAST_GAIN = 1.1;
/* Of its merit, a walk keeps at least so much in a step. */
static const double DOWNHILL_SHARE = 0.85;

typedef struct {
  const find *start;
  find best;
  bool wants_solution;
  uint64_t ceiling;
  int32_t longest_side;
  double credit; /* of work, which is negative after a costly round */
  double merit_before;
} lineage;

typedef struct {
  lineage *line;
  find end;
  uint64_t allowed, spent;
} short_walk;

typedef enum {
  STANDING_NONE,
  STANDING_DULL,   /* neither strategy searches */
  STANDING_ASTRAY, /* it is too hard, or lacks a solution that is wanted */
  STANDING_RANKED,
} standing;

static standing standing_of(const lineage *line, duel fought) {
  if (!has_ratio(fought))
    return fought.end == DUEL_TOO_HARD ? STANDING_ASTRAY : STANDING_NONE;
  if (fought.nodes[RIVAL_A] <= 1 && fought.nodes[RIVAL_B] <= 1)
    return STANDING_DULL;
  return fought.has_solution || !line->wants_solution ? STANDING_RANKED : STANDING_ASTRAY;
}

static int32_t longest_side_of(const tb_instance *instance) {
  instance_size size = form_of(instance)->measure(instance);
  return GREATER(size.height, size.width);
}

/* Growth must pay for itself, which keeps instances compact enough to learn from. */
static double size_penalty(const find *found) {
  return (double)GREATER(bulk_of(&found->instance), SMALL_BULK);
}

/* A ratio that is only a bound counts half, so that a lineage settles on exact ones just under its ceiling. A
 * command may run past the ceiling, and is treated alike. */
static double merit_of(const lineage *line, const find *found) {
  duel fought = found->fought;
  if (standing_of(line, fought) != STANDING_RANKED)
    return 0;
  bool is_within = fought.end == DUEL_EXACT && fought.nodes[RIVAL_B] <= line->ceiling;
  fought.nodes[RIVAL_B] = LESSER(fought.nodes[RIVAL_B], line->ceiling);
  return ratio_of(fought) / (is_within ? 1 : 2) / size_penalty(found);
}

/* Whether the newcomer has at least this share of the holder's merit. Without a ratio to go by, the way out
 * is to get smaller. */
static bool may_succeed(const lineage *line, const find *newcomer, const find *holder, double share) {
  standing new_standing = standing_of(line, newcomer->fought);
  standing old_standing = standing_of(line, holder->fought);
  if (new_standing != old_standing || new_standing == STANDING_NONE)
    return new_standing > old_standing;
  if (new_standing == STANDING_RANKED)
    return merit_of(line, newcomer) >= share * merit_of(line, holder);
  return bulk_of(&newcomer->instance) <= GREATER(bulk_of(&holder->instance), TINY_BULK);
}

/* It may go a little downhill, and ends at the last of the best instances that it met. */
static void take_walk(hunter *mine, size_t index, void *context) {
  short_walk *walk = (short_walk *)context + index;
  const lineage *line = walk->line;
  uint64_t random = task_seed(mine);
  find here = find_copy(&line->best);
  while (mine->spent < walk->allowed && !task_is_over(mine)) {
    find child;
    if (!vary_find(mine, &here, &random, &child))
      continue;
    if (longest_side_of(&child.instance) <= line->longest_side)
      try_find(mine, &child, line->ceiling, DOWNHILL_SHARE * merit_of(line, &here) * size_penalty(&child));
    if (may_succeed(line, &child, &walk->end, 1)) {
      find copy = find_copy(&child);
      find_replace(&walk->end, &copy);
    }
    if (may_succeed(line, &child, &here, DOWNHILL_SHARE))
      find_replace(&here, &child);
    find_free(&child);
  }
  find_free(&here);
  walk->spent = mine->spent;
  progress_add(mine->all, mine->spent);
}

typedef struct {
  hunter *mine;
  lineage *line;
  int cuts_left;
} descent;

static cut_ruling judge_descent(const tb_instance *smaller, void *context) {
  descent *work = context;
  lineage *line = work->line;
  if (has_ratio(line->best.fought) || work->cuts_left-- <= 0 || task_is_over(work->mine))
    return CUT_NO_MORE;
  if (!tb_instance_check(smaller, NULL, NULL))
    return CUT_REFUSED;
  find cut = find_new(smaller, line->best.start);
  try_find(work->mine, &cut, line->ceiling, 0);
  bool is_kept = may_succeed(line, &cut, &line->best, 1);
  if (is_kept)
    find_replace(&line->best, &cut);
  find_free(&cut);
  return is_kept ? CUT_KEPT : CUT_REFUSED;
}

/* Its start is tried again under its own ceiling. From one that was too hard all along, some lineages take
 * the short way down, by halves. */
static void enter_lineage(hunter *mine, size_t index, void *context) {
  lineage *line = (lineage *)context + index;
  duel fought = line->best.fought;
  if (fought.end == DUEL_TOO_HARD && !line->wants_solution) {
    const tb_instance *instance = &line->best.instance;
    cut_case(instance, cuts_of(instance)->offers, judge_descent, &(descent){mine, line, MOST_DESCENT_CUTS});
  } else if (has_ratio(fought) && GREATER(fought.nodes[RIVAL_A], fought.nodes[RIVAL_B]) > line->ceiling) {
    find again = find_new(&line->best.instance, line->best.start);
    try_find(mine, &again, line->ceiling, 0);
    find_replace(&line->best, &again);
  }
}

/* Where they are few, starts are followed more than once. */
static lineage *found_lineages(hunt *all, const find *starts, size_t start_count, size_t count) {
  lineage *lines = NEW(lineage, count);
  for (size_t i = 0; i < count; i++) {
    const find *start = &starts[i % start_count];
    uint64_t ceiling = (uint64_t)LESSER(4 * ratio_of(start->fought), USUAL_CEILING);
    if (i == 0 && has_ratio(start->fought)) /* the best start is followed as it is */
      ceiling = GREATER(ceiling, start->fought.nodes[RIVAL_B]);
    lines[i] = (lineage){.start = start,
                         .best = find_copy(start),
                         .wants_solution = i % 3 != 0,
                         .ceiling = GREATER(ceiling, LOWEST_CEILING),
                         .longest_side = GREATER(longest_side_of(&start->instance) * 3 / 2, LEAST_ROOM)};
  }
  run_tasks(all, count, enter_lineage, lines);
  return lines;
}

static lineage *leader_of(lineage *lines, size_t count) {
  lineage *leader = lines;
  for (lineage *line = lines; line < lines + count; line++)
    if (ratio_of(line->best.fought) > ratio_of(leader->best.fought))
      leader = line;
  return leader;
}

static uint64_t highest_ceiling(const hunt *all) {
  return all->work / CEILING_PARTS;
}

/* No work is thrown at a start so good that not even a quarter of the gain fits under any ceiling. */
static bool falls_short(const hunt *all, const lineage *leader) {
  double start_ratio = ratio_of(all->best_start.fought);
  bool is_within_reach = start_ratio * WANTED_GAIN / 4 <= (double)highest_ceiling(all);
  return is_within_reach && ratio_of(leader->best.fought) < WANTED_GAIN * start_ratio;
}

/* Half of it goes to a leader that falls short. */
static void deal_credit(const hunt *all, lineage *lines, size_t count, double work) {
  lineage *leader = leader_of(lines, count);
  if (falls_short(all, leader)) {
    work /= 2;
    leader->credit += work;
  }
  for (size_t i = 0; i < count; i++)
    lines[i].credit += work / (double)count;
}

static short_walk *plan_walks(lineage *lines, size_t count, size_t *walk_count) {
  short_walk *walks = NULL;
  for (lineage *line = lines; line < lines + count; line++) {
    uint64_t likely_cost = GREATER(WALK_WORK, line->ceiling);
    for (int64_t left = (int64_t)line->credit; left > 0; left -= (int64_t)likely_cost)
      *APPEND(walks, *walk_count) =
          (short_walk){.line = line, .allowed = LESSER((uint64_t)left, likely_cost)};
  }
  return walks;
}

static void raise_ceiling(const hunt *all, lineage *line, bool is_leader) {
  duel fought = line->best.fought;
  bool has_stalled = merit_of(line, &line->best) <= LEAST_GAIN * line->merit_before;
  bool is_near =
      fought.end == DUEL_TOO_HARD || (has_ratio(fought) && fought.nodes[RIVAL_B] > line->ceiling / 4);
  if (!has_stalled || !is_near)
    return;
  uint64_t raised = LESSER(CEILING_GROWTH * line->ceiling, USUAL_CEILING);
  if (line->ceiling >= USUAL_CEILING && is_leader && falls_short(all, line))
    raised = LEADER_GROWTH * line->ceiling;
  uint64_t most = LESSER(limits_for(all, line->best.start.family).nodes, highest_ceiling(all));
  line->ceiling = GREATER(line->ceiling, LESSER(raised, most));
}

static void play_round(hunt *all, lineage *lines, size_t count) {
  deal_credit(all, lines, count, (double)all->work / ROUNDS);
  for (lineage *line = lines; line < lines + count; line++)
    line->merit_before = merit_of(line, &line->best);
  size_t walk_count = 0;
  short_walk *walks = plan_walks(lines, count, &walk_count);
  run_tasks(all, walk_count, take_walk, walks);
  for (short_walk *walk = walks; walk < walks + walk_count; walk++) {
    lineage *line = walk->line;
    line->credit -= (double)walk->spent;
    if (may_succeed(line, &walk->end, &line->best, 1))
      find_replace(&line->best, &walk->end);
    find_free(&walk->end);
    bool is_its_last = walk + 1 == walks + walk_count || walk[1].line != line;
    if (is_its_last)
      raise_ceiling(all, line, line == leader_of(lines, count));
  }
  free(walks);
}

/* Keeps up to `most`, and returns how many. */
static size_t cull(lineage *lines, size_t count, size_t most) {
  hunt_start records[MOST_LINEAGES] = {0};
  size_t chosen[MOST_LINEAGES];
  lineage kept[MOST_LINEAGES];
  for (size_t i = 0; i < count; i++)
    records[i] = (hunt_start){.family = lines[i].best.start.family, .fought = lines[i].best.fought};
  size_t kept_count = choose_varied(records, count, most, chosen);
  for (size_t i = 0; i < kept_count; i++) {
    kept[i] = lines[chosen[i]];
    lines[chosen[i]] = (lineage){0};
  }
  for (size_t i = 0; i < count; i++) {
    find_free(&lines[i].best);
    lines[i] = i < kept_count ? kept[i] : (lineage){0};
  }
  return kept_count;
}

/* A start stands in until it is beaten: the best one by any lineage, and another by its own. */
static void update_finds(hunt *all, lineage *lines, size_t count, const find *best_start) {
  find candidates[2 * MOST_LINEAGES + 1];
  size_t listed = 0;
  for (const lineage *line = lines; line < lines + count; line++) {
    candidates[listed++] = line->best;
    if (line->start != best_start && ratio_of(line->best.fought) < ratio_of(line->start->fought))
      candidates[listed++] = *line->start;
  }
  if (ratio_of(leader_of(lines, count)->best.fought) < ratio_of(best_start->fought))
    candidates[listed++] = *best_start;
  choose_finds(all, candidates, listed);
}

bool climb(hunt *all, const find *starts, size_t start_count, fault *why) {
  size_t count = all->work >= USUAL_WORK / 8 ? MOST_LINEAGES : MOST_FINDS;
  progress_begin(all, "climbing", all->work);
  lineage *lines = found_lineages(all, starts, start_count, count);
  bool ok = true;
  for (int round = 1; ok && round <= ROUNDS && !hunt_is_over(all); round++) {
    play_round(all, lines, count);
    if (round == ROUNDS / 4 || round == ROUNDS / 2)
      count = cull(lines, count, GREATER(count / 2, MOST_FINDS));
    update_finds(all, lines, count, starts);
    ok = save_now_and_then(all, why);
  }
  for (size_t i = 0; i < count; i++)
    find_free(&lines[i].best);
  free(lines);
  return ok;
}
