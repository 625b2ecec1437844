#include "solvers/exchange.h"

#include "solvers/java.h"
#include "solvers/placeholders.h"
#include "solvers/process.h"
#include "util/files.h"
#include "util/interrupt.h"
#include "util/memory.h"
#include "util/units.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <tilebench/machine.h>
#include <unistd.h>

enum {
  MOST_OUTPUT_BYTES = 16 << 20,
  MOST_ERROR_BYTES = 256 << 20,
  ERROR_END_BYTES = 16 << 10, /* kept of each end of stderr */
  SAMPLE_NS = 10000000,
  SAMPLING_PARTS = 10, /* of the time, measuring takes at most one */
};

/* The read end of a pipe. Past `head_bytes`, only the last ERROR_END_BYTES or so are kept. */
typedef struct {
  const char *name;
  uint64_t head_bytes, most_bytes, total_bytes;
  int descriptor, childs_end;
  text head, tail;
  exchange *timed; /* where to note when lines arrive, or NULL */
  uint64_t started_ns;
} stream;

enum { OUTPUT, ERRORS, STREAMS };

static void close_once(int *descriptor) {
  if (*descriptor >= 0)
    close(*descriptor);
  *descriptor = NO_DESCRIPTOR;
}

static bool stream_open(stream *from) {
  int ends[2];
  if (pipe2(ends, O_CLOEXEC) != 0)
    return false;
  from->descriptor = ends[0];
  from->childs_end = ends[1];
  return fcntl(from->descriptor, F_SETFL, O_NONBLOCK) == 0;
}

static void keep_last(text *kept, size_t length) {
  if (kept->length <= length)
    return;
  memmove(kept->bytes, kept->bytes + kept->length - length, length + 1);
  kept->length = length;
}

/* Returns whether there may be more to read at once. */
static bool stream_read(stream *from) {
  char buffer[1 << 16];
  ssize_t got = from->descriptor < 0 ? 0 : read(from->descriptor, buffer, sizeof buffer);
  if (got == 0)
    close_once(&from->descriptor);
  if (got <= 0)
    return false;
  size_t for_head = LESSER((size_t)got, from->head_bytes - from->head.length);
  text_add_bytes(&from->head, buffer, for_head);
  text_add_bytes(&from->tail, buffer + for_head, (size_t)got - for_head);
  keep_last(&from->tail, ERROR_END_BYTES);
  from->total_bytes += (size_t)got;
  if (from->timed && memchr(buffer, '\n', for_head))
    *APPEND(from->timed->arrivals, from->timed->arrival_count) =
        (output_arrival){from->head.length, monotonic_ns() - from->started_ns};
  return from->total_bytes <= from->most_bytes;
}

static const stream *find_flood(const stream streams[STREAMS]) {
  for (int i = 0; i < STREAMS; i++)
    if (streams[i].total_bytes > streams[i].most_bytes)
      return &streams[i];
  return NULL;
}

static char *take_errors(stream *from) {
  if (from->total_bytes == 0)
    return NULL;
  uint64_t left_out = from->total_bytes - from->head.length - from->tail.length;
  if (left_out > 0)
    text_addf(&from->head, "\n[%" PRIu64 " bytes left out]\n", left_out);
  text_add_bytes(&from->head, from->tail.bytes, from->tail.length);
  for (size_t i = 0; i < from->head.length; i++)
    if (from->head.bytes[i] == '\0')
      from->head.bytes[i] = '?';
  java_drop_notice(from->head.bytes);
  return from->head.bytes[0] ? text_take(&from->head) : NULL;
}

/* Stdin is a file, as on a judge: a program may map it or leave it unread, and nothing blocks. */
static bool start(const command *external, const text *input, uint64_t memory_bytes, stream streams[STREAMS],
                  process *child, fault *why) {
  int file = memfd_create("input", MFD_CLOEXEC);
  bool ok = file >= 0 && write_fully(file, input->bytes, input->length) && lseek(file, 0, SEEK_SET) == 0 &&
            stream_open(&streams[OUTPUT]) && stream_open(&streams[ERRORS]);
  if (!ok)
    fault_set(why, "cannot start %s: %s", external->arguments[0], strerror(errno));
  char **variables = java_add_limit(external->variables, memory_bytes);
  launch plan = {.program = external->program,
                 .arguments = external->arguments,
                 .folder = external->folder,
                 .variables = variables,
                 .descriptors = {file, streams[OUTPUT].childs_end, streams[ERRORS].childs_end, NO_DESCRIPTOR,
                                 NO_DESCRIPTOR}};
  ok = ok && process_start(&plan, child, why);
  words_free(variables);
  close_once(&file);
  for (int i = 0; i < STREAMS; i++)
    close_once(&streams[i].childs_end);
  return ok;
}

/* Reads until the program ends or has to be stopped. Returns the most memory that its process tree was seen
 * with.
 */
static uint64_t watch(const process *child, stream streams[STREAMS], uint64_t time_ns,
                      uint64_t memory_bytes) {
  uint64_t peak = 0, next_sample_ns = SAMPLE_NS;
  while (!interrupt_signal() && !find_flood(streams) && peak <= memory_bytes) {
    uint64_t elapsed_ns = monotonic_ns() - child->started_ns;
    if (elapsed_ns > time_ns)
      break;
    if (elapsed_ns >= next_sample_ns) {
      uint64_t resident = process_memory(child, peak),
               took_ns = monotonic_ns() - child->started_ns - elapsed_ns;
      peak = GREATER(peak, resident);
      next_sample_ns = elapsed_ns + GREATER(SAMPLE_NS, SAMPLING_PARTS * took_ns);
      continue;
    }
    struct pollfd watched[] = {
        {streams[OUTPUT].descriptor, POLLIN}, {streams[ERRORS].descriptor, POLLIN}, {child->ended, POLLIN}};
    struct timespec wait = {.tv_nsec = (long)LESSER(LESSER(next_sample_ns, time_ns) - elapsed_ns, SAMPLE_NS)};
    ppoll(watched, COUNT_OF(watched), &wait, NULL);
    if (watched[STREAMS].revents)
      break;
    for (int i = 0; i < STREAMS; i++)
      if (watched[i].revents)
        stream_read(&streams[i]);
  }
  return peak;
}

static bool ended_well(const command *external, int status) {
  if (!external->lists_exit_codes)
    return status == 0;
  return WIFEXITED(status) && external->is_good_exit[WEXITSTATUS(status)];
}

static void settle(exchange *done, const command *external, process_ending ending, const stream *flood,
                   uint64_t time_ns, uint64_t memory_bytes) {
  bool has_failed = !ended_well(external, ending.status);
  if ((ending.was_stopped || has_failed) && process_shares_interrupt(ending.status)) {
    done->end = EXCHANGE_INTERRUPTED;
  } else if (flood) {
    done->end = EXCHANGE_CRASHED;
    done->reason =
        format_string("flooded %s with more than %" PRIu64 " MiB", flood->name, flood->most_bytes >> 20);
  } else if (done->peak_bytes > memory_bytes || (has_failed && java_ran_out(done->errors))) {
    done->end = EXCHANGE_MEMORY_LIMIT;
  } else if (done->wall_ns > time_ns) {
    done->end = EXCHANGE_TIMEOUT;
  } else if (has_failed) {
    done->end = EXCHANGE_CRASHED;
    done->reason = process_describe(ending.status);
    done->signal = WIFSIGNALED(ending.status) ? WTERMSIG(ending.status) : 0;
  }
}

exchange exchange_run(const command *external, const text *input, uint64_t time_ns, uint64_t memory_bytes) {
  time_ns = time_ns ? time_ns : UINT64_MAX;
  memory_bytes = memory_bytes ? memory_bytes : usable_memory(tb_machine_memory());
  stream streams[STREAMS] = {{.name = "stdout",
                              .head_bytes = MOST_OUTPUT_BYTES,
                              .most_bytes = MOST_OUTPUT_BYTES,
                              .total_bytes = 0,
                              .descriptor = NO_DESCRIPTOR,
                              .childs_end = NO_DESCRIPTOR},
                             {.name = "stderr",
                              .head_bytes = ERROR_END_BYTES,
                              .most_bytes = MOST_ERROR_BYTES,
                              .total_bytes = 0,
                              .descriptor = NO_DESCRIPTOR,
                              .childs_end = NO_DESCRIPTOR}};
  exchange done = {.end = EXCHANGE_FINISHED};
  process child;
  fault why;
  if (start(external, input, memory_bytes, streams, &child, &why)) {
    streams[OUTPUT].timed = external->speaks_json ? &done : NULL;
    streams[OUTPUT].started_ns = child.started_ns;
    uint64_t sampled_peak = watch(&child, streams, time_ns, memory_bytes);
    process_ending ending = process_stop(&child);
    for (int i = 0; i < STREAMS; i++)
      while (stream_read(&streams[i]))
        continue;
    done.errors = take_errors(&streams[ERRORS]);
    done.wall_ns = ending.wall_ns;
    done.cpu_ns = ending.cpu_ns;
    done.peak_bytes = GREATER(sampled_peak, ending.peak_bytes);
    settle(&done, external, ending, find_flood(streams), time_ns, memory_bytes);
  } else {
    done = (exchange){.end = interrupt_signal() ? EXCHANGE_INTERRUPTED : EXCHANGE_NOT_STARTED,
                      .reason = copy_string(why.message)};
  }
  done.output = streams[OUTPUT].head;
  text_free(&streams[ERRORS].head);
  for (int i = 0; i < STREAMS; i++) {
    close_once(&streams[i].descriptor);
    text_free(&streams[i].tail);
  }
  return done;
}

void exchange_free(exchange *done) {
  free(done->reason);
  free(done->errors);
  free(done->arrivals);
  text_free(&done->output);
  *done = (exchange){0};
}
