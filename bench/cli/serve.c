/* tilebench serve: the other end of python/tilebench/child.py. It runs one command after another, since a
 * small instance takes far less time than starting a program.
 *
 * Stdin is a socket. A request is a `request_head`, the words of a command line, each ended by a NUL, and the
 * command's input. The reply is what the command prints, and then its exit code as one byte. */
#include "cli/commands.h"
#include "show/result_json.h"
#include "util/files.h"
#include "util/interrupt.h"
#include "util/memory.h"
#include "util/units.h"
#include "util/word_list.h"

#include <poll.h>
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

/* After this long it takes no more requests, and the caller starts another. So memory and CPU time do not
 * pile up, and no idle program stays behind. */
enum { LIFE_NS = NS_A_SECOND, NS_A_MS = 1000000 };

typedef struct {
  uint64_t awake_ns; /* how long to look out for the next request, before sleeping */
  uint64_t word_bytes, input_bytes;
} request_head;

static int run_line(word_list line) {
  if (line.count == 0)
    return EXIT_BAD_INPUT;
  if (!strcmp(line.items[0], "run")) /* which the caller gives a process of its own */
    return run_command((int)line.count - 1, line.items + 1);
  pack_all_witnesses();
  return solve_command((int)line.count - 1, line.items + 1);
}

static int run_words(char *words, size_t length) {
  word_list line = {0};
  for (char *word = words; word < words + length; word += strlen(word) + 1)
    *APPEND(line.items, line.count) = word;
  int exit_code = run_line(line);
  free(line.items);
  return exit_code;
}

/* Returns whether the reply is whole. */
static bool answer(request_head head, int *exit_code) {
  char *body = allocate(head.word_bytes + head.input_bytes + 1, 1);
  bool is_whole = read_fully(STDIN_FILENO, body, head.word_bytes + head.input_bytes);
  if (is_whole) {
    replace_stdin(body + head.word_bytes, head.input_bytes);
    *exit_code = run_words(body, head.word_bytes);
    replace_stdin(NULL, 0);
  }
  free(body);
  if (!is_whole || interrupt_signal())
    return false;
  putchar(*exit_code);
  return fflush(stdout) == 0 && !ferror(stdout);
}

static bool has_request(uint64_t within_ns) {
  return poll(&(struct pollfd){.fd = STDIN_FILENO, .events = POLLIN}, 1, (int)(within_ns / NS_A_MS)) > 0;
}

/* A request that comes too late, or after a signal, stays unread. The caller can tell, and sends it anew. */
static bool await_request(uint64_t awake_ns, uint64_t end_ns) {
  uint64_t now_ns = monotonic_ns();
  if (now_ns >= end_ns)
    return false;
  bool has_come = false;
  while (!has_come && monotonic_ns() - now_ns < awake_ns) {
    sched_yield();
    has_come = has_request(0);
  }
  return (has_come || has_request(end_ns - now_ns)) && !interrupt_signal();
}

int serve_command(int count, char **arguments) {
  (void)count, (void)arguments;
  int type;
  if (getsockopt(STDIN_FILENO, SOL_SOCKET, SO_TYPE, &type, &(socklen_t){sizeof type}) != 0) {
    fault why;
    fault_set(&why, "'serve' is what the Python package starts; it is of no use by hand");
    return complain(&why, EXIT_BAD_INPUT);
  }
  uint64_t end_ns = monotonic_ns() + LIFE_NS;
  int exit_code = EXIT_DONE;
  request_head head;
  while (read_fully(STDIN_FILENO, &head, sizeof head))
    if (!answer(head, &exit_code) || !await_request(head.awake_ns, end_ns))
      break;
  return exit_code;
}
