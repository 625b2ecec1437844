#include "engines/count/planes.h"

#include "engines/count/strips.h"
#include "runtime/work.h"

#include <string.h>

enum {
  SPARES = TB_SPARE_PLANES,
  /* A large plane grows by one part in this many: more margin is fewer allocations, and more memory. */
  MARGIN_SHARE = 4,
  WIDEST_MARGIN = 1 << 22, /* entries; a plane of that size takes far longer to fill than to allocate */
  SMALL_PASS = 1 << 15,    /* entries: too few to share among threads, or to read the clock for */
};

tb_planes tb_planes_new(tb_run *run) {
  tb_planes planes = {.run = run, .digits = 1, .top_digits = 1};
  TB_RESERVE(run, planes.list, SPARES + 1);
  planes.list.at[SPARES] = (tb_digit_plane){TB_NEW(run, uint64_t, 2 * TB_LANES), (size_t)2 * TB_LANES};
  planes.list.at[SPARES].entries[0] = 1;
  return planes;
}

/* What the plane held is lost. The margin spares a new allocation when a later plan is slightly larger. */
static bool make_room(tb_run *run, tb_digit_plane *plane, size_t entries) {
  if (entries <= plane->capacity)
    return true;
  tb_free(run, plane->entries);
  size_t capacity =
      entries + (entries < SMALL_PASS ? entries : TB_MIN(entries / MARGIN_SHARE, WIDEST_MARGIN));
  plane->entries = tb_try_alloc(run, capacity, sizeof(uint64_t));
  plane->capacity = plane->entries ? capacity : 0;
  return plane->entries != NULL;
}

static tb_pass_summary run_small_pass(const tb_planes *planes, const tb_pass *pass) {
  const tb_plan *plan = pass->plan;
  tb_pass_summary summary = {0};
  for (const tb_block *block = plan->blocks.at; block < plan->blocks.at + plan->blocks.count; block++)
    for (size_t strip = 0; strip < tb_strips(block); strip++)
      tb_run_strip(pass, block, strip, planes->registers.entries, &summary);
  tb_spend(planes->run, plan->entries + TB_WORK_COPY * plan->additions);
  return summary;
}

typedef struct {
  const tb_planes *planes;
  const tb_pass *pass;
  size_t lanes_a_thread;
  _Atomic uint64_t sums, nonzeros;
} large_pass;

/* Strips read one plane and write their own parts of others, so threads share only the summary. */
static void run_shared_strip(void *subject, const tb_block *block, size_t strip, int32_t thread) {
  large_pass *self = subject;
  if (!tb_keep_going(self->planes->run))
    return;
  tb_pass_summary summary = {0};
  uint64_t *registers = self->planes->registers.entries + (size_t)thread * self->lanes_a_thread;
  tb_run_strip(self->pass, block, strip, registers, &summary);
  self->sums |= summary.sums;
  self->nonzeros += summary.nonzeros;
}

static tb_pass_summary run_large_pass(const tb_planes *planes, const tb_pass *pass) {
  tb_run *run = planes->run;
  large_pass self = {.planes = planes,
                     .pass = pass,
                     .lanes_a_thread =
                         planes->registers.capacity / (size_t)run->threads / TB_LANES * TB_LANES};
  tb_share_strips(run, pass->plan, run->threads, run_shared_strip, &self);
  return (tb_pass_summary){self.sums, self.nonzeros};
}

/* Digit d is read from plane d + 2 and written to plane d. Its carries go to plane d + 1, which the digit
 * below has just left. */
static bool advance_digit(tb_planes *planes, tb_pass pass, size_t digit, tb_pass_summary *summary) {
  tb_digit_plane *at = planes->list.at + digit;
  bool may_carry = digit + 1 < planes->digits ||
                   tb_bit_length(planes->top_digits) + tb_bit_length(pass.plan->gain) > TB_DIGIT_BITS;
  bool fits = make_room(planes->run, &at[0], pass.plan->entries);
  if (fits && may_carry)
    fits = make_room(planes->run, &at[1], pass.plan->entries);
  if (!fits)
    return false;
  pass.input = at[SPARES].entries;
  pass.output = at[0].entries;
  pass.output_has_carries = digit > 0;
  pass.carries = may_carry ? at[1].entries : NULL;
  *summary = pass.plan->entries < SMALL_PASS ? run_small_pass(planes, &pass) : run_large_pass(planes, &pass);
  return !tb_stopped(planes->run);
}

bool tb_planes_advance(tb_planes *planes, const tb_plan *before, const tb_plan *plan) {
  TB_RESERVE(planes->run, planes->list, planes->digits + SPARES + 1);
  bool fits = make_room(planes->run, &planes->registers, plan->register_lanes * (size_t)planes->run->threads);
  if (!fits)
    return false;
  tb_pass_summary summary = {0};
  for (size_t digit = 0; digit < planes->digits; digit++) {
    bool advanced = advance_digit(planes, (tb_pass){.before = before, .plan = plan}, digit, &summary);
    if (!advanced)
      return false;
    if (digit == 0)
      planes->nonzeros = summary.nonzeros;
  }
  uint64_t carried = summary.sums >> TB_DIGIT_BITS;
  planes->top_digits = carried ? carried : summary.sums;
  planes->digits += carried != 0;

  tb_digit_plane *at = planes->list.at, spares[SPARES] = {at[planes->digits + 1], at[planes->digits]};
  memmove(at + SPARES, at, planes->digits * sizeof *at);
  memcpy(at, spares, sizeof spares);
  return true;
}

void tb_carry_digits(tb_run *run, const tb_digit_sum *sums, size_t count, tb_tilings *tilings) {
  tilings->limb_count = (int32_t)(count * TB_DIGIT_BITS / 64 + 1);
  tilings->limbs = TB_NEW(run, uint64_t, tilings->limb_count);
  tb_digit_sum carry = 0;
  for (size_t i = 0; i < count; i++, carry >>= TB_DIGIT_BITS) {
    carry += sums[i];
    uint64_t digit = (uint64_t)carry & TB_DIGIT_MASK;
    size_t limb = i * TB_DIGIT_BITS / 64, shift = i * TB_DIGIT_BITS % 64;
    tilings->limbs[limb] |= digit << shift;
    if (shift + TB_DIGIT_BITS > 64)
      tilings->limbs[limb + 1] |= digit >> (64 - shift);
  }
}

bool tb_planes_copy(const tb_planes *planes, const tb_plan *plan, tb_planes *copy) {
  *copy = (tb_planes){.run = planes->run, .digits = planes->digits, .top_digits = planes->top_digits};
  TB_RESERVE(planes->run, copy->list, SPARES + planes->digits);
  for (size_t i = 0; i < planes->digits; i++) {
    uint64_t *entries = tb_try_alloc(planes->run, plan->entries, sizeof(uint64_t));
    copy->list.at[SPARES + i].entries = entries;
    if (!entries)
      return false;
    for (size_t first = 0; first < plan->entries; first += SMALL_PASS) {
      memcpy(entries + first, tb_digits_at(planes, i) + first,
             TB_MIN(plan->entries - first, SMALL_PASS) * sizeof(uint64_t));
      tb_checkpoint(planes->run, TB_MIN(plan->entries, SMALL_PASS));
    }
  }
  return true;
}

void tb_planes_free(tb_planes *planes) {
  for (size_t i = 0; i < planes->list.capacity; i++)
    tb_free(planes->run, planes->list.at[i].entries);
  tb_free(planes->run, planes->list.at);
  tb_free(planes->run, planes->registers.entries);
  *planes = (tb_planes){0};
}
