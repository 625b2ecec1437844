/* A source is what the library knows of one form of instance. A new form is one row in source.c. */
#ifndef TB_COVER_SOURCE_H
#define TB_COVER_SOURCE_H

#include "cover/cover.h"
#include "model/checks.h"

typedef struct tb_source {
  tb_instance_checker *check;
  tb_witness_checker *check_witness;
  /* The rest is NULL for figures, which have no cover. */
  const tb_cover *(*cover)(tb_run *run, const tb_instance *instance, int32_t turn, bool dedupe);
  /* About how many options there are, without building the cover. */
  int64_t (*size)(const tb_instance *instance);
  /* What any packing is worth at most, for a solver that proved nothing better. */
  int64_t (*most_worth)(const tb_instance *instance);
} tb_source;

const tb_source *tb_source_of(const tb_instance *instance);

#endif
