#include "record/journal.h"

#include "record/folder.h"
#include "record/rewrite.h"
#include "record/verdict.h"
#include "util/files.h"
#include "util/memory.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { FLUSH_BYTES = 1 << 16, WORTH_A_WRITE_NS = 1000000 };

static const char *runs_path(const journal *log) {
  return log->table->sources[0].file.path;
}

static void note_failure(journal *log, const char *path) {
  if (log->error)
    return;
  log->error = errno;
  log->failed_path = path;
}

bool journal_open(journal *log, run_table *table, const char *folder, fault *why) {
  const char *path = table->sources[0].file.path;
  *log = (journal){.lock = PTHREAD_MUTEX_INITIALIZER,
                   .table = table,
                   .descriptor = open(path, O_WRONLY | O_APPEND | O_CLOEXEC),
                   .backup = -1};
  if (log->descriptor < 0)
    return FAIL(why, "%s: cannot write: %s", path, strerror(errno));
  log->backup_path = path_join(folder, JOURNAL_FILE);
  log->written = (uint64_t)lseek(log->descriptor, 0, SEEK_END);
  log->is_disturbed = !is_file_at(table->sources[0].file.descriptor, path);
  return true;
}

static bool start_backup(journal *log) {
  text names = {0};
  csv_add_record(&names, (const char *const *)log->table->columns.names, log->table->columns.count);
  log->backup = open(log->backup_path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666);
  bool ok = log->backup >= 0 && write_fully(log->backup, names.bytes, names.length);
  text_free(&names);
  return ok;
}

static void write_pending(journal *log) {
  const text *rows = &log->pending;
  if (rows->length == 0)
    return;
  /* NFS gives ESTALE for a file that another machine has replaced. */
  if (!log->error && log->descriptor >= 0 && !write_fully(log->descriptor, rows->bytes, rows->length) &&
      errno != ESTALE)
    note_failure(log, runs_path(log));
  if (!log->error &&
      !((log->backup >= 0 || start_backup(log)) && write_fully(log->backup, rows->bytes, rows->length)))
    note_failure(log, log->backup_path);
  log->written += rows->length;
  text_clear(&log->pending);
}

static bool has_our_header(const journal *log) {
  row_source now;
  fault unused;
  if (!source_open(runs_path(log), &now, &unused))
    return false;
  bool is_ours = run_table_shares_header(log->table, &now);
  source_close(&now);
  return is_ours;
}

/* Most editors put a new file in the place of the old one. Rows then go on in the new one, if they fit it. */
static void follow_edits(journal *log) {
  if (is_file_at(log->descriptor, runs_path(log))) {
    log->is_disturbed |= (uint64_t)lseek(log->descriptor, 0, SEEK_END) != log->written;
    return;
  }
  log->is_disturbed = true;
  if (log->descriptor >= 0)
    close(log->descriptor);
  log->descriptor = has_our_header(log) ? open(runs_path(log), O_WRONLY | O_APPEND | O_CLOEXEC) : -1;
}

bool journal_add(journal *log, run_row entered, const run_facts *facts) {
  const tb_result *result = &facts->ended->result;
  run_table *table = log->table;
  entered.time_ns = facts->ended->solver_ns != UNKNOWN ? facts->ended->solver_ns : result->wall_ns;
  entered.nodes = result->nodes;
  entered.kind = facts->solver->kind;
  entered.witness = result->witness_state;

  pthread_mutex_lock(&log->lock);
  entered.lower = pool_id(&table->pool, result->lower);
  entered.upper = pool_id(&table->pool, result->upper);
  cross_check_rows(table, &entered, 1);
  entered.offset = log->written + log->pending.length;
  row_add_line(table, &entered, facts, &log->pending);
  entered.length = (uint32_t)(log->written + log->pending.length - entered.offset);
  *APPEND(table->rows, table->row_count) = entered;
  if (log->pending.length >= FLUSH_BYTES ||
      (result->wall_ns >= WORTH_A_WRITE_NS && result->wall_ns != UNKNOWN))
    write_pending(log);
  bool ok = !log->error;
  pthread_mutex_unlock(&log->lock);
  return ok;
}

bool journal_flush(journal *log) {
  pthread_mutex_lock(&log->lock);
  follow_edits(log);
  write_pending(log);
  bool ok = !log->error;
  pthread_mutex_unlock(&log->lock);
  return ok;
}

bool journal_close(journal *log, fault *why) {
  journal_flush(log);
  if (log->backup >= 0 && close(log->backup) != 0)
    note_failure(log, log->backup_path);
  if (log->descriptor >= 0 && close(log->descriptor) != 0 && errno != ESTALE)
    note_failure(log, runs_path(log));
  bool ok = !log->error || FAIL(why, "%s: cannot write: %s", log->failed_path, strerror(log->error));
  free(log->backup_path);
  text_free(&log->pending);
  pthread_mutex_destroy(&log->lock);
  return ok;
}
