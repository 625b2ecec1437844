#include "cover/supply.h"

#include "runtime/numbers.h"

bool tb_areas_add_up(const tb_cover *cover, int32_t cell_count) {
  int64_t left = cell_count, optional_area = 0;
  int32_t divisor = 0;
  bool has_unlimited = false;
  for (int32_t i = 0; i < cover->kind_count; i++) {
    const tb_kind *kind = &cover->kinds[i];
    left -= (int64_t)kind->size * tb_least_copies(cover, i);
    optional_area += (int64_t)kind->size * tb_optional_copies(cover, i);
    has_unlimited |= kind->copies == TB_UNLIMITED;
    if (kind->copies == TB_UNLIMITED || tb_optional_copies(cover, i) > 0)
      divisor = tb_gcd(divisor, kind->size);
  }
  if (left < 0 || (!has_unlimited && left > optional_area))
    return false;
  return divisor == 0 || left % divisor == 0;
}

/* The most gaps that a tiling can have, or TB_UNLIMITED where counting them would not pay. Where all pieces
 * are counted, the gaps follow from the rest of a frontier, so their counter splits none. */
static int32_t most_gaps(const tb_cover *cover) {
  int64_t spare = cover->cell_count;
  for (int32_t kind = 0; kind < cover->kind_count; kind++) {
    if (kind == cover->gap_kind)
      continue;
    if (cover->kinds[kind].copies == TB_UNLIMITED || tb_has_open_range(cover, kind))
      return TB_UNLIMITED;
    spare -= (int64_t)cover->kinds[kind].size * tb_least_copies(cover, kind);
  }
  return spare >= 0 && 2 * spare < cover->cell_count ? (int32_t)spare : TB_UNLIMITED;
}

/* Whether it is the only kind, and has as many copies as fill the board. */
static bool area_fixes_copies(const tb_cover *cover, int32_t kind) {
  for (int32_t other = 0; other < cover->kind_count; other++)
    if (other != kind && cover->kinds[other].copies != 0)
      return false;
  int32_t copies = cover->cell_count / cover->kinds[kind].size;
  return tb_least_copies(cover, kind) <= copies && copies <= cover->kinds[kind].copies && copies > 0;
}

static bool has_needless_limit(const tb_cover *cover, int32_t kind) {
  return (tb_has_open_range(cover, kind) && tb_least_copies(cover, kind) == 0) ||
         (cover->kinds[kind].copies > 0 && area_fixes_copies(cover, kind));
}

const tb_cover *tb_tighten_supply(const tb_cover *cover) {
  bool may_tighten = cover->optional_copies || cover->gap_kind >= 0;
  for (int32_t kind = 0; kind < cover->kind_count && !may_tighten; kind++)
    may_tighten = has_needless_limit(cover, kind);
  if (!may_tighten)
    return cover;
  tb_cover *tight = TB_NEW(cover->run, tb_cover, 1);
  tb_kind *kinds = TB_NEW(cover->run, tb_kind, cover->kind_count);
  int32_t *optional = TB_NEW(cover->run, int32_t, cover->kind_count);
  *tight = *cover;
  tight->kinds = kinds;
  tight->optional_copies = optional;
  tight->has_copies = false;
  for (int32_t kind = 0; kind < cover->kind_count; kind++) {
    kinds[kind] = cover->kinds[kind];
    if (kind == cover->gap_kind) {
      kinds[kind].copies = most_gaps(cover);
      optional[kind] = TB_MAX(kinds[kind].copies, 0);
    } else if (has_needless_limit(cover, kind)) {
      kinds[kind].copies = TB_UNLIMITED;
    } else {
      optional[kind] = tb_optional_copies(cover, kind);
    }
    tight->has_copies |= kinds[kind].copies != TB_UNLIMITED;
  }
  return tight;
}
