/* Loads a compiled script and gives it three of Plan 9's files: /dev/user, /dev/sysname and /fd/N.
 * Each program that the script runs is logged on standard error.
 *
 *   rcc --emit=shared --tools=plan9 guest.rc
 *   cc -I "$(rcc --print-include-dir)" host.c -o host
 *   ./host ./guest.so world
 */
#include <rcc/host.h>

#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <pwd.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/utsname.h>
#include <unistd.h>

struct machine {
  const struct rc_host* system;
  const char* user;
  const char* sysname;
};

/* Returns a descriptor from which `text` can be read. */
static int open_text(const struct rc_host* system, const char* text) {
  int fd = system->open_temporary(system);
  if (fd >= 0 && pwrite(fd, text, strlen(text), 0) < 0) {
    int failure = -errno;
    close(fd);
    return failure;
  }
  return fd;
}

static int open_file(const struct rc_host* host, const char* path, int flags, unsigned mode) {
  const struct machine* machine = host->data;
  const char* text = strcmp(path, "/dev/user") == 0      ? machine->user
                     : strcmp(path, "/dev/sysname") == 0 ? machine->sysname
                                                         : NULL;
  if (!text)
    return machine->system->open(machine->system, path, flags, mode);
  return (flags & O_ACCMODE) == O_RDONLY ? open_text(machine->system, text) : -EACCES;
}

static int descriptor_named(const struct rc_host* host, const char* path) {
  (void)host;
  if (strncmp(path, "/fd/", 4) != 0 || path[4] < '0' || path[4] > '9')
    return -ENOENT;
  char* end = NULL;
  long number = strtol(path + 4, &end, 10);
  return *end == '\0' && number <= INT_MAX ? (int)number : -ENOENT;
}

static const struct rc_host* log_program(const struct rc_host* host,
                                         const struct rc_program* program) {
  dprintf(STDERR_FILENO, "host: running %s\n", program->path);
  return ((const struct machine*)host->data)->system;
}

static int spawn_program(const struct rc_host* host, const struct rc_program* program) {
  const struct rc_host* system = log_program(host, program);
  return system->spawn(system, program);
}

/* A forked subshell replaces itself by its last program. */
static int exec_program(const struct rc_host* host, const struct rc_program* program) {
  const struct rc_host* system = log_program(host, program);
  return system->exec(system, program);
}

int main(int argc, char** argv, char** envp) {
  if (argc < 2) {
    fputs("usage: host ./SCRIPT.so [ARG...]\n", stderr);
    return 2;
  }
  void* library = dlopen(argv[1], RTLD_NOW);
  rc_entry* entry = library ? (rc_entry*)dlsym(library, "rc_main") : NULL;
  void* linux_host = entry ? dlsym(library, "rc_linux_host") : NULL;
  if (!linux_host) {
    fprintf(stderr, "host: %s\n", dlerror());
    return 1;
  }

  const struct passwd* account = getpwuid(geteuid());
  struct utsname names;
  uname(&names);
  struct machine machine = {.system = ((const struct rc_host* (*)(void))linux_host)(),
                            .user = account ? account->pw_name : "none",
                            .sysname = names.nodename};
  /* The entries that are left null mean Linux. */
  struct rc_host host = {.size = sizeof host,
                         .version = RC_HOST_VERSION,
                         .data = &machine,
                         .open = open_file,
                         .spawn = spawn_program,
                         .exec = exec_program,
                         .descriptor_named = descriptor_named};
  return entry(&host, argc - 1, argv + 1, envp);
}
