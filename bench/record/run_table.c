#include "record/run_table.h"

#include "util/memory.h"

#include <stdlib.h>

run_table run_table_new(void) {
  return (run_table){.columns = header_new()};
}

void run_table_free(run_table *table) {
  run_table_close_sources(table);
  header_free(&table->columns);
  free(table->rows);
  free(table->instances);
  free(table->all_series);
  text_free(&table->made_cells);
  pool_free(&table->pool);
  index_free(&table->instance_by_name);
  index_free(&table->series_by_ids);
  *table = (run_table){0};
}

uint32_t run_table_add_instance(run_table *table, uint64_t name_hash) {
  index_put(&table->instance_by_name, name_hash, (uint32_t)table->instance_count);
  *APPEND(table->instances, table->instance_count) = (table_instance){0};
  return (uint32_t)table->instance_count - 1;
}

uint32_t run_table_find_instance(const run_table *table, const char *name) {
  return index_get(&table->instance_by_name, hash_string(name));
}

uint32_t run_table_series(run_table *table, const char *family, const char *label) {
  series_key named = {.family = pool_id(&table->pool, family)};
  named.label = pool_id(&table->pool, label);
  uint64_t key = (uint64_t)named.family << 32 | named.label;
  uint32_t found = index_get(&table->series_by_ids, key);
  if (found != NO_INDEX)
    return found;
  index_put(&table->series_by_ids, key, (uint32_t)table->series_count);
  *APPEND(table->all_series, table->series_count) = named;
  return (uint32_t)table->series_count - 1;
}

bool run_table_open_source(run_table *table, const char *path, fault *why) {
  row_source source;
  if (!source_open(path, &source, why))
    return false;
  *APPEND(table->sources, table->source_count) = source;
  return true;
}

void run_table_close_last_source(run_table *table) {
  source_close(&table->sources[--table->source_count]);
}

void run_table_close_sources(run_table *table) {
  while (table->source_count > 0)
    run_table_close_last_source(table);
  free(table->sources);
  table->sources = NULL;
}

void run_table_add_as_named(run_table *table, run_row read, const row_terms *terms) {
  const row_source *from = &table->sources[read.source];
  /* One name may stand for several contents, whose answers must not be compared. */
  for (uint64_t key = hash_string(source_cell(from, COLUMN_INSTANCE));; key++) {
    read.instance = index_get(&table->instance_by_name, key);
    if (read.instance == NO_INDEX)
      read.instance = run_table_add_instance(table, key);
    table_instance *named = &table->instances[read.instance];
    if (!named->has_hash) {
      tb_problem problem = 0; /* the cell was checked when the row was read */
      tb_problem_from_name(source_cell(from, COLUMN_PROBLEM), &problem);
      *named = (table_instance){.hash = terms->instance_hash,
                                .expect = pool_id(&table->pool, source_cell(from, COLUMN_EXPECT)),
                                .problem = problem,
                                .has_hash = true};
    }
    if (digest_compare(named->hash, terms->instance_hash) == 0)
      break;
  }
  read.series = run_table_series(table, source_cell(from, COLUMN_FAMILY), source_cell(from, COLUMN_STRATEGY));
  *APPEND(table->rows, table->row_count) = read;
}

static int compare_rows(const void *left, const void *right) {
  const run_row *a = left, *b = right;
  if (a->instance != b->instance)
    return a->instance < b->instance ? -1 : 1;
  if (a->series != b->series)
    return a->series < b->series ? -1 : 1;
  if (a->repeat != b->repeat)
    return a->repeat < b->repeat ? -1 : 1;
  return a->source != b->source ? (a->source < b->source ? -1 : 1)
                                : (a->offset > b->offset) - (a->offset < b->offset);
}

void run_table_sort(run_table *table) {
  for (size_t i = 1; i < table->row_count; i++)
    if (compare_rows(&table->rows[i - 1], &table->rows[i]) > 0) {
      qsort(table->rows, table->row_count, sizeof *table->rows, compare_rows);
      return;
    }
}

size_t run_table_instance_end(const run_table *table, size_t start) {
  size_t end = start + 1;
  while (end < table->row_count && table->rows[end].instance == table->rows[start].instance)
    end++;
  return end;
}

size_t run_table_series_end(const run_table *table, size_t start) {
  size_t end = start + 1;
  const run_row *first = &table->rows[start];
  while (end < table->row_count && table->rows[end].instance == first->instance &&
         table->rows[end].series == first->series)
    end++;
  return end;
}
