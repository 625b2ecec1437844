/* Parameters: the settings that a rule, an order or a strategy declares for itself. */
#ifndef TILEBENCH_PARAM_H
#define TILEBENCH_PARAM_H

#include "base.h"

typedef enum tb_param_type {
  TB_PARAM_INTEGER, /* from `least` to `most`, which are within 2^53 of 0 */
  TB_PARAM_REAL,    /* from `least` to `most` */
  TB_PARAM_FLAG,    /* 1 for true, and 0 for false */
  TB_PARAM_CHOICE,  /* a position in `choices` */
  TB_PARAM_BYTES,   /* a size such as 64MiB, from `least` to `most` bytes */
} tb_param_type;

/* A list of these ends with a NULL name. Names are a letter, and then letters, digits, '-' and '_'. */
typedef struct tb_param {
  const char *name, *summary;
  tb_param_type type;
  double initial, least, most;
  const char *const *choices; /* ends with NULL */
} tb_param;

#endif
