#include "util/files.h"

#include "util/memory.h"

#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static struct {
  const char *bytes;
  size_t length;
} given_input;

static bool fail_too_large(const char *name, size_t most_bytes, fault *why) {
  return FAIL(why, "%s: the file is past the limit of %zu bytes", name, most_bytes);
}

static bool read_descriptor(int descriptor, const char *name, size_t most_bytes, text *out, fault *why) {
  struct stat status;
  bool too_large =
      fstat(descriptor, &status) == 0 && S_ISREG(status.st_mode) && (size_t)status.st_size > most_bytes;
  char buffer[1 << 16];
  for (size_t total = 0; !too_large;) {
    ssize_t got = read(descriptor, buffer, sizeof buffer);
    if (got < 0 && errno == EINTR)
      continue;
    if (got < 0)
      return FAIL(why, "%s: cannot read: %s", name, strerror(errno));
    text_add_bytes(out, buffer, (size_t)got);
    if (got == 0)
      return true;
    total += (size_t)got;
    too_large = total > most_bytes;
  }
  return fail_too_large(name, most_bytes, why);
}

void replace_stdin(const char *bytes, size_t length) {
  given_input.bytes = bytes;
  given_input.length = length;
}

static bool read_stdin(size_t most_bytes, text *out, fault *why) {
  if (!given_input.bytes)
    return read_descriptor(STDIN_FILENO, "<stdin>", most_bytes, out, why);
  if (given_input.length > most_bytes)
    return fail_too_large("<stdin>", most_bytes, why);
  text_add_bytes(out, given_input.bytes, given_input.length);
  return true;
}

bool read_file(const char *path, size_t most_bytes, text *out, fault *why) {
  if (!strcmp(path, "-"))
    return read_stdin(most_bytes, out, why);
  int descriptor = open(path, O_RDONLY | O_CLOEXEC);
  if (descriptor < 0)
    return FAIL(why, "%s: cannot read: %s", path, strerror(errno));
  bool ok = read_descriptor(descriptor, path, most_bytes, out, why);
  close(descriptor);
  return ok;
}

bool read_fully(int descriptor, void *bytes, size_t length) {
  for (size_t done = 0; done < length;) {
    ssize_t got = read(descriptor, (char *)bytes + done, length - done);
    if (got == 0 || (got < 0 && errno != EINTR))
      return false;
    done += (size_t)GREATER(got, 0);
  }
  return true;
}

bool write_fully(int descriptor, const void *bytes, size_t length) {
  for (size_t done = 0; done < length;) {
    ssize_t wrote = write(descriptor, (const char *)bytes + done, length - done);
    if (wrote < 0 && errno != EINTR)
      return false;
    done += (size_t)GREATER(wrote, 0);
  }
  return true;
}

static bool write_and_close(int descriptor, const void *bytes, size_t length) {
  if (descriptor < 0)
    return false;
  bool wrote = write_fully(descriptor, bytes, length);
  return close(descriptor) == 0 && wrote;
}

bool write_file(const char *path, const void *bytes, size_t length, fault *why) {
  struct stat status;
  if (lstat(path, &status) == 0 && !S_ISREG(status.st_mode)) /* a link, pipe or device must stay one */
    return write_and_close(open(path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666), bytes, length) ||
           FAIL(why, "%s: cannot write: %s", path, strerror(errno));
  char *temporary = format_string("%s.%d.tmp", path, (int)gettid());
  bool ok = write_and_close(open(temporary, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666), bytes, length) &&
            rename(temporary, path) == 0;
  if (!ok) {
    fault_set(why, "%s: cannot write: %s", path, strerror(errno));
    unlink(temporary);
  }
  free(temporary);
  return ok;
}

bool make_folders(const char *path, fault *why) {
  char *partial = copy_string(path);
  int error = *path ? 0 : ENOENT;
  for (size_t end = 1; !error && end <= strlen(path); end++) {
    if (path[end] != '/' && path[end] != '\0')
      continue;
    partial[end] = '\0';
    struct stat status;
    int refusal = mkdir(partial, 0777) == 0 ? 0 : errno;
    if (refusal && (stat(partial, &status) != 0 || !S_ISDIR(status.st_mode)))
      error = refusal == EEXIST ? ENOTDIR : refusal;
    partial[end] = path[end];
  }
  free(partial);
  return !error || FAIL(why, "%s: cannot make the folder: %s", path, strerror(error));
}

static int remove_below(const char *path, const struct stat *status, int kind, struct FTW *place) {
  (void)status, (void)kind;
  if (place->level > 0)
    remove(path);
  return 0;
}

void empty_folder(const char *path) {
  enum { MOST_OPEN_FOLDERS = 16 };
  nftw(path, remove_below, MOST_OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS | FTW_MOUNT);
}

bool path_exists(const char *path) {
  return access(path, F_OK) == 0;
}

bool copy_file(const char *from, const char *to, fault *why) {
  char *folder = path_folder(to);
  text content = {0};
  struct stat status;
  bool ok = read_file(from, SIZE_MAX, &content, why) && make_folders(folder, why) &&
            write_file(to, content.bytes, content.length, why) &&
            ((stat(from, &status) == 0 && chmod(to, status.st_mode & ACCESSPERMS) == 0) ||
             FAIL(why, "%s: cannot write: %s", to, strerror(errno)));
  text_free(&content);
  free(folder);
  return ok;
}

bool path_is_file(const char *path) {
  struct stat status;
  return stat(path, &status) == 0 && S_ISREG(status.st_mode);
}

bool path_is_folder(const char *path) {
  struct stat status;
  return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

bool is_file_at(int descriptor, const char *path) {
  struct stat held, named;
  return fstat(descriptor, &held) == 0 && stat(path, &named) == 0 && held.st_dev == named.st_dev &&
         held.st_ino == named.st_ino;
}

char *path_join(const char *folder, const char *path) {
  size_t length = strlen(folder);
  if (path[0] == '/' || length == 0)
    return copy_string(path);
  return format_string("%s%s%s", folder, folder[length - 1] == '/' ? "" : "/", path);
}

char *path_folder(const char *path) {
  const char *slash = strrchr(path, '/');
  return slash ? copy_prefix(path, (size_t)GREATER(slash - path, 1)) : copy_string(".");
}

char *path_absolute(const char *path) {
  char *here = getcwd(NULL, 0);
  char *absolute = here && !strcmp(path, ".") ? copy_string(here) : path_join(here ? here : "", path);
  free(here);
  return absolute;
}

char *path_normal(const char *path) {
  char *absolute = path_absolute(path), *rest = absolute;
  text normal = {0};
  while (rest) {
    const char *part = strsep(&rest, "/");
    if (!strcmp(part, "..") && normal.length > 0) {
      normal.length = (size_t)(strrchr(normal.bytes, '/') - normal.bytes);
      normal.bytes[normal.length] = '\0';
    } else if (*part && strcmp(part, ".") != 0 && strcmp(part, "..") != 0) {
      text_addf(&normal, "/%s", part);
    }
  }
  free(absolute);
  text_add(&normal, normal.length == 0 ? "/" : "");
  return text_take(&normal);
}

char *path_relative(const char *folder, const char *path) {
  char *from = path_normal(folder), *to = path_normal(path);
  size_t shared = strlen(from) > 1 ? strlen(from) : 0;
  text way = {0};
  while (strncmp(from, to, shared) != 0 || (to[shared] != '/' && to[shared] != '\0')) {
    shared = (size_t)((const char *)memrchr(from, '/', shared) - from);
    text_add(&way, "/..");
  }
  text_add(&way, strcmp(to + shared, "/") ? to + shared : "");
  char *relative = copy_string(way.length > 0 ? way.bytes + 1 : ".");
  text_free(&way);
  free(from);
  free(to);
  return relative;
}
