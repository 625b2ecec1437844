/* From a file as an editor or shell saved it, to plain UTF-8. */
#include "model/decode.h"

#include "model/error.h"
#include "runtime/numbers.h"

#include <iconv.h>
#include <internal/text.h>
#include <stdlib.h>
#include <string.h>

static const struct {
  const char *start;
  size_t length;
  const char *what;
} NOT_TEXT[] = {
    {"\x1f\x8b", 2, "compressed with gzip; unpack it first"},
    {"PK\3\4", 4, "a zip archive or an office document; save it as plain text"},
    {"{\\rtf", 5, "rich text; save it as plain text"},
    {"\xff\xfe\0\0", 4, "in UTF-32; save it as UTF-8"},
    {"\0\0\xfe\xff", 4, "in UTF-32; save it as UTF-8"},
};

static const char BYTE_ORDER_MARK[] = "\xef\xbb\xbf";
enum { DOS_END_OF_FILE = 0x1a };

size_t tb_utf8_read(const char *at, uint32_t *code) {
  static const uint32_t LEAST[] = {0, 0, 0x80, 0x800, 0x10000};
  uint8_t lead = (uint8_t)*at;
  size_t length = lead < 0x80 ? 1 : (size_t)__builtin_clz(~((uint32_t)lead << 24));
  *code = lead;
  if (lead < 0x80)
    return 1;
  if (length < 2 || length > 4)
    return 0;
  uint32_t value = lead & (0x7fU >> length);
  for (size_t i = 1; i < length; i++) {
    if ((at[i] & 0xc0) != 0x80)
      return 0;
    value = value << 6 | (at[i] & 0x3fU);
  }
  if (value < LEAST[length] || value > 0x10ffff || (value >= 0xd800 && value < 0xe000))
    return 0;
  *code = value;
  return length;
}

void tb_text_locate(const char *text, const char *at, tb_error *error) {
  if (!error)
    return;
  error->line = error->column = 1;
  for (; text < at; text++) {
    error->line += *text == '\n';
    error->column = *text == '\n' ? 1 : error->column + ((*text & 0xc0) != 0x80);
  }
}

/* `text` has room for three bytes for every two. It ends at the first half of a character, with a byte that
 * is not UTF-8, to be reported with its place like any other. */
static size_t from_utf16(const uint8_t *bytes, size_t size, bool is_big_endian, char *text) {
  char *in = (char *)bytes, *out = text;
  size_t room = size + size / 2;
  iconv_t converter = iconv_open("UTF-8", is_big_endian ? "UTF-16BE" : "UTF-16LE");
  if ((intptr_t)converter != -1) {
    iconv(converter, &in, &size, &out, &room);
    iconv_close(converter);
  }
  if (size > 0)
    *out++ = '\xff';
  return (size_t)(out - text);
}

static size_t unify_line_ends(char *text, size_t length) {
  const char *in = text, *end = text + length;
  char *out = text;
  if (length >= 3 && !memcmp(text, BYTE_ORDER_MARK, 3))
    in += 3;
  if (end > in && end[-1] == DOS_END_OF_FILE)
    end--;
  while (in < end) {
    const char *stop = memchr(in, '\r', (size_t)(end - in));
    size_t run = (size_t)((stop ? stop : end) - in);
    if (out != in)
      memmove(out, in, run);
    out += run;
    in += run + (stop != NULL);
    if (stop && (in == end || *in != '\n'))
      *out++ = '\n';
  }
  *out = '\0';
  return (size_t)(out - text);
}

char *tb_text_decode_loosely(const void *bytes, size_t size, size_t *length, tb_error *error) {
  const uint8_t *in = bytes;
  for (size_t i = 0; i < TB_COUNT_OF(NOT_TEXT); i++)
    if (size >= NOT_TEXT[i].length && !memcmp(in, NOT_TEXT[i].start, NOT_TEXT[i].length)) {
      tb_set_error(error, 1, 1, "the file is %s", NOT_TEXT[i].what);
      return NULL;
    }
  /* Without a mark, UTF-16 shows in the zero byte of the first character, which is ASCII in all our formats.
   */
  bool is_big = size >= 2 && ((in[0] == 0xfe && in[1] == 0xff) || (!in[0] && in[1]));
  bool is_little = size >= 2 && ((in[0] == 0xff && in[1] == 0xfe) || (in[0] && !in[1]));
  char *text = malloc((is_big || is_little ? size + size / 2 : size) + 1);
  if (!text) {
    tb_set_error(error, 0, 0, TB_OUT_OF_MEMORY);
    return NULL;
  }
  if (is_big || is_little)
    size = from_utf16(in, size, is_big, text);
  else if (size > 0)
    memcpy(text, in, size);
  *length = unify_line_ends(text, size);
  if (strlen(text) == *length)
    return text;
  tb_set_error(error, 0, 0, "a NUL byte: this is not a text file, or it mixes two encodings");
  tb_text_locate(text, text + strlen(text), error);
  free(text);
  return NULL;
}

char *tb_text_decode(const void *bytes, size_t size, size_t *length, tb_error *error) {
  char *text = tb_text_decode_loosely(bytes, size, length, error);
  for (const char *at = text; text && *at;) {
    uint32_t code;
    size_t width = tb_utf8_read(at, &code);
    if (width == 0) {
      tb_set_error(error, 0, 0, "the byte 0x%02X is not UTF-8; save the file as UTF-8", code);
      tb_text_locate(text, at, error);
      free(text);
      return NULL;
    }
    at += width;
  }
  return text;
}
