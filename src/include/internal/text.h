/* Names and places, for messages about what people type. */
#ifndef TB_INTERNAL_TEXT_H
#define TB_INTERNAL_TEXT_H

#include <tilebench/text.h>

/* Gives `error` the line and column of `at`. Columns count characters, not bytes. */
void tb_text_locate(const char *text, const char *at, tb_error *error);

/* Whether the text will do as the name of a rule, an order, a parameter or a counter. */
bool tb_is_plain_name(const char *name);

/* The one of `names` that `typed` is most likely a slip for, or NULL if none is close. */
const char *tb_nearest_name(const char *typed, const char *const *names, size_t count);

/* Fills `error` with "unknown WHAT 'TYPED'", and the nearest name or else the list. Returns false. */
bool tb_unknown_name(tb_error *error, const char *what, const char *typed, const char *const *names,
                     size_t count);

#endif
