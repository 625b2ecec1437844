/* Reading what people type and save. */
#ifndef TILEBENCH_TEXT_H
#define TILEBENCH_TEXT_H

#include "base.h"

/* Turns a saved file (UTF-8 or UTF-16, with or without a BOM, any line ends) into UTF-8 with '\n' line ends
 * and a closing NUL, in a block for free(). Returns NULL, with the place, for anything that is not text. */
TB_API char *tb_text_decode(const void *bytes, size_t size, size_t *length, tb_error *error);

/* Reads a positive size such as 4096, 64KiB, 1.5GiB or 64MB. */
TB_API bool tb_parse_bytes(const char *text, uint64_t *bytes, tb_error *error);

#endif
