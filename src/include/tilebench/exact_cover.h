/* An exact cover problem as an instance, and Knuth's DLX text for it. See docs/covers.md.
 *
 * A solution is a set of options that uses each primary item a number of times within its range. Options that
 * share a secondary item must all give it the same colour. An option without a primary item is in no
 * solution. For pack, the low ends of the ranges do not hold, and the options of most worth are sought. */
#ifndef TILEBENCH_EXACT_COVER_H
#define TILEBENCH_EXACT_COVER_H

#include "model.h"

enum {
  TB_MAX_ITEMS = 2000000,
  TB_MAX_OPTIONS = 10000000,
  TB_MAX_USES = 100000000,          /* of items by options, in all */
  TB_MAX_MULTIPLICITY = 1000000000, /* the high end of a range */
  TB_MAX_NAME = 255,                /* bytes, of an item or a colour */
};

/* How often a solution uses an item. */
typedef struct tb_item {
  int32_t least, most;
} tb_item;

/* An item of an option. Colours count from 1, and 0 is none: then no other option may have the item. */
typedef struct tb_use {
  int32_t item, colour;
} tb_use;

/* It is its instance's, and each of its arrays and names is a block for free(). */
struct tb_exact_cover {
  int32_t item_count, primary_count; /* the primary items come first */
  tb_item *items;                    /* a secondary one has the range 0 to 1 */
  char **item_names;
  int32_t colour_count;
  char **colour_names; /* that of colour c is at c - 1 */
  int32_t option_count;
  int32_t *first_use; /* option i has the uses from first_use[i] up to first_use[i + 1] */
  tb_use *uses;
  int32_t *worths; /* pack: by option, or NULL if each is worth 1 */
};

/* Reads the bytes of a DLX file. On failure there is nothing to free. `warning` may be NULL, and gets an
 * empty message unless some options have no primary item. Those keep their numbers. */
TB_API bool tb_dlx_read(tb_problem problem, const void *bytes, size_t size, tb_instance *instance,
                        tb_error *warning, tb_error *error);
/* The text with single spaces and no comments, in a block for free(), or NULL when memory runs out. Its first
 * line has the items, and line N + 1 is option N. It has no place for worths. */
TB_API char *tb_dlx_write(const tb_exact_cover *cover, size_t *length);

#endif
