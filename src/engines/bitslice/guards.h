/* Forgetting a field that no option can look at again, so that nodes which differ only there are merged. */
#ifndef TB_ENGINES_BITSLICE_GUARDS_H
#define TB_ENGINES_BITSLICE_GUARDS_H

#include "engines/bitslice/keys.h"

/* Fills in `guarded` and `guarded_of`. The fields are by item, and have no width if the item has a least. */
void tb_find_guards(tb_keys *keys, const tb_key_field *fields);

/* Looks at the fields in one list of `guarded_of`. */
static inline void tb_forget_fields(const tb_keys *keys, int32_t list, uint64_t *key) {
  TB_FOR_EACH_IN (index, &keys->guarded_of, list) {
    const tb_guarded_field *guarded = &keys->guarded[*index];
    uint64_t is_done = 1;
    for (int32_t i = 0; i < TB_GUARDS; i++)
      is_done &= key[(uint32_t)guarded->guards[i] / 64] >> (uint32_t)guarded->guards[i] % 64;
    uint64_t ones = (is_done << guarded->field.width) - is_done; /* or none, without a jump */
    key[(uint32_t)guarded->field.bit / 64] &= ~(ones << (uint32_t)guarded->field.bit % 64);
  }
}

#endif
