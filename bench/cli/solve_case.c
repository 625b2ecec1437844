#include "cli/solve_case.h"

#include "check/blame.h"
#include "cli/solve_tilings.h"
#include "cli/solve_trace.h"
#include "formats/form.h"
#include "formats/instance_write.h"
#include "show/drawing.h"
#include "show/hints.h"
#include "show/progress_line.h"
#include "show/result_json.h"
#include "show/solution.h"
#include "solvers/seeds.h"
#include "util/files.h"
#include "util/interrupt.h"
#include "util/memory.h"
#include "util/units.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <tilebench/verify.h>
#include <unistd.h>

enum { MOST_HINTS = 5, NOTICEABLE_NS = 1000000, BLAME_SECONDS = 10 };

bool draws_many(const solve_job *job) {
  return job->all || job->sample;
}

static void print_text(text *out) {
  fwrite(text_string(out), 1, out->length, stdout);
  text_clear(out);
}

static void print_drawing(const tb_instance *instance, const tb_result *result, FILE *out) {
  bool has_witness = result->witness_state == TB_WITNESS_VALID;
  if (!has_witness && !form_of(instance)->has_grid) /* a board is worth seeing even so */
    return;
  text drawn = {0};
  show_witness(instance, result->witness, has_witness ? result->witness_count : 0, wants_colour(fileno(out)),
               &drawn);
  fprintf(out, "%s\n", text_string(&drawn));
  text_free(&drawn);
}

static void explain_stop(const tb_result *result, text *out) {
  text_addf(out, "%s after %" PRIu64 " nodes; the answer is at least %s", tb_status_name(result->status),
            result->nodes, result->lower);
  if (result->upper)
    text_addf(out, " and at most %s", result->upper);
  if (result->estimate_log10 >= 0)
    text_addf(out, "; the whole tree has an estimated %s nodes",
              show_estimate(result->estimate_log10).string);
}

/* Only for the first few cases: more would bury the answers of a long file, and each may take a search. */
static void explain_surprise(solve_job *job, const tb_instance *instance, const tb_result *result,
                             text *out) {
  job->surprises++;
  if (job->surprises > MOST_HINTS)
    return;
  char *hint = hint_for(instance, result->lower);
  if (!hint && result->note[0])
    hint = format_string("no tiling: %s", result->note);
  if (hint)
    text_add_printable(out, hint);
  free(hint);
}

static int exit_code_of(const tb_result *result) {
  if (result->witness_state == TB_WITNESS_INVALID)
    return EXIT_WRONG;
  return result->status == TB_SOLVED ? EXIT_DONE : EXIT_AT_LIMIT;
}

int worse_exit_code(int a, int b) {
  return a == EXIT_DONE || (b != EXIT_DONE && b < a) ? b : a;
}

/* Says on stderr what the answer alone does not, and returns the exit code that the case asks for. */
static int comment(solve_job *job, size_t number, const tb_instance *instance, const tb_result *result) {
  text said = {0};
  int exit_code = exit_code_of(result);
  if (result->status == TB_UNSUPPORTED)
    text_add(&said, "unsupported by this strategy: ");
  if (exit_code == EXIT_DONE && may_surprise(instance, result->lower))
    explain_surprise(job, instance, result, &said);
  else if (result->note[0])
    text_add_printable(&said, result->note);
  else if (exit_code == EXIT_AT_LIMIT && !job->json)
    explain_stop(result, &said);
  if (said.length > 0) {
    fflush(stdout);
    fprintf(stderr, "tilebench: case %zu: %s\n", number, said.bytes);
  }
  text_free(&said);
  return exit_code;
}

/* Likewise for the strategy of --versus. */
static int comment_on_rival(size_t number, const tb_result *own, const tb_result *rival) {
  text said = {0};
  int exit_code = exit_code_of(rival);
  if (exit_code != EXIT_DONE && rival->note[0]) {
    text_add(&said, rival->status == TB_UNSUPPORTED ? "unsupported by this strategy: " : "");
    text_add_printable(&said, rival->note);
  } else if (exit_code != EXIT_DONE) {
    explain_stop(rival, &said);
  } else if (own->status == TB_SOLVED && strcmp(own->lower, rival->lower) != 0) {
    text_addf(&said, "its answer is %s, but that of --strategy is %s", rival->lower, own->lower);
    exit_code = EXIT_WRONG;
  }
  if (said.length > 0) {
    fflush(stdout);
    fprintf(stderr, "tilebench: case %zu: --versus: %s\n", number, said.bytes);
  }
  text_free(&said);
  return exit_code;
}

static void print_counters(size_t number, const tb_result *result) {
  text said = {0};
  for (int64_t i = 0; i < result->counter_count; i++) {
    const tb_counter_stats *counter = &result->counters[i];
    text_addf(&said, "%s%s.%s = %" PRIu64, i > 0 ? ", " : "", counter->owner, counter->name, counter->value);
  }
  fflush(stdout);
  fprintf(stderr, "tilebench: case %zu: %s\n", number, text_string(&said));
  text_free(&said);
}

static bool write_svg(const char *path, const tb_instance *instance, const tb_result *result, fault *why) {
  text image = {0};
  draw_witness_svg(instance, result->witness,
                   result->witness_state == TB_WITNESS_VALID ? result->witness_count : 0, &image);
  bool ok = write_file(path, image.bytes, image.length, why);
  text_free(&image);
  return ok;
}

static const char *const VERDICTS[] = {
    [TB_VERIFIED] = "verified", [TB_CONTRADICTED] = "contradicted", [TB_NOT_VERIFIED] = "not verified"};

/* Returns the exit code that it asks for. */
static int print_verification(size_t number, const tb_verification *check) {
  fflush(stdout);
  fprintf(stderr, "tilebench: case %zu: %s by %s", number, VERDICTS[check->verdict], check->route);
  if (check->verdict == TB_CONTRADICTED)
    fprintf(stderr, ", which gives %s..%s", check->lower ? check->lower : "",
            check->upper ? check->upper : "");
  fputc('\n', stderr);
  return check->verdict == TB_VERIFIED       ? EXIT_DONE
         : check->verdict == TB_CONTRADICTED ? EXIT_WRONG
                                             : EXIT_AT_LIMIT;
}

static json_object *verification_to_json(const tb_verification *check) {
  json_object *object = json_new_object();
  json_set(object, "verdict", json_new_string(VERDICTS[check->verdict]));
  json_set(object, "route", json_new_string(check->route));
  json_set(object, "lower", json_new_string(check->lower));
  json_set(object, "upper", json_new_string(check->upper));
  return object;
}

static void print_json(const gallery *shown, const tb_result *result, const tb_verification *check) {
  const tb_instance *instance = shown->instance;
  json_object *object = json_new_object();
  result_set_json(object, instance, own_origin(instance), result);
  uint64_t seed = solver_seed(&shown->job->solver, shown->job->seed);
  json_set(object, "seed", seed == UNKNOWN && seed != shown->job->seed ? NULL : json_new_whole(seed));
  if (shown->job->with_board && tb_instance_form(instance) == TB_PUZZLE)
    board_set_json(object, instance);
  if (draws_many(shown->job))
    tilings_set_json(object, instance, own_origin(instance), shown->kept, shown->kept_count);
  if (check)
    json_set(object, "verification", verification_to_json(check));
  puts(json_on_one_line(object));
  json_object_put(object);
}

static void print_result(const gallery *shown, const tb_result *result, const tb_verification *check,
                         tracer *tree) {
  const solve_job *job = shown->job;
  bool is_trusted = result->status == TB_SOLVED && result->witness_state != TB_WITNESS_INVALID &&
                    !(check && check->verdict == TB_CONTRADICTED);
  const char *answer = is_trusted ? result->lower : "?";
  text out = {0};
  if (job->trace)
    tracer_finish(tree, result, answer, &out);
  if (!job->json && !trace_is_a_document(job))
    text_addf(&out, "%s\n", answer);
  print_text(&out);
  text_free(&out);
  if (job->json)
    print_json(shown, result, check);
  if (job->show && !draws_many(job))
    print_drawing(shown->instance, result, stdout);
  if (result->wall_ns > NOTICEABLE_NS) /* someone may be waiting for it */
    fflush(stdout);
}

/* Nobody can add --show to a run that they have had to interrupt. */
static bool would_lose_witness(const solve_job *job, const tb_result *result) {
  bool is_shown = job->json || job->show || job->svg || draws_many(job);
  return result->status == TB_INTERRUPTED && result->witness_state == TB_WITNESS_VALID && !is_shown &&
         !tb_problem_at(job->problem)->is_exact_cover;
}

/* Returns the exit code that the case asks for. */
static int report_case(solve_job *job, size_t number, gallery *shown, const tb_result *result,
                       const tb_verification *check, tracer *tree) {
  if (!job->json)
    print_result(shown, result, check, tree);
  bool is_cut_short = draws_many(job) && !gallery_finish(shown, result);
  if (job->json)
    print_result(shown, result, check, tree);
  int exit_code = comment(job, number, shown->instance, result);
  if (job->versus)
    exit_code = worse_exit_code(exit_code, comment_on_rival(number, result, &tree->rival_result));
  if (is_cut_short && exit_code == EXIT_DONE)
    exit_code = EXIT_AT_LIMIT;
  if (check && exit_code == EXIT_DONE)
    exit_code = print_verification(number, check);
  if (result->counter_count > 0 && !job->json)
    print_counters(number, result);
  if (would_lose_witness(job, result))
    print_drawing(shown->instance, result, stderr);
  fault why;
  if (job->svg && !write_svg(job->svg, shown->instance, result, &why))
    exit_code = complain(&why, EXIT_CANNOT_WRITE);
  job->svg = NULL;
  return exit_code;
}

int solve_case(solve_job *job, size_t number, tb_instance *instance) {
  gallery shown = gallery_open(job, instance);
  tb_request request = {.strategy = job->solver.strategy,
                        .options = &job->solver.options,
                        .limits = job->all ? gallery_limits(&shown) : job->limits,
                        .threads = (int32_t)job->threads,
                        .cancel = interrupt_flag(),
                        .want_depths = job->depths,
                        .want_estimate = true,
                        .seed = solver_seed(&job->solver, job->seed)};
  tracer tree = {0};
  if (job->trace)
    tracer_watch(&tree, job, number, instance, &request);
  progress_line progress = {.case_number = number};
  progress_line_listen(&progress, &request);
  tb_result result;
  must_allocate(tb_solve(instance, &request, &result, NULL)); /* the instance and request were checked */
  progress_line_clear(&progress);
  if (job->svg || (job->show && !draws_many(job)))
    gallery_find_witness(&shown, &result);
  tb_verification *check = NULL;
  if (job->verify && result.status == TB_SOLVED) {
    check = tb_verify(instance, &request, &result, NULL);
    must_allocate(check != NULL);
  }
  int exit_code = report_case(job, number, &shown, &result, check, &tree);
  tracer_free(&tree);
  tb_verification_free(check);
  gallery_free(&shown);
  tb_result_free(&result);
  return exit_code;
}

int stream_case(const solve_job *job, const tb_instance *instance) {
  gallery shown = gallery_open(job, instance);
  bool is_whole = gallery_finish(&shown, NULL);
  gallery_free(&shown);
  return is_whole ? EXIT_DONE : EXIT_AT_LIMIT;
}

int blame_case(const solve_job *job, const tb_instance *instance) {
  tb_request request = {.strategy = job->solver.strategy,
                        .options = &job->solver.options,
                        .limits = job->limits,
                        .seed = solver_seed(&job->solver, job->seed)};
  if (!request.limits.time_ns)
    request.limits.time_ns = job->limits.cpu_ns ? job->limits.cpu_ns : BLAME_SECONDS * NS_A_SECOND;
  tb_instance room;
  blame done = blame_rules(merged_instance(instance, &room), &request);
  text out = {0};
  if (!interrupt_signal())
    write_blame(&done, &out);
  print_text(&out);
  text_free(&out);
  audit_end end = done.found.end;
  bool is_wrong = end == AUDIT_UNSOUND || end == AUDIT_CRASHED || done.found.answer_differs;
  blame_free(&done);
  tb_instance_free(&room);
  return is_wrong ? EXIT_WRONG : end == AUDIT_SOUND ? EXIT_DONE : EXIT_AT_LIMIT;
}
