/* What the program's readers ask about the names of pieces. */
#ifndef TB_INTERNAL_PIECES_H
#define TB_INTERNAL_PIECES_H

#include <tilebench/pieces.h>

enum { TB_HOST_NAMES = 80 };

/* Whether it is the name of a set on some lattice, perhaps mistyped. */
bool tb_looks_like_set(const char *name);
/* Whether it names the pieces of one puzzle, such as soma, rather than all shapes of a size. */
bool tb_set_is_a_puzzle(const char *name);
/* The lattices that take the pieces of one, as in "hex or sphere". */
void tb_name_hosts(tb_lattice_id own, char *names, size_t room);

#endif
