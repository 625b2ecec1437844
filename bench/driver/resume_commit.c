/* Making a folder's files agree with what resume_scan found. */
#include "driver/label_cache.h"
#include "driver/resume.h"
#include "record/rewrite.h"
#include "record/row_writer.h"
#include "record/verdict.h"
#include "util/memory.h"

#include <stdio.h>
#include <stdlib.h>

static void relabel(void *context, const run_row *each, const char **cells) {
  label_cache *cache = context;
  const run_table *table = &cache->runs->table;
  const instance_label *label = label_of(cache, each->instance);
  cells[COLUMN_INSTANCE] = label->name;
  cells[COLUMN_FAMILY] = pool_string(&table->pool, table->all_series[each->series].family);
  cells[COLUMN_STRATEGY] = pool_string(&table->pool, table->all_series[each->series].label);
  cells[COLUMN_EXPECT] = label->expect ? label->expect : "";
  const suite *loaded = &cache->runs->loaded;
  const solver_config *solver = plan_solver_of_row(cache->runs, each);
  for (size_t i = 0; i < (solver ? described_column_count(loaded) : loaded->param_count); i++)
    cells[FIXED_COLUMNS + i] = described_cell(loaded, label, solver, i);
}

bool resume_has_changes(const plan *runs, const resumption *found) {
  bool any = found->stale_count > 0;
  for (size_t i = 0; !any && i < runs->table.row_count; i++)
    any = runs->table.rows[i].needs_relabel;
  return any;
}

/* A row is in its new file before it leaves the old one, so a kill can double it but not lose it. */
static bool copy_aside(run_table *table, const char *folder, resumption *found, fault *why) {
  bool ok = true;
  for (size_t i = found->source_count; ok && i-- > 0;) {
    row_source *source = &table->sources[i];
    bool is_runs_file = i == 0 && found->has_runs_file;
    fault unused;
    bool is_foreign = !source_is_reusable(source, &unused) && source->file.header.length > 0;
    if (is_runs_file ? found->stale_count == 0 && !is_foreign : !found->is_fresh)
      continue;
    free(found->aside_name);
    found->aside_name = aside_store(folder, &source->file, &found->leaving[i], found->is_fresh, why);
    ok = found->aside_name != NULL;
  }
  return ok;
}

static bool write_afresh(plan *runs, const char *folder, const resumption *found, fault *why) {
  run_table *table = &runs->table;
  if (found->has_runs_file && !found->is_untidy && !resume_has_changes(runs, found) &&
      table->source_count == 1 && run_table_shares_header(table, &table->sources[0]))
    return true;
  label_cache labels = {runs};
  cross_check_table(table);
  bool ok = run_table_rewrite(table, folder, relabel, &labels, why);
  label_cache_free(&labels);
  return ok;
}

bool resume_commit(plan *runs, const char *folder, resumption *found, fault *why) {
  char **paths = NEW(char *, found->source_count); /* the rewrite closes the sources */
  for (size_t i = 0; i < found->source_count; i++)
    paths[i] = copy_string(runs->table.sources[i].file.path);
  bool ok = copy_aside(&runs->table, folder, found, why) && write_afresh(runs, folder, found, why);
  for (size_t i = found->has_runs_file; ok && i < found->source_count; i++)
    ok = found->leaving[i].count == 0 || aside_remove(paths[i], &found->leaving[i], why);
  word_list_free(&(word_list){paths, found->source_count});
  return ok;
}

void resume_explain(const resumption *found) {
  for (size_t i = 0; i < found->flaws.count; i++)
    warn("%s", found->flaws.items[i]);
  for (int reason = REUSABLE + 1; reason < REUSE_VERDICTS; reason++) {
    size_t count = found->stale_by_reason[reason];
    if (count > 0)
      fprintf(stderr, "  %zu %s not reused: %s\n", count, count == 1 ? "row is" : "rows are",
              STALE_REASONS[reason]);
  }
}

void resumption_free(resumption *found) {
  for (size_t i = 0; i < found->source_count; i++)
    free(found->leaving[i].items);
  free(found->leaving);
  word_list_free(&found->flaws);
  free(found->aside_name);
  *found = (resumption){0};
}
