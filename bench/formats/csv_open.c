/* Finding the header of a file as a spreadsheet saved it. */
#include "formats/csv_read.h"
#include "util/files.h"
#include "util/memory.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/mman.h>
#include <tilebench/text.h>
#include <unistd.h>

enum { MOST_COLUMNS = 4096, MOST_TITLE_LINES = 20, LONGEST_FIRST_LINE = 1 << 16 };

static const char BYTE_ORDER_MARK[] = "\xef\xbb\xbf";

/* Of the files that we write, this is a column of every one. */
static const char LANDMARK[] = "instance";

/* An old Mac's lines end in a carriage return alone. */
static char line_end_of(csv_file *file) {
  const char *pair;
  for (uint64_t at = 0; at < LONGEST_FIRST_LINE && (pair = csv_bytes(file, (csv_span){at, 2})); at++)
    if (pair[0] == '\n' || pair[0] == '\r')
      return pair[0] == '\r' && pair[1] != '\n' && pair[1] != '\r' ? '\r' : '\n';
  return '\n';
}

static void rewind_to_start(csv_file *file) {
  size_t length = strlen(BYTE_ORDER_MARK);
  const char *start = csv_bytes(file, (csv_span){0, length});
  file->span = (csv_span){start && !memcmp(start, BYTE_ORDER_MARK, length) ? length : 0, 0};
  file->line = 1;
  file->line_count = 0;
  file->separator = ',';
  file->line_end = line_end_of(file);
}

/* Takes the next record for the header. The separator is the one that it has most of. */
static bool try_next_as_header(csv_file *file) {
  file->column_count = 0;
  const char *bytes = csv_find_next(file) ? csv_bytes(file, file->span) : NULL;
  if (!bytes)
    return false;
  size_t seen[256] = {0};
  for (size_t at = 0; at < file->span.length; at++)
    seen[(unsigned char)bytes[at]]++;
  file->separator = ',';
  for (const char *other = ";\t|"; *other; other++)
    if (seen[(unsigned char)*other] > seen[(unsigned char)file->separator])
      file->separator = *other;
  file->is_padded = memmem(bytes, file->span.length, (char[]){file->separator, ' '}, 2) != NULL;
  size_t count = csv_split(file, MOST_COLUMNS);
  file->column_count = file->is_unended || count > MOST_COLUMNS ? 0 : count;
  return true;
}

bool csv_name_means(const char *typed, const char *name) {
  for (typed += strspn(typed, " "); *name; typed++, name++) {
    bool is_gap = *name == '_' && (*typed == ' ' || *typed == '-');
    if (!is_gap && strncasecmp(typed, name, 1) != 0)
      return false;
  }
  return typed[strspn(typed, " ")] == '\0';
}

/* A title may come first, or a line such as `sep=;` for Excel. */
static bool find_header(csv_file *file) {
  rewind_to_start(file);
  for (int line = 0; line <= MOST_TITLE_LINES && try_next_as_header(file); line++)
    for (size_t i = 0; file->column_count > 1 && i < file->column_count; i++)
      if (csv_name_means(file->cells[i], LANDMARK))
        return true;
  return false;
}

/* From now on a copy in UTF-8 is read. If none can be made, `not_text` says why. */
static bool decode(csv_file *file) {
  text raw = {0};
  fault why;
  tb_error error;
  size_t length = 0;
  char *decoded = NULL;
  if (read_file(file->path, SIZE_MAX, &raw, &why)) {
    decoded = tb_text_decode(text_string(&raw), raw.length, &length, &error);
    if (!decoded)
      fault_set_in_file(&why, file->path, &error);
  }
  text_free(&raw);
  if (!decoded) {
    file->not_text = copy_string(why.message);
    return false;
  }
  close(file->descriptor);
  file->read_error = 0; /* as a pipe gives */
  file->descriptor = memfd_create("decoded", MFD_CLOEXEC);
  if (file->descriptor < 0 || !write_fully(file->descriptor, decoded, length))
    file->read_error = errno;
  free(decoded);
  file->window.length = 0;
  file->is_decoded = true;
  return true;
}

static void name_columns(csv_file *file) {
  file->names = NEW(char *, file->column_count);
  for (size_t i = 0; i < file->column_count; i++) {
    size_t first = 0;
    while (strcmp(file->cells[first], file->cells[i]) != 0)
      first++;
    /* A spreadsheet leaves added columns unnamed, and each must stay apart. */
    file->names[i] =
        first == i ? copy_string(file->cells[i]) : format_string("%s.%zu", file->cells[i], i + 1);
    if (*file->cells[i])
      file->named_count = i + 1;
    if (*file->cells[i] && first < i)
      file->repeated_column = (int)first;
  }
  file->cells = reallocate(file->cells, file->column_count, sizeof *file->cells);
}

bool csv_open(const char *path, csv_file *file, fault *why) {
  *file = (csv_file){.descriptor = open(path, O_RDONLY | O_CLOEXEC), .repeated_column = -1};
  if (file->descriptor < 0)
    return FAIL(why, "%s: cannot read: %s", path, strerror(errno));
  file->path = copy_string(path);
  file->cells = NEW(const char *, MOST_COLUMNS);
  if (!find_header(file) && !(decode(file) && find_header(file))) {
    rewind_to_start(file);
    try_next_as_header(file);
  }
  file->header = (csv_span){0, file->span.offset + file->span.length};
  file->header_line = file->line;
  name_columns(file);
  if (!file->read_error)
    return true;
  csv_fail(file, why);
  csv_close(file);
  return false;
}

void csv_close(csv_file *file) {
  close(file->descriptor);
  for (size_t i = 0; i < file->column_count; i++)
    free(file->names[i]);
  free(file->names);
  free(file->cells);
  free(file->path);
  free(file->not_text);
  text_free(&file->window);
  text_free(&file->scratch);
  *file = (csv_file){.descriptor = -1};
}
