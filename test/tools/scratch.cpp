#include "test/tools/scratch.h"

#include "test/tools/disk_files.h"

#include <fcntl.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cstdio>
#include <cstdlib>

namespace rc::tools::testing {
namespace {

template <class T> T check(T result) {
  if (result < 0) {
    std::perror("scratch folder");
    std::exit(2);
  }
  return result;
}

std::string drain(int descriptor) {
  std::string text;
  char buffer[16384];
  while (const long count = check(read(descriptor, buffer, sizeof buffer)))
    text.append(buffer, count);
  close(descriptor);
  return text;
}

int fill(int descriptor, std::string_view text) {
  check(write(check(descriptor), text.data(), text.size()));
  return descriptor;
}

int rewound(int descriptor) {
  check(lseek(descriptor, 0, SEEK_SET));
  return descriptor;
}

void create(const char* path, std::string_view text = "", mode_t mode = 0644) {
  close(fill(open(path, O_WRONLY | O_CREAT, mode), text));
}

/// Removes a tree, and says what was in it.
std::string dismantle(const std::string& path) {
  struct stat status;
  check(lstat(path.c_str(), &status));
  std::vector<std::string> names;
  if (S_ISDIR(status.st_mode))
    list(path.c_str(), names);
  std::sort(names.begin(), names.end());
  std::string description = path + ':' + std::to_string(status.st_mode) + ' ';
  if (S_ISREG(status.st_mode))
    description += drain(check(open(path.c_str(), O_RDONLY)));
  for (std::string& name : names)
    description += dismantle(name.insert(0, path + '/'));
  check(std::remove(path.c_str()));
  return description;
}

void makeChangeableTree() {
  umask(022);
  check(::mkdir("m", 0755));
  create("m/1", "old\n");
  create("m/2");
}

std::string resetTree(const Trial& trial) {
  if (trial.command[0] != "rm" && trial.command[0] != "mkdir" && trial.command[0] != "tee" &&
      trial.command[0] != "sed")
    return "";
  // Plan 9's rm removes the folder itself once it is empty.
  std::string description = access("m", F_OK) == 0 ? dismantle("m") : "";
  makeChangeableTree();
  return description;
}

std::vector<char*> pointers(const std::vector<std::string>& words) {
  std::vector<char*> result(words.size() + 1);
  for (std::size_t index = 0; index < words.size(); ++index)
    result[index] = const_cast<char*>(words[index].c_str());
  return result;
}

} // namespace

Scratch::Scratch() {
  check(mkdtemp(path_.data()) ? chdir(path_.c_str()) : -1);
  for (const char* path : {"d", "d/a"})
    check(::mkdir(path, 0755));
  for (const char* path :
       {"e", "old", "d/.h", "d/B", "d/a b", "d/a.b", "d/é", "d/п", "d/日", "d/it's", "d/a/z"})
    create(path);
  create("f", "ab\nb c\n\nabc\n");
  create("g", "ca\nBa");
  create("x", "a\n", 0755);
  const timespec longAgo[] = {{5, 0}, {5, 0}};
  check(utimensat(AT_FDCWD, "old", longAgo, 0));
  check(symlink("f", "l") | symlink("d", "ld") | symlink("nope", "dl") | symlink("../x", "d/l"));
  check(symlink("loop", "loop"));
  // A socket is neither a file nor a folder, and unlike a FIFO it blocks no program that opens it.
  check(mknod("p", S_IFSOCK | 0644, 0));
  makeChangeableTree();
}

Scratch::~Scratch() { dismantle(path_); }

Effects Scratch::untouched(const Trial& trial) {
  return {declined, "", "", trial.input, resetTree(trial)};
}

Effects Scratch::runTool(const Trial& trial, Dialect dialect, const Release& release) {
  umask(trial.creationMask);
  MemoryInvocation call;
  call.store = std::make_shared<DiskFiles>();
  call.dialect = dialect;
  call.installed = release;
  call.standalone = trial.standalone;
  call.discardsErrors = trial.discardsErrors;
  call.in.text = trial.input;
  call.in.peekable = trial.feed == Feed::Memory || trial.feed == Feed::File;
  if (trial.feed == Feed::Trickle)
    call.in.chunk = 1 + trial.input.size() % 3 + trial.input.size() / 100;
  if (trial.feed == Feed::File) {
    call.in.status.st_mode = S_IFREG;
    call.in.status.st_size = std::ssize(trial.input);
  }
  for (const std::string& entry : trial.environment)
    call.variables[entry.substr(0, entry.find('='))] = entry.substr(entry.find('=') + 1);
  const Outcome code = call.run(trial.command);
  if (!code && call.mayDecline())
    call.out.clear();
  return {code, call.out, trial.discardsErrors ? "" : call.errors, std::string(call.in.rest()),
          resetTree(trial)};
}

Effects Scratch::runProgram(const Trial& trial, const std::string& path) {
  umask(trial.creationMask);
  int in = -1;
  if (trial.feed == Feed::File) {
    in = rewound(fill(memfd_create("in", MFD_CLOEXEC), trial.input));
  } else {
    int ends[2];
    check(pipe2(ends, O_CLOEXEC));
    close(fill(ends[1], trial.input)); // No input is bigger than a pipe.
    in = ends[0];
  }
  const int out = check(memfd_create("out", MFD_CLOEXEC));
  const int errors = check(trial.discardsErrors ? open("/dev/null", O_RDWR | O_CLOEXEC)
                                                : memfd_create("errors", MFD_CLOEXEC));
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, in, 0);
  posix_spawn_file_actions_adddup2(&actions, out, 1);
  posix_spawn_file_actions_adddup2(&actions, errors, 2);
  pid_t child = 0;
  errno = posix_spawn(&child, path.c_str(), &actions, nullptr, pointers(trial.command).data(),
                      pointers(trial.environment).data());
  check(-errno);
  posix_spawn_file_actions_destroy(&actions);
  int status = 0;
  check(waitpid(child, &status, 0));
  return {WIFEXITED(status) ? WEXITSTATUS(status) : -WTERMSIG(status), drain(rewound(out)),
          drain(rewound(errors)), drain(in), resetTree(trial)};
}

} // namespace rc::tools::testing
