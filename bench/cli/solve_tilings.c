#include "cli/solve_tilings.h"

#include "formats/form.h"
#include "show/solution.h"
#include "util/interrupt.h"
#include "util/memory.h"
#include "util/units.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <tilebench/tilings.h>
#include <unistd.h>

enum { MOST_HELD_BYTES = 1 << 20 };

tb_limits gallery_limits(const gallery *shown) {
  tb_limits limits = shown->job->limits;
  if (limits.time_ns)
    limits.time_ns -= LESSER(monotonic_ns() - shown->started_ns, limits.time_ns - 1);
  if (limits.cpu_ns)
    limits.cpu_ns -= LESSER(own_cpu_ns() - shown->started_cpu_ns, limits.cpu_ns - 1);
  return limits;
}

static tb_request request_within(const gallery *shown, tb_limits limits) {
  return (tb_request){.limits = limits, .threads = (int32_t)shown->job->threads, .cancel = interrupt_flag()};
}

static void print_held(gallery *shown) {
  fwrite(text_string(&shown->held), 1, shown->held.length, stdout);
  text_clear(&shown->held);
}

static void stream_tiling(const gallery *shown, placement_list tiling) {
  json_object *line = json_new_object();
  witness_set_json(line, shown->instance, own_origin(shown->instance), tiling);
  puts(json_on_one_line(line));
  fflush(stdout);
  json_object_put(line);
}

static void keep_tiling(gallery *shown, placement_list tiling) {
  tiling.items = memcpy(NEW(tb_placement, tiling.count), tiling.items, tiling.count * sizeof *tiling.items);
  *APPEND(shown->kept, shown->kept_count) = tiling;
}

static void draw_tiling(gallery *shown, placement_list tiling) {
  show_witness(shown->instance, tiling.items, tiling.count, wants_colour(STDOUT_FILENO), &shown->held);
  bool has_empty_lines = tb_grid_layers(&shown->instance->board) > 1;
  text_add(&shown->held, has_empty_lines ? "\n\n" : "\n");
  if (!shown->holds_back)
    print_held(shown);
}

/* Every listing has the same order, so a second one passes over what the first has taken. */
static bool take_tiling(const tb_placement *placements, int32_t count, void *context) {
  gallery *shown = context;
  shown->seen++;
  if (shown->seen <= shown->drawn)
    return true;
  shown->drawn++;
  placement_list tiling = {placements, count};
  if (shown->job->stream)
    stream_tiling(shown, tiling);
  else if (shown->job->json)
    keep_tiling(shown, tiling);
  else
    draw_tiling(shown, tiling);
  return shown->drawn < shown->wanted && shown->held.length < MOST_HELD_BYTES && !ferror(stdout);
}

static tb_status draw_tilings(gallery *shown, tb_limits limits) {
  const solve_job *job = shown->job;
  tb_request request = request_within(shown, limits);
  tb_result result;
  shown->seen = 0;
  if (job->sample)
    must_allocate(tb_sample_tilings(shown->instance, &request, job->sample, job->seed, take_tiling, shown,
                                    &result, NULL));
  else
    must_allocate(tb_list_tilings(shown->instance, &request, take_tiling, shown, &result, NULL));
  tb_status status = result.status;
  tb_result_free(&result);
  shown->is_complete = status == TB_SOLVED || shown->drawn == shown->wanted;
  return status;
}

gallery gallery_open(const solve_job *job, const tb_instance *instance) {
  gallery shown = {.job = job,
                   .instance = instance,
                   .started_ns = monotonic_ns(),
                   .started_cpu_ns = job->limits.cpu_ns ? own_cpu_ns() : 0,
                   .wanted = GREATER(job->all, job->sample)};
  if (job->all && (job->limits.time_ns || job->limits.cpu_ns) && !job->stream) {
    tb_limits half = job->limits;
    half.time_ns -= half.time_ns / 2;
    half.cpu_ns -= half.cpu_ns / 2;
    shown.holds_back = true;
    draw_tilings(&shown, half);
    shown.holds_back = false;
  }
  return shown;
}

/* Whether the answer shows that there is no further tiling to search for. */
static bool has_drawn_all(const gallery *shown, const tb_result *answer) {
  uint64_t count;
  fault unused;
  if (!answer || answer->status != TB_SOLVED || !parse_whole(answer->lower, 0, shown->drawn, &count, &unused))
    return false;
  return count == 0 || tb_problem_at(shown->instance->problem)->goal == TB_GOAL_COUNT;
}

bool gallery_finish(gallery *shown, const tb_result *answer) {
  print_held(shown);
  if (shown->is_complete || interrupt_signal() || has_drawn_all(shown, answer))
    return true;
  tb_status status = draw_tilings(shown, gallery_limits(shown));
  if (shown->is_complete || status == TB_INTERRUPTED)
    return true;
  fflush(stdout);
  warn("a limit stopped the %s of %ss after %" PRIu64 " (%s)", shown->job->sample ? "sampling" : "listing",
       form_of(shown->instance)->solution_word, shown->drawn, tb_status_name(status));
  return false;
}

static bool stop_at_first(const tb_placement *placements, int32_t count, void *context) {
  tb_result *answer = context;
  answer->witness = memcpy(NEW(tb_placement, count), placements, count * sizeof *placements);
  answer->witness_count = count;
  answer->witness_state = TB_WITNESS_VALID;
  return false;
}

void gallery_find_witness(const gallery *shown, tb_result *answer) {
  bool has_tilings = tb_problem_at(shown->instance->problem)->is_exact_cover && answer->lower &&
                     strcmp(answer->lower, "0") != 0;
  if (!has_tilings || answer->witness_state != TB_WITNESS_NONE)
    return;
  tb_request request = request_within(shown, gallery_limits(shown));
  tb_result listed;
  must_allocate(tb_list_tilings(shown->instance, &request, stop_at_first, answer, &listed, NULL));
  tb_result_free(&listed);
}

void gallery_free(gallery *shown) {
  for (size_t i = 0; i < shown->kept_count; i++)
    free((tb_placement *)shown->kept[i].items);
  free(shown->kept);
  text_free(&shown->held);
}
