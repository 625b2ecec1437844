/* The records of a file whose dialect is known. */
#include "formats/csv_read.h"

#include "util/memory.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

enum { WINDOW_BYTES = 1 << 16, NEARBY_BYTES = 1024 };
enum { LONGEST_RUN_ON_BYTES = 1 << 16 }; /* of a record, past its first line */

/* Makes the window hold `length` bytes from `offset`, or all that the file has. Returns how many it holds. */
static size_t slide(csv_file *file, uint64_t offset, size_t length) {
  text *window = &file->window;
  uint64_t end = file->window_offset + window->length;
  if (offset >= file->window_offset && offset + length <= end)
    return end - offset;
  /* Reading on earns an ever larger window. After a jump, the records on both sides are likely next. */
  bool reads_on = offset >= file->window_offset && offset <= end;
  size_t behind = reads_on ? 0 : LESSER(offset, NEARBY_BYTES);
  size_t wanted = behind + length + (reads_on ? LESSER(2 * window->length, WINDOW_BYTES) : NEARBY_BYTES);
  offset -= behind;
  length += behind;
  if (window->capacity < wanted)
    *window = (text){reallocate(window->bytes, wanted, 1), 0, wanted};
  file->window_offset = offset;
  for (window->length = 0; window->length < length;) {
    ssize_t got = pread(file->descriptor, window->bytes + window->length, wanted - window->length,
                        (off_t)(offset + window->length));
    if (got < 0 && errno != EINTR)
      file->read_error = errno;
    if (got == 0 || file->read_error)
      break;
    window->length += (size_t)GREATER(got, 0);
  }
  return window->length - LESSER(behind, window->length);
}

const char *csv_bytes(csv_file *file, csv_span span) {
  if (slide(file, span.offset, GREATER(span.length, 1)) < span.length)
    return NULL;
  return file->window.bytes + (span.offset - file->window_offset);
}

/* Up to and including the first line end outside quotes, or the very first if there is no such one near. 0 if
 * more must be read to tell. */
static size_t record_length(const csv_file *file, const char *bytes, size_t size, bool is_all) {
  const char *line_end = memchr(bytes, file->line_end, size);
  if (!line_end)
    return is_all ? size : 0;
  size_t first_line = (size_t)(line_end - bytes) + 1, reach = first_line + LONGEST_RUN_ON_BYTES;
  if (!memchr(bytes, '"', first_line))
    return first_line;
  bool quoted = false, may_open = true;
  for (size_t i = 0; i < LESSER(size, reach); i++) {
    if (bytes[i] == file->line_end && !quoted)
      return i + 1;
    bool toggles = bytes[i] == '"' && (quoted || may_open);
    quoted ^= toggles;
    may_open = bytes[i] == file->separator || toggles || (may_open && file->is_padded && bytes[i] == ' ');
  }
  return size >= reach ? first_line : is_all ? size : 0;
}

/* Undoes the quoting of the cell at *at in place. Returns what ended it: a separator or NUL, if all is well.
 */
static char unquote(char **at) {
  char *from = *at + 1, *to = *at;
  while (*from && (*from != '"' || from[1] == '"')) {
    from += *from == '"';
    *to++ = *from++;
  }
  if (!*from)
    return '"';
  *to = '\0';
  *at = from + 1;
  return **at;
}

static bool holds_nothing(const csv_file *file, const char *cells) {
  enum { DOS_END_OF_FILE = 0x1a };
  const char fillers[] = {file->separator, ' ', '\t', '"', '\r', DOS_END_OF_FILE, '\0'};
  return cells[strspn(cells, fillers)] == '\0';
}

static size_t split_bare(csv_file *file, size_t most) {
  char *at = file->scratch.bytes;
  for (size_t count = 0; count < most; *at++ = '\0') {
    file->cells[count++] = at;
    at = *at == file->separator ? at : strchr(at, file->separator);
    if (!at)
      return count;
  }
  return most + !holds_nothing(file, at);
}

static size_t split_quoted(csv_file *file, size_t most) {
  char *at = file->scratch.bytes;
  for (size_t count = 0; count < most; *at++ = '\0') {
    if (file->is_padded)
      at += strspn(at, " ");
    char *cell = at;
    if (*at == '"') {
      char end = unquote(&at);
      if (end != file->separator && end != '\0')
        return 0;
    }
    while (*at && *at != file->separator)
      at++;
    file->cells[count++] = cell + (*cell == '\'');
    if (!*at)
      return count;
  }
  return most + !holds_nothing(file, at);
}

size_t csv_split(csv_file *file, size_t most) {
  const char *bytes = csv_bytes(file, file->span);
  size_t length = file->span.length;
  file->is_blank = file->is_unended = false;
  if (!bytes || length == 0)
    return 0;
  file->is_unended = bytes[length - 1] != file->line_end;
  if (memchr(bytes, '\0', length))
    return 0;
  length -= !file->is_unended;
  length -= length > 0 && bytes[length - 1] == '\r';
  text_clear(&file->scratch);
  text_add_bytes(&file->scratch, bytes, length);
  file->is_blank = holds_nothing(file, file->scratch.bytes);
  file->is_bare = !file->is_padded && !memchr(bytes, '"', length) && !memchr(bytes, '\'', length);
  return file->is_bare ? split_bare(file, most) : split_quoted(file, most);
}

static size_t count_lines(const csv_file *file, const char *bytes, size_t length) {
  size_t count = 0;
  for (const char *at = bytes, *end = bytes + length; at < end; count++) {
    const char *line_end = memchr(at, file->line_end, (size_t)(end - at));
    at = line_end ? line_end + 1 : end;
  }
  return count;
}

bool csv_find_next(csv_file *file) {
  csv_span *span = &file->span;
  *span = (csv_span){span->offset + span->length, 0};
  file->line += file->line_count;
  for (size_t wanted = 1, held; span->length == 0; wanted = 2 * held) {
    held = slide(file, span->offset, wanted);
    if (held == 0 || !file->window.bytes || file->read_error)
      return false;
    const char *bytes = file->window.bytes + (span->offset - file->window_offset);
    span->length = record_length(file, bytes, held, held < wanted);
    file->line_count = count_lines(file, bytes, span->length);
  }
  return true;
}

bool csv_return_to(csv_file *file, csv_span span) {
  file->span = span;
  size_t count = file->cell_count = csv_split(file, file->column_count);
  file->is_whole = count > 0 && count >= file->named_count && count <= file->column_count;
  for (; count < file->column_count; count++)
    file->cells[count] = "";
  return file->is_whole;
}

bool csv_next(csv_file *file) {
  if (!csv_find_next(file))
    return false;
  if (!csv_return_to(file, file->span))
    csv_reject(file);
  return true;
}

void csv_reject(csv_file *file) {
  const char *bytes = csv_bytes(file, file->span);
  const char *line_end = bytes ? memchr(bytes, file->line_end, file->span.length) : NULL;
  if (line_end)
    file->span.length = (uint64_t)(line_end - bytes) + 1;
  file->line_count = 1;
  file->is_whole = false;
}

bool csv_is_standard(const csv_file *file) {
  return file->separator == ',' && file->line_end == '\n' && !file->is_padded && !file->is_decoded;
}

bool csv_fail(const csv_file *file, fault *why) {
  return FAIL(why, "%s: cannot read: %s", file->path,
              file->read_error ? strerror(file->read_error)
                               : "something else changed it while it was in use");
}

int csv_column(const csv_file *file, const char *name) {
  for (size_t i = 0; i < file->column_count; i++)
    if (!strcmp(file->names[i], name))
      return (int)i;
  return -1;
}
