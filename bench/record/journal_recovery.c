/* What becomes of the journal of a run that did not come to its end. */
#include "record/aside.h"
#include "record/folder.h"
#include "record/journal.h"
#include "util/files.h"
#include "util/memory.h"

#include <stdlib.h>
#include <unistd.h>

enum { JOURNAL_SOURCE, RUNS_SOURCE };

/* Moves on to the source's next sound row, and gives what tells it from others whatever its verdict is. */
static bool next_row(run_table *table, uint32_t index, uint64_t *identity) {
  row_source *source = &table->sources[index];
  run_row read;
  row_terms terms;
  fault unused;
  do {
    if (!source_is_reusable(source, &unused) || !csv_next(&source->file))
      return false;
  } while (run_table_read_row(table, index, &read, &terms, &unused) != ROW_SOUND);
  uint64_t parts[] = {terms.run_key.low,
                      terms.wall_ns,
                      read.repeat,
                      read.status,
                      hash_string(source_cell(source, COLUMN_INSTANCE)),
                      hash_string(source_cell(source, COLUMN_STRATEGY))};
  *identity = digest_of(parts, sizeof parts).low;
  return true;
}

static bool keep_lost_rows(run_table *table, const char *folder, fault *why) {
  index_map held = {0};
  span_list lost = {0};
  uint64_t identity;
  while (table->source_count > RUNS_SOURCE && next_row(table, RUNS_SOURCE, &identity))
    index_put(&held, identity, 0);
  csv_file *file = &table->sources[JOURNAL_SOURCE].file;
  while (next_row(table, JOURNAL_SOURCE, &identity))
    if (index_get(&held, identity) == NO_INDEX)
      *APPEND(lost.items, lost.count) = file->span;
  char *name = lost.count > 0 && !file->read_error ? aside_store(folder, file, &lost, false, why) : NULL;
  bool ok = file->read_error ? csv_fail(file, why) : lost.count == 0 || name;
  free(name);
  free(lost.items);
  index_free(&held);
  return ok;
}

bool journal_recover(const char *folder, fault *why) {
  char *path = path_join(folder, JOURNAL_FILE), *runs_path = path_join(folder, RUNS_FILE);
  run_table table = run_table_new();
  bool ok =
      !path_exists(path) || (run_table_open_source(&table, path, why) &&
                             (!path_exists(runs_path) || run_table_open_source(&table, runs_path, why)) &&
                             keep_lost_rows(&table, folder, why));
  run_table_free(&table);
  if (ok)
    journal_discard(folder);
  free(path);
  free(runs_path);
  return ok;
}

void journal_discard(const char *folder) {
  char *path = path_join(folder, JOURNAL_FILE);
  unlink(path);
  free(path);
}
