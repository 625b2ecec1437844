#include "record/folder.h"

#include "util/files.h"
#include "util/interrupt.h"
#include "util/memory.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <unistd.h>

/* A writer that was just killed may take a moment to let go. */
enum { LOCK_WAIT_MS = 250, LOCK_PAUSE_MS = 10 };
/* Slurm requeues the task of a node that died, whose lock an NFSv4 server keeps for a lease, usually 90 s. */
enum { REQUEUED_LOCK_WAIT_MS = 180000, REQUEUED_LOCK_PAUSE_MS = 250 };

static bool take_lock(int descriptor, const char *folder, fault *why) {
  const char *restarts = getenv("SLURM_RESTART_COUNT");
  bool is_requeued = restarts && strtol(restarts, NULL, 10) > 0;
  int wait_ms = is_requeued ? REQUEUED_LOCK_WAIT_MS : LOCK_WAIT_MS;
  int pause_ms = is_requeued ? REQUEUED_LOCK_PAUSE_MS : LOCK_PAUSE_MS;
  for (int waited_ms = 0; waited_ms < wait_ms && !interrupt_signal(); waited_ms += pause_ms) {
    if (flock(descriptor, LOCK_EX | LOCK_NB) == 0)
      return true;
    if (errno != EWOULDBLOCK) {
      warn("%s cannot be locked (%s), so see that nothing else writes there", folder, strerror(errno));
      return true;
    }
    usleep((useconds_t)pause_ms * 1000);
  }
  return FAIL(
      why, "%s is locked: another tilebench is writing there; wait for it, or choose another folder with -o",
      folder);
}

int folder_lock(const char *folder, fault *why) {
  if (!make_folders(folder, why))
    return -1;
  char *path = path_join(folder, LOCK_FILE);
  int descriptor = access(folder, W_OK) == 0 ? open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0666) : -1;
  if (descriptor < 0) {
    fault_set(why, "%s: cannot write results here: %s", folder, strerror(errno));
  } else if (!take_lock(descriptor, folder, why)) {
    close(descriptor);
    descriptor = -1;
  }
  free(path);
  return descriptor;
}

static bool make_part(const char *folder, const char *part, fault *why) {
  char *path = path_join(folder, part);
  bool ok = make_folders(path, why);
  free(path);
  return ok;
}

bool folder_write(const char *folder, const char *part, const char *name, const void *bytes, size_t length,
                  fault *why) {
  char *path = format_string("%s/%s/%s", folder, part, name);
  bool ok = make_part(folder, part, why) && write_file(path, bytes, length, why);
  free(path);
  return ok;
}

bool folder_copy_part(const char *from, const char *part, const char *to, fault *why) {
  char *folder = path_join(from, part);
  DIR *listing = opendir(folder);
  bool ok = true;
  for (const struct dirent *item = listing ? readdir(listing) : NULL; ok && item; item = readdir(listing)) {
    char *path = path_join(folder, item->d_name);
    text content = {0};
    fault unreadable;
    if (item->d_name[0] != '.' && read_file(path, SIZE_MAX, &content, &unreadable))
      ok = folder_write(to, part, item->d_name, content.bytes, content.length, why);
    text_free(&content);
    free(path);
  }
  if (listing)
    closedir(listing);
  free(folder);
  return ok;
}

char *shard_folder(const char *folder, uint32_t shard, uint32_t shards) {
  return format_string("%s/shard-%u-of-%u", folder, shard, shards);
}
