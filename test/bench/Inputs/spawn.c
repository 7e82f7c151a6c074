// The least that running a program can cost: what workloads/spawn.rc does, with no shell.
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

extern char** environ;

static int runNproc(int output) {
  char* arguments[] = {"nproc", NULL};
  pid_t child = vfork(); // NOLINT(bugprone-unsafe-functions): it is what is measured.
  if (child == 0) {
    dup2(output, STDOUT_FILENO);
    execve("/usr/bin/nproc", arguments, environ);
    _exit(1);
  }
  int status = 0;
  return child > 0 && waitpid(child, &status, 0) == child && status == 0;
}

int main(void) {
  for (int i = 0; i < 100; ++i) {
    char name[32];
    snprintf(name, sizeof name, "setting_%02d", i);
    setenv(name, "a few words", 1);
  }
  int null = open("/dev/null", O_WRONLY | O_CLOEXEC);
  for (int i = 0; i < 500; ++i)
    if (!runNproc(null))
      return 1;
  puts("done");
}
