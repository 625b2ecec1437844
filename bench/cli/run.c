/* tilebench run: config, plan, resume, execute, cross-check, record. */
#include "cli/commands.h"
#include "cli/run_flags.h"
#include "driver/artifacts.h"
#include "driver/differences.h"
#include "driver/execute.h"
#include "driver/jobs.h"
#include "driver/outputs.h"
#include "driver/plan_file.h"
#include "driver/preview.h"
#include "driver/replays.h"
#include "driver/resume.h"
#include "driver/setup.h"
#include "record/folder.h"
#include "record/journal.h"
#include "record/manifest.h"
#include "record/rewrite.h"
#include "record/verdict.h"
#include "show/summary.h"
#include "util/files.h"
#include "util/interrupt.h"
#include "util/memory.h"
#include "util/units.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_REREADS = 5 };

typedef struct {
  run_flags given;
  const char *shard;
  uint32_t shard_number, shard_count;
  machine here;
  int jobs;
  time_t started;
  past_run past; /* if a folder of results stands for the config */
  plan runs;
  json_object *setup;
  char *folder, *tag;
  resumption found;
  execution done;
} suite_run;

static bool parse_shard(const char *value, uint64_t *shard, uint64_t *shards, fault *why) {
  *shard = *shards = 1;
  if (!value)
    return true;
  const char *slash = strchr(value, '/');
  char *first = copy_prefix(value, strcspn(value, "/"));
  bool ok = slash && parse_whole(slash + 1, 1, MOST_SHARDS, shards, why) &&
            parse_whole(first, 1, *shards, shard, why);
  free(first);
  return ok || FAIL(why, "--shard: '%s' is not I/N with I from 1 to N, and N at most %d", value, MOST_SHARDS);
}

static bool plan_again(suite_run *s, const char *folder, fault *why) {
  if (!s->given.output)
    return FAIL(why, "%s is a folder; to run its results again, say with -o DIR where the new ones go",
                folder);
  if (!run_flags_plan_again(&s->given, folder, s->jobs, &s->past, &s->runs, why))
    return false;
  for (size_t i = 0; i < s->past.lost.count; i++)
    warn("%s", s->past.lost.items[i]);
  if (s->past.lost.count > 0 && !s->given.request.strategies)
    return FAIL(
        why,
        "not all of %s can be run; start from the folder that has those files, or choose with --strategies",
        folder);
  print_differences(&s->past, &s->runs, &s->here, s->jobs);
  return true;
}

static bool prepare(suite_run *s, const char *config_path, fault *why) {
  uint64_t shard, shards;
  machine_survey(&s->here);
  s->jobs = jobs_start(&s->here, s->given.jobs ? (int)s->given.jobs : s->here.default_jobs);
  if (!parse_shard(s->shard, &shard, &shards, why) ||
      !(path_is_folder(config_path) ? plan_again(s, config_path, why)
                                    : run_flags_plan(&s->given, config_path, s->jobs, &s->runs, why)))
    return false;
  s->shard_number = (uint32_t)shard;
  s->shard_count = (uint32_t)shards;
  char *folder = run_flags_folder(&s->given, &s->runs);
  s->folder = s->shard && !s->given.output ? shard_folder(folder, (uint32_t)shard, (uint32_t)shards)
                                           : copy_string(folder);
  free(folder);
  outputs_recall(&s->runs, s->folder);
  return manifest_check_format(s->folder, why);
}

static bool look_at_folder(suite_run *s, bool fresh, fault *why) {
  plan_choose_shard(&s->runs, s->shard_number, s->shard_count);
  past_run_narrow(&s->past, &s->runs);
  resumption_free(&s->found);
  return resume_scan(&s->runs, s->folder, fresh, &s->found, why);
}

/* Without --tag, the folder keeps its tag as long as it keeps its code. Returns whether the tag is new. */
static bool choose_tag(suite_run *s) {
  const size_t *stale = s->found.stale_by_reason;
  bool has_new_code = stale[STALE_BUILD] || stale[STALE_PLUGIN] || stale[STALE_COMMAND] || stale[STALE_FRESH];
  char *old = manifest_tag(s->folder);
  const char *chosen = s->given.tag ? s->given.tag : has_new_code ? NULL : old;
  bool is_new = strcmp(old ? old : "", chosen ? chosen : "") != 0;
  if (is_new && !s->given.tag)
    warn("the tag '%s' is dropped, since its rows are; give the new code one with --tag", old);
  s->tag = chosen && *chosen ? copy_string(chosen) : NULL;
  free(old);
  return is_new;
}

static bool write_manifest(suite_run *s, bool is_over, fault *why) {
  s->setup = s->setup ? s->setup : setup_record(&s->runs, s->folder, why);
  if (!s->setup)
    return false;
  if (s->past.is_narrowed)
    json_set(s->setup, "is_narrowed", json_new_boolean(true));
  size_t to_do = plan_count(&s->runs, SLOT_TO_DO, SLOT_TO_DO);
  manifest contents = {.config = &s->runs.loaded,
                       .started = s->started,
                       .is_complete = is_over && to_do == 0,
                       .planned_runs = s->runs.table.row_count + to_do,
                       .jobs = s->jobs,
                       .threads = s->done.threads,
                       .shard = s->shard,
                       .here = &s->here,
                       .instances_key = plan_instances_key(&s->runs),
                       .strategies_key = plan_strategies_key(&s->runs),
                       .overrides = run_flags_words(&s->given),
                       .tag = s->tag,
                       .setup = s->setup};
  bool ok = manifest_write(s->folder, &contents, why);
  word_list_free(&contents.overrides);
  return ok;
}

static bool write_plan(const suite_run *s, fault *why) {
  char *path = path_join(s->folder, PLAN_FILE);
  text lines = {0};
  plan_add_csv(&s->runs, &lines);
  bool ok = write_file(path, lines.bytes, lines.length, why);
  text_free(&lines);
  free(path);
  return ok;
}

static void announce(const suite_run *s) {
  size_t to_do = plan_count(&s->runs, SLOT_TO_DO, SLOT_TO_DO);
  text said = {0};
  text_add_printable(&said, s->runs.loaded.name);
  text_addf(&said, ": %zu run%s to do with %d job%s, %zu row%s reused", to_do, to_do == 1 ? "" : "s", s->jobs,
            s->jobs == 1 ? "" : "s", s->found.reused, s->found.reused == 1 ? "" : "s");
  if (s->found.returned > 0)
    text_addf(&said, " (%zu brought back)", s->found.returned);
  if (s->found.left_alone > 0)
    text_addf(&said, ", %zu left alone", s->found.left_alone);
  if (s->found.aside_name && s->found.stale_count > 0)
    text_addf(&said, ", %zu moved aside to %s", s->found.stale_count, s->found.aside_name);
  else if (s->found.stale_count > 0)
    text_addf(&said, ", %zu to move aside", s->found.stale_count);
  fprintf(stderr, "%s\n", said.bytes);
  text_free(&said);
  resume_explain(&s->found);
}

/* Makes the runs that are to do, and writes runs.csv afresh. After a failure, the journal still has the rows.
 */
static bool fill_folder(suite_run *s, bool is_news, fault *why) {
  plan *runs = &s->runs;
  if (!execute(runs, s->folder, &s->here, s->jobs, &s->done, why))
    return false;
  if (s->done.is_disturbed)
    return FAIL(why, "%s/" RUNS_FILE " keeps being changed by something else", s->folder);
  if (runs->loaded.depths)
    replay_for_depths(runs, &s->here, s->jobs);
  if (interrupt_signal() && runs->table.row_count > ROWS_SORTED_AT_INTERRUPT)
    return write_manifest(s, false, why);
  cross_check_table(&runs->table);
  if (!run_table_rewrite(&runs->table, s->folder, NULL, NULL, why)) {
    s->done.is_disturbed = runs->table.has_moved_rows;
    return false;
  }
  journal_discard(s->folder);
  return artifacts_keep_failures(runs, s->folder, why) && (!is_news || write_manifest(s, true, why));
}

/* Someone edited runs.csv meanwhile, so it is taken up as a new run would take it. */
static bool refill_folder(suite_run *s, fault *why) {
  warn("%s/" RUNS_FILE " was edited during the run, and is read again", s->folder);
  s->done.is_disturbed = s->runs.table.has_moved_rows = false;
  if (!journal_recover(s->folder, why) || !look_at_folder(s, false, why) ||
      !resume_commit(&s->runs, s->folder, &s->found, why))
    return false;
  announce(s);
  return fill_folder(s, true, why);
}

static bool run_and_record(suite_run *s, fault *why) {
  plan *runs = &s->runs;
  if (folder_lock(s->folder, why) < 0 || !journal_recover(s->folder, why) ||
      !look_at_folder(s, s->given.fresh, why))
    return false;
  /* With nothing to change, the manifest goes on saying where and when the rows were made. But a
   * shard must name the suite as it now is, or a merge would take it for part of another. */
  bool is_news =
      choose_tag(s) || plan_count(runs, SLOT_TO_DO, SLOT_TO_DO) > 0 || resume_has_changes(runs, &s->found) ||
      !manifest_is_complete(s->folder) ||
      (s->shard && !manifest_has_keys(s->folder, plan_instances_key(runs), plan_strategies_key(runs)));
  if (!resume_commit(runs, s->folder, &s->found, why))
    return false;
  announce(s);
  warn_of_crowding(runs, &s->here, s->jobs);
  if ((s->shard && !write_plan(s, why)) || (is_news && !write_manifest(s, false, why)))
    return false;
  bool ok = fill_folder(s, is_news, why);
  for (int rereads = 0; !ok && s->done.is_disturbed && !interrupt_signal() && rereads < MOST_REREADS;
       rereads++)
    ok = refill_folder(s, why);
  return ok;
}

static int conclude(suite_run *s) {
  const execution *done = &s->done;
  print_summary(&s->runs.table);
  if (done->threads < s->jobs)
    warn("OpenMP gave %d of the %d threads asked for; see OMP_THREAD_LIMIT and OMP_DYNAMIC", done->threads,
         s->jobs);
  if (done->held_up > 0)
    warn("in %zu of %zu longer runs, wall time far exceeded CPU time: the machine is busy, so lower --jobs "
         "or stop other work",
         done->held_up, done->long_runs);
  if (done->hint)
    warn("%s", done->hint);
  size_t failures = print_failures(&s->runs.table, s->folder);
  text said = {0};
  text_add_printable(&said, s->folder);
  fprintf(stderr, "Results are in %s/" RUNS_FILE "\n", said.bytes);
  text_free(&said);
  return failures > 0 ? EXIT_WRONG : EXIT_DONE;
}

static int run_suite(suite_run *s, const char *config_path) {
  fault why;
  interrupt_catch();
  int exit_code = prepare(s, config_path, &why) ? EXIT_DONE : EXIT_BAD_INPUT;
  if (exit_code == EXIT_DONE && s->given.dry_run && look_at_folder(s, s->given.fresh, &why)) {
    announce(s);
    warn_of_crowding(&s->runs, &s->here, s->jobs);
    print_dry_run(&s->runs, s->jobs);
    return EXIT_DONE;
  }
  if (exit_code == EXIT_DONE && (s->given.dry_run || !run_and_record(s, &why)))
    exit_code = s->done.has_code_changed ? EXIT_BAD_INPUT : EXIT_CANNOT_WRITE;
  if (interrupt_signal()) {
    fprintf(stderr, "tilebench: interrupted after %zu runs; the same command%s goes on from here\n",
            s->done.made, s->given.fresh ? " without --fresh" : "");
    return EXIT_BY_SIGNAL + interrupt_signal();
  }
  if (exit_code == EXIT_CANNOT_WRITE && s->done.made > 0)
    fault_set(&why, "%s\nThe rows that were written are safe, and the same command goes on from them.",
              why.message);
  return exit_code == EXIT_DONE ? conclude(s) : complain(&why, exit_code);
}

int run_command(int count, char **arguments) {
  suite_run s = {.started = time(NULL)};
  const flag flags[] = {
      RUN_FLAGS(s.given),
      {.name = "shard",
       .type = FLAG_STRING,
       .target = &s.shard,
       .value_name = "I/N",
       .help = "only part I of N, into results/NAME/shard-I-of-N unless -o is given"},
  };
  const syntax form = {
      .name = "run",
      .usage = "CONFIG|RESULTS-DIR [FLAGS]",
      .summary =
          "Runs a suite, and records each run in runs.csv. Rows that still apply are reused.\n"
          "Given a folder of results, it runs them again into -o DIR, and says what differs in the set-up.",
      .flags = flags,
      .flag_count = COUNT_OF(flags),
      .least_operands = 1,
      .most_operands = 1};
  command_line line;
  int exit_code = parse_command_line(&form, count, arguments, &line) ? run_suite(&s, line.operands.items[0])
                                                                     : line.exit_code;
  plan_free(&s.runs);
  past_run_free(&s.past);
  json_object_put(s.setup);
  resumption_free(&s.found);
  free(s.done.hint);
  free(s.folder);
  free(s.tag);
  free(s.given.request.only.items);
  return exit_code;
}
