#include "engines/count/pairs/sides.h"

#include "runtime/numbers.h"

static const tb_bundle EMPTY = {TB_NO_ARC, TB_NO_ARC};

static bool is_empty(tb_bundle bundle) {
  return bundle.highest == TB_NO_ARC;
}

static bool ends_above(const tb_sides *sides, tb_bundle bundle, int32_t height) {
  return !is_empty(bundle) && sides->arcs[bundle.highest].low > height;
}

static void add_below(tb_sides *sides, tb_bundle *bundle, tb_bundle lower) {
  if (is_empty(lower))
    return;
  if (is_empty(*bundle))
    bundle->highest = lower.highest;
  else
    sides->arcs[bundle->lowest].leader = lower.highest;
  bundle->lowest = lower.lowest;
}

static tb_conflict mirrored(tb_conflict conflict) {
  return (tb_conflict){.left = conflict.right, .right = conflict.left};
}

void tb_sides_open(tb_sides *sides, int32_t arc) {
  sides->arcs[arc].stack_base = sides->count;
  if (sides->arcs[arc].is_in_tree)
    return;
  sides->arcs[arc].lowest_arc = arc;
  sides->conflicts[sides->count++] = (tb_conflict){.left = EMPTY, .right = {arc, arc}};
}

/* They must all share a side. Those that go as low as any from the parent just follow its lowest. */
static bool gather_own_arcs(tb_sides *sides, int32_t arc, int32_t parent, tb_bundle *bundle) {
  while (sides->count > sides->arcs[arc].stack_base) {
    tb_conflict own = sides->conflicts[--sides->count];
    if (!is_empty(own.left))
      own = mirrored(own);
    if (!is_empty(own.left))
      return false;
    if (sides->arcs[own.right.lowest].low > sides->arcs[parent].low)
      add_below(sides, bundle, own.right);
    else
      sides->arcs[own.right.lowest].leader = sides->arcs[parent].lowest_arc;
  }
  return true;
}

/* An elder back arc that ends above this arc's lowest would cross that, unless it is on the other side. */
bool tb_sides_fit(tb_sides *sides, int32_t arc, int32_t parent) {
  tb_conflict joint = {EMPTY, EMPTY};
  if (!gather_own_arcs(sides, arc, parent, &joint.right))
    return false;
  for (int32_t low = sides->arcs[arc].low; sides->count > 0; sides->count--) {
    tb_conflict elder = sides->conflicts[sides->count - 1];
    if (ends_above(sides, elder.right, low))
      elder = mirrored(elder);
    if (ends_above(sides, elder.right, low))
      return false;
    if (!ends_above(sides, elder.left, low))
      break;
    add_below(sides, &joint.right, elder.right);
    add_below(sides, &joint.left, elder.left);
  }
  if (!is_empty(joint.left) || !is_empty(joint.right))
    sides->conflicts[sides->count++] = joint;
  return true;
}

static int32_t lowest_end(const tb_sides *sides, tb_conflict conflict) {
  int32_t left = is_empty(conflict.left) ? INT32_MAX : sides->arcs[conflict.left.lowest].low;
  int32_t right = is_empty(conflict.right) ? INT32_MAX : sides->arcs[conflict.right.lowest].low;
  return TB_MIN(left, right);
}

/* Drops the arcs that end at this height. If that is all of them, they stay tied to the other bundle. */
static void trim(tb_sides *sides, tb_bundle *bundle, tb_bundle other, int32_t height) {
  if (is_empty(*bundle))
    return;
  while (ends_above(sides, *bundle, height - 1))
    bundle->highest = sides->arcs[bundle->highest].leader;
  if (!is_empty(*bundle))
    return;
  sides->arcs[bundle->lowest].leader = other.lowest;
  sides->arcs[bundle->lowest].is_opposite = true;
  *bundle = EMPTY;
}

void tb_sides_close(tb_sides *sides, int32_t arc, int32_t height) {
  while (sides->count > 0 && lowest_end(sides, sides->conflicts[sides->count - 1]) == height) {
    tb_conflict done = sides->conflicts[--sides->count];
    if (!is_empty(done.left))
      sides->arcs[done.left.lowest].is_opposite = true;
  }
  if (sides->count == 0)
    return;
  tb_conflict *top = &sides->conflicts[sides->count - 1];
  trim(sides, &top->left, top->right, height);
  trim(sides, &top->right, top->left, height);
  if (sides->arcs[arc].low >= height)
    return;
  /* A tree arc takes the side of its highest back arc. */
  bool is_left = is_empty(top->right) || ends_above(sides, top->left, sides->arcs[top->right.highest].low);
  sides->arcs[arc].leader = is_left ? top->left.highest : top->right.highest;
}

/* A first pass along the chain of leaders finds the side of its first arc, and a second those of the rest. */
void tb_sides_settle(tb_sides *sides, int32_t arc_count) {
  for (int32_t first = 0; first < arc_count; first++) {
    bool is_left = false;
    for (int32_t at = first; at != TB_NO_ARC; at = sides->arcs[at].leader)
      is_left ^= sides->arcs[at].is_opposite;
    for (int32_t at = first; at != TB_NO_ARC;) {
      tb_arc *arc = &sides->arcs[at];
      bool leader_is_left = is_left ^ arc->is_opposite;
      at = arc->leader;
      arc->leader = TB_NO_ARC;
      arc->is_opposite = is_left;
      is_left = leader_is_left;
    }
  }
}
