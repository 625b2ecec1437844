/* What the reader of a file changes in each of its cases: the flags of `solve`, or the keys of an entry. */
#ifndef BENCH_CONFIG_CASE_CHANGES_H
#define BENCH_CONFIG_CASE_CHANGES_H

#include "util/fault.h"

#include <tilebench/model.h>

typedef bool case_changer(const void *context, tb_instance *instance, fault *why);

typedef struct {
  case_changer *change_rules; /* the moves, the goal, `wrap`, `gaps` and `distinct` */
  case_changer *add_pieces;   /* those that replace the file's, or NULL */
  const void *context;
  const char *free_characters; /* of its drawings, or NULL */
  bool reflects, rotates;      /* known before a file's own sets are read, since their members depend on it */
  bool has_lattice;
  tb_lattice_id lattice;
  unsigned wrap;
  const char *goal;       /* what it says to maximize, or NULL */
  const char *origin;     /* starts a fault that neither it nor the file has alone */
  bool is_dlx;            /* whatever the file's name */
  const char *needs_grid; /* names a flag or key that means nothing for an exact cover, or is NULL */

  tb_instance prototypes[TB_LATTICES][2][2]; /* its pieces, by lattice, reflect and no_rotate */
} case_changes;

/* Changes the rules of a case. Its pieces stay, since thousands of cases would each need a copy. */
bool changes_apply(case_changes *changes, tb_instance *instance, fault *why);
/* For a case that went through changes_apply: the instance that holds its pieces, which may be itself. */
const tb_instance *changes_pieces(const case_changes *changes, const tb_instance *instance);
/* A copy of such a case with those pieces, for tb_instance_free. */
tb_instance changes_build(const case_changes *changes, const tb_instance *instance);
void changes_free(case_changes *changes);

#endif
