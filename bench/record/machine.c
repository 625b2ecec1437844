#include "record/machine.h"

#include "record/allocation.h"
#include "util/affinity.h"
#include "util/files.h"
#include "util/memory.h"

#include <errno.h>
#include <fcntl.h>
#include <internal/machine.h>
#include <omp.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/file.h>
#include <sys/utsname.h>
#include <unistd.h>

#define CPU_FOLDER "%s/sys/devices/system/cpu/cpu%d"

enum { MOST_SYSTEM_FILE_BYTES = 1 << 24 };

/* For free(); empty if there is no such file. It frees the path. */
static char *read_system_file(char *path) {
  text content = {0};
  fault unused;
  read_file(path, MOST_SYSTEM_FILE_BYTES, &content, &unused);
  free(path);
  return text_take(&content);
}

/* A core goes by the number of its first hyper-thread. */
static int core_of(const machine *here, int cpu) {
  char *siblings =
      read_system_file(format_string(CPU_FOLDER "/topology/thread_siblings_list", here->root, cpu));
  int core = siblings[0] ? (int)strtol(siblings, NULL, 10) : cpu;
  free(siblings);
  return core;
}

static void list_cpus(machine *here, cpu_set_t rest) {
  cpu_set_t cores_seen;
  CPU_ZERO(&cores_seen);
  for (int cpu = 0; cpu < CPU_SETSIZE; cpu++) {
    if (!CPU_ISSET(cpu, &rest))
      continue;
    int core = core_of(here, cpu);
    if (CPU_ISSET(core, &cores_seen))
      continue;
    CPU_SET(core, &cores_seen);
    CPU_CLR(cpu, &rest);
    here->cpus[here->cpu_count++] = cpu;
  }
  here->cores = here->cpu_count;
  for (int cpu = 0; cpu < CPU_SETSIZE; cpu++)
    if (CPU_ISSET(cpu, &rest))
      here->cpus[here->cpu_count++] = cpu;
}

/* From a list such as "0-3,8". */
static int count_online_cpus(const machine *here) {
  char *list = read_system_file(format_string("%s/sys/devices/system/cpu/online", here->root)), *at = list;
  long count = 0;
  do {
    long first = strtol(at, &at, 10), last = *at == '-' ? strtol(at + 1, &at, 10) : first;
    count += last - first + 1;
  } while (*at++ == ',');
  free(list);
  return (int)count;
}

static void identify(machine *here) {
  struct utsname names = {0};
  uname(&names);
  char *info = read_system_file(format_string("%s/proc/cpuinfo", here->root));
  char *name = processor_name(info, names.machine), *id = processor_id(info);
  snprintf(here->host, sizeof here->host, "%s", names.nodename);
  snprintf(here->cpu, sizeof here->cpu, "%s", name);
  snprintf(here->cpu_id, sizeof here->cpu_id, "%s", id);
  free(id);
  free(name);
  free(info);
}

void machine_survey_under(const char *root, cpu_set_t usable, double cpu_quota, machine *here) {
  slurm_grant grant = allocation_find();
  *here = (machine){.root = root, .memory_bytes = tb_machine_memory() / (uint64_t)grant.tasks};
  identify(here);
  list_cpus(here, usable);
  bool is_mask_narrowed = here->cpu_count < count_online_cpus(here);
  here->cores = allocation_cores(grant, here->cores, here->cpu_count, is_mask_narrowed);
  double quota = cpu_quota / grant.tasks;
  if (quota < here->cores)
    here->cores = GREATER(1, (int)quota);
  /* A job inherits the variable from the login shell, where it was meant for another machine. */
  bool obeys_openmp = grant.cpus == 0 && getenv("OMP_NUM_THREADS");
  here->default_jobs = obeys_openmp ? omp_get_max_threads() : here->cores;
}

void machine_survey(machine *here) {
  machine_survey_under("", affinity_usable(), tb_machine_cpu_quota(), here);
}

/* The claim is a lock on the core's folder in /sys. That is one for all users of a machine and for no other
 * machine, and it leaves nothing behind. Without /sys, no claim can be seen, so each succeeds. */
static bool claim(const machine *here, int core) {
  char *path = format_string(CPU_FOLDER, here->root, core);
  int folder = open(path, O_RDONLY | O_CLOEXEC);
  free(path);
  bool is_taken = folder >= 0 && flock(folder, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK;
  if (is_taken)
    close(folder);
  return !is_taken;
}

int machine_claim_core(const machine *here, int job) {
  for (int i = 0; i < here->cpu_count; i++) {
    int cpu = here->cpus[(job + i) % here->cpu_count];
    if (claim(here, core_of(here, cpu)))
      return cpu;
  }
  return -1;
}

void machine_pin(const machine *here, int job) {
  if (affinity_is_pinned())
    return;
  int cpu = machine_claim_core(here, job);
  if (cpu < 0)
    warn("job %d is not pinned, since other jobs are pinned to all the cores that it may use", job + 1);
  else if (!affinity_pin(cpu))
    warn("job %d could not be pinned to a core", job + 1);
}
