/* Usage: caller [ARGUMENT CODE]...
 * Calls two compiled scripts again and again, and prints whatever they fail to leave as it was. */
#include <rcc/host.h>

#include <fcntl.h>
#include <malloc.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

rc_entry first, second;

struct state {
  ino_t files[64];
  long flags[64];
  ino_t directory;
  long mask;
  void (*handlers[32])(int);
  sigset_t blocked;
};

static struct state observe(void) {
  struct state state = {0};
  struct stat status;
  for (int fd = 0; fd < 64; ++fd) {
    state.files[fd] = fstat(fd, &status) == 0 ? status.st_ino : 0;
    state.flags[fd] = fcntl(fd, F_GETFD);
  }
  state.directory = stat(".", &status) == 0 ? status.st_ino : 0;
  state.mask = umask(0);
  umask(state.mask);
  for (int number = 1; number < 32; ++number) {
    struct sigaction action;
    sigaction(number, NULL, &action);
    state.handlers[number] = action.sa_handler;
  }
  sigprocmask(SIG_BLOCK, NULL, &state.blocked);
  return state;
}

static void ignore(int number) { (void)number; }

int main(int argc, char** argv, char** envp) {
  signal(SIGHUP, ignore);
  signal(SIGCHLD, ignore);
  const struct state before = observe();
  for (int i = 1; i + 1 < argc; i += 2) {
    size_t used = 0;
    for (int round = 0; round < 24; ++round) {
      /* By now the allocators' own caches are full. */
      if (round == 12)
        used = mallinfo2().uordblks;
      char* arguments[] = {"/dev/zero", argv[i], NULL};
      int code = (round % 2 ? first : second)(NULL, 2, arguments, envp);
      const struct state after = observe();
      if (code != strtol(argv[i + 1], NULL, 10))
        dprintf(1, "%s: code %d\n", argv[i], code);
      if (memcmp(&before, &after, sizeof before) != 0)
        dprintf(1, "%s: the process has changed\n", argv[i]);
    }
    if (mallinfo2().uordblks > used + 4096)
      dprintf(1, "%s: %zu bytes leaked\n", argv[i], mallinfo2().uordblks - used);
  }
  dprintf(1, "the caller is still here\n");
}
