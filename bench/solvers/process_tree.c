#include "solvers/process_tree.h"

#include "util/files.h"
#include "util/memory.h"

#include <dirent.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { MOST_BYTES = 1 << 24 };

/* The fields of /proc/ID/stat, numbered as in proc(5). */
enum { FIRST_NUMBER = 4, PARENT = 4, RESIDENT = 24, FIELDS };

typedef struct {
  uint64_t field[FIELDS];
} process_stat;

static process_stat read_stat(pid_t id) {
  char path[64];
  snprintf(path, sizeof path, "/proc/%d/stat", (int)id);
  process_stat stat = {0};
  text line = {0};
  fault ignored;
  char *at = read_file(path, MOST_BYTES, &line, &ignored) ? strrchr(line.bytes, ')') : NULL;
  if (at && strlen(at) > strlen(") S")) {
    at += strlen(") S");
    for (int i = FIRST_NUMBER; i < FIELDS; i++)
      stat.field[i] = strtoull(at, &at, 10);
  }
  text_free(&line);
  return stat;
}

static uint64_t resident_bytes(pid_t id) {
  return read_stat(id).field[RESIDENT] * (uint64_t)sysconf(_SC_PAGESIZE);
}

/* The next entry of a folder that is a number, or 0 at the end. */
static pid_t next_id(DIR *folder) {
  for (struct dirent *each = readdir(folder); each; each = readdir(folder))
    if (each->d_name[0] >= '1' && each->d_name[0] <= '9')
      return (pid_t)strtol(each->d_name, NULL, 10);
  return 0;
}

static void add_children_of_thread(pid_t parent, pid_t thread, pid_list *list) {
  char path[64];
  snprintf(path, sizeof path, "/proc/%d/task/%d/children", (int)parent, (int)thread);
  text ids = {0};
  fault ignored;
  if (read_file(path, MOST_BYTES, &ids, &ignored)) {
    char *at = ids.bytes;
    for (pid_t id = (pid_t)strtol(at, &at, 10); id > 0; id = (pid_t)strtol(at, &at, 10))
      *APPEND(list->ids, list->count) = id;
  }
  text_free(&ids);
}

void add_children(pid_t parent, pid_list *list) {
  /* Some kernels do not list children; then every process is asked for its parent. */
  bool are_listed = path_exists("/proc/thread-self/children");
  char threads[64];
  snprintf(threads, sizeof threads, "/proc/%d/task", (int)parent);
  DIR *folder = opendir(are_listed ? threads : "/proc");
  if (!folder)
    return;
  for (pid_t id = next_id(folder); id; id = next_id(folder)) {
    if (are_listed)
      add_children_of_thread(parent, id, list);
    else if (read_stat(id).field[PARENT] == (uint64_t)parent)
      *APPEND(list->ids, list->count) = id;
  }
  closedir(folder);
}

/* Its resident memory, in which a page that N processes share counts for 1/N. */
static uint64_t proportional_bytes(pid_t id) {
  char path[64];
  snprintf(path, sizeof path, "/proc/%d/smaps_rollup", (int)id);
  text lines = {0};
  fault ignored;
  const char *line = read_file(path, MOST_BYTES, &lines, &ignored) ? strstr(lines.bytes, "\nPss:") : NULL;
  uint64_t bytes = line ? strtoull(line + strlen("\nPss:"), NULL, 10) << 10 : resident_bytes(id);
  text_free(&lines);
  return bytes;
}

static uint64_t sum_over(const pid_list *tree, uint64_t (*bytes_of)(pid_t)) {
  uint64_t sum = 0;
  for (size_t i = 0; i < tree->count; i++)
    sum += bytes_of(tree->ids[i]);
  return sum;
}

uint64_t measure_descendants(pid_t root, uint64_t known_bytes) {
  pid_list tree = {0};
  add_children(root, &tree);
  for (size_t i = 0; i < tree.count; i++)
    add_children(tree.ids[i], &tree);
  uint64_t bytes = sum_over(&tree, resident_bytes);
  /* This walks their page tables. A process that ends meanwhile hands its part of a page to one that is read
   * later, so a new peak is read twice. */
  for (int reading = 0; reading < 2 && tree.count > 1 && bytes > known_bytes; reading++) {
    uint64_t shared_once = sum_over(&tree, proportional_bytes);
    bytes = LESSER(bytes, shared_once);
  }
  free(tree.ids);
  return bytes;
}
