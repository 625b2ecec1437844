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
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

/* After this long it takes no more requests, and the caller starts another. So memory and CPU time do not
 * pile up, and no idle program stays behind. */
enum { LIFE_MS = 1000, NS_A_MS = 1000000 };

typedef struct {
  uint64_t word_bytes, input_bytes;
} request_head;

static int run_words(char *words, size_t length) {
  word_list line = {0};
  for (char *word = words; word < words + length; word += strlen(word) + 1)
    *APPEND(line.items, line.count) = word;
  int (*command)(int, char **) = strcmp(words, "run") ? solve_command : run_command;
  int exit_code = line.count > 0 ? command((int)line.count - 1, line.items + 1) : EXIT_BAD_INPUT;
  free(line.items);
  return exit_code;
}

/* Returns whether there was a request, and its reply is whole. */
static bool serve_one(int *exit_code) {
  request_head head;
  if (!read_fully(STDIN_FILENO, &head, sizeof head))
    return false;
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

/* A request that comes too late, or after a signal, stays unread. The caller can tell, and sends it anew. */
static bool await_request(uint64_t started_ns) {
  uint64_t age_ms = (monotonic_ns() - started_ns) / NS_A_MS;
  struct pollfd requests = {.fd = STDIN_FILENO, .events = POLLIN};
  return age_ms < LIFE_MS && poll(&requests, 1, (int)(LIFE_MS - age_ms)) > 0 && !interrupt_signal();
}

int serve_command(int count, char **arguments) {
  (void)count, (void)arguments;
  int type;
  if (getsockopt(STDIN_FILENO, SOL_SOCKET, SO_TYPE, &type, &(socklen_t){sizeof type}) != 0) {
    fault why;
    fault_set(&why, "'serve' is what the Python package starts; it is of no use by hand");
    return complain(&why, EXIT_BAD_INPUT);
  }
  pack_all_witnesses();
  uint64_t started_ns = monotonic_ns();
  int exit_code = EXIT_DONE;
  while (serve_one(&exit_code) && await_request(started_ns))
    continue;
  return exit_code;
}
