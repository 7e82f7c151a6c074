/* The public interface of a script compiled with --emit=obj or --emit=shared.
 *
 * The script makes every system call through a table of functions, its host. This header is C99
 * and C++, and stable: later versions only add entries at the end of the table.
 */
#ifndef RCC_HOST_H
#define RCC_HOST_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#define RC_HOST_VERSION 2

struct pollfd;
struct sigaction;
struct stat;
struct timespec;
struct utsname;

/* Descriptor `target` becomes a copy of `source`, or is closed if `source` is negative. All the
 * mappings of one request take effect at once. */
struct rc_mapping {
  int target;
  int source;
};

/* A program to run. Descriptors that are not mapped are inherited unless they close on exec. */
struct rc_program {
  const char* path;
  char* const* argv;
  char* const* envp;
  const struct rc_mapping* mappings;
  size_t mapping_count;
  /* Signals whose handlers must not run in the child. Signal n is bit n - 1. */
  uint64_t caught_signals;
  /* Signals that the program must find ignored, though here they have their default action. */
  uint64_t ignored_signals;
};

/* An entry returns a negated errno value on failure. Unless a comment says otherwise, it is the
 * Linux call of the same name, and a descriptor that it makes closes on exec. A null entry, or one
 * beyond `size`, means Linux. */
struct rc_host {
  size_t size;      /* sizeof(struct rc_host) */
  unsigned version; /* RC_HOST_VERSION */
  void* data;       /* for the host's own use */

  /* Descriptors */
  int (*open)(const struct rc_host*, const char* path, int flags, unsigned mode);
  int (*close)(const struct rc_host*, int fd);
  int (*close_range)(const struct rc_host*, unsigned first, unsigned last);
  long (*read)(const struct rc_host*, int fd, void* buffer, size_t size);
  long (*write)(const struct rc_host*, int fd, const void* buffer, size_t size);
  int64_t (*lseek)(const struct rc_host*, int fd, int64_t offset, int whence);
  int (*poll)(const struct rc_host*, struct pollfd* fds, size_t count, int milliseconds);
  int (*fstat)(const struct rc_host*, int fd, struct stat* status);
  int (*isatty)(const struct rc_host*, int fd);
  /* Returns how many bytes the pipe holds without a reader. */
  int (*pipe)(const struct rc_host*, int fds[2]);
  /* An empty regular file with no name, for a here document. */
  int (*open_temporary)(const struct rc_host*);
  /* Applies mappings to this process. Only called in a forked child. */
  int (*remap)(const struct rc_host*, const struct rc_mapping* mappings, size_t count);

  /* Files */
  int (*stat)(const struct rc_host*, const char* path, struct stat* status);
  int (*lstat)(const struct rc_host*, const char* path, struct stat* status);
  /* With the effective user and group. */
  int (*access)(const struct rc_host*, const char* path, int mode);
  /* The buffers of these two hold PATH_MAX bytes. */
  int (*realpath)(const struct rc_host*, const char* path, char* buffer);
  int (*getcwd)(const struct rc_host*, char* buffer);
  /* Calls `found` with each name in a directory. */
  int (*list)(const struct rc_host*, const char* path, void (*found)(void* data, const char* name),
              void* data);
  int (*chdir)(const struct rc_host*, const char* path);
  int (*fchdir)(const struct rc_host*, int fd);
  int (*mkdir)(const struct rc_host*, const char* path, unsigned mode);
  int (*unlink)(const struct rc_host*, const char* path);
  int (*umask)(const struct rc_host*, unsigned mask);

  /* Processes */
  /* Returns the child's id once the program has started, or why it could not. */
  int (*spawn)(const struct rc_host*, const struct rc_program* program);
  /* Replaces this process. On failure its descriptors are as they were. */
  int (*exec)(const struct rc_host*, const struct rc_program* program);
  int (*fork)(const struct rc_host*);
  int (*waitpid)(const struct rc_host*, int pid, int* status, int options);
  /* _exit. Only called in a forked child. */
  void (*exit)(const struct rc_host*, int code);
  int (*getpid)(const struct rc_host*);
  /* setpgid(0, 0) */
  int (*start_process_group)(const struct rc_host*);
  /* Takes a mount namespace whose mounts do not propagate out. EINVAL means that the root, as in
   * some chroots, is not a mount point, and so cannot be told that. */
  int (*isolate_mounts)(const struct rc_host*);
  /* limits[0] is the soft limit and limits[1] the hard one. */
  int (*getrlimit)(const struct rc_host*, int resource, uint64_t limits[2]);
  int (*setrlimit)(const struct rc_host*, int resource, const uint64_t limits[2]);

  /* Signals and time */
  int (*sigaction)(const struct rc_host*, int signal, const struct sigaction* action,
                   struct sigaction* previous);
  /* Signal n is bit n - 1. `previous` may be null. */
  int (*sigprocmask)(const struct rc_host*, int how, uint64_t signals, uint64_t* previous);
  int (*raise)(const struct rc_host*, int signal);
  /* Sends `signal` with the code SI_TIMER every few milliseconds, until it is called with 0. This
   * breaks a wait that began just after a signal came. It is called in a signal handler. */
  int (*repeat_signal)(const struct rc_host*, int signal);
  int64_t (*time)(const struct rc_host*);

  /* The number of the script's descriptor that `path` stands for, as /dev/fd/N does, or ENOENT.
   * `open` cannot serve such a name, because redirections change no real descriptor. */
  int (*descriptor_named)(const struct rc_host*, const char* path);

  /* Since version 2, for the tools that run in-process. */
  long (*readlink)(const struct rc_host*, const char* path, char* buffer, size_t size);
  long (*llistxattr)(const struct rc_host*, const char* path, char* buffer, size_t size);
  int (*link)(const struct rc_host*, const char* existing, const char* path);
  int (*symlink)(const struct rc_host*, const char* target, const char* path);
  int (*rename)(const struct rc_host*, const char* from, const char* to);
  int (*rmdir)(const struct rc_host*, const char* path);
  int (*chmod)(const struct rc_host*, const char* path, unsigned mode);
  int (*lchown)(const struct rc_host*, const char* path, unsigned user, unsigned group);
  /* Relative to the working directory. `times` has two elements, or is null. */
  int (*utimensat)(const struct rc_host*, const char* path, const struct timespec* times,
                   int flags);
  int (*clock_gettime)(const struct rc_host*, int clock, struct timespec* time);
  int (*nanosleep)(const struct rc_host*, const struct timespec* duration,
                   struct timespec* remaining);
  int (*uname)(const struct rc_host*, struct utsname* names);
  /* With GRND_NONBLOCK. */
  long (*getrandom)(const struct rc_host*, void* buffer, size_t size);
  unsigned (*geteuid)(const struct rc_host*);
  unsigned (*getegid)(const struct rc_host*);
  /* Gives the error that closing `fd` would, as over NFS or a quota, and leaves it open. */
  int (*flush)(const struct rc_host*, int fd);
  /* Positive if the file system of `fd` never leaves an error for `flush` to find. */
  int (*writes_at_once)(const struct rc_host*, int fd);
  /* A regular file with no name, which holds these bytes and cannot be written. It is how a program
   * is given an embedded file. */
  int (*open_constant)(const struct rc_host*, const void* bytes, size_t size, unsigned mode);
  long (*pread)(const struct rc_host*, int fd, void* buffer, size_t size, int64_t offset);
};

/* The table that calls Linux, for a host to delegate to. Its entries ignore their first argument.
 */
__attribute__((visibility("default"))) const struct rc_host* rc_linux_host(void);

/* Runs the script and returns its exit code. argv[0] becomes $0. A null host means Linux.
 * `rcc --entry=NAME` gives the function another name. */
typedef int rc_entry(const struct rc_host* host, int argc, char** argv, char** envp);
__attribute__((visibility("default"))) rc_entry rc_main;

#ifdef __cplusplus
}
#endif

#endif
