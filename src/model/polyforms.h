/* Every connected shape of a size, on any lattice. */
#ifndef TB_MODEL_POLYFORMS_H
#define TB_MODEL_POLYFORMS_H

#include <tilebench/model.h>

/* Adds one of each that is distinct under the instance's moves. They are shapes of the instance's lattice,
 * or, unless `plane` is NULL, flat ones that lie in it. */
bool tb_add_polyforms(tb_instance *instance, const tb_plane *plane, int32_t size, int32_t copies,
                      tb_error *error);

#endif
