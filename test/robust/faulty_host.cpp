#include "test/robust/faulty_host.h"

#include "runtime/eval/plan9_system.h"
#include "runtime/eval/reader.h"
#include "runtime/eval/startup.h"
#include "runtime/process/shell.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <atomic>
#include <bitset>
#include <utility>

namespace rc::testing {
namespace {

constexpr unsigned secondsToHang = 60;
constexpr int leakCode = 99;

Trial current;
bool armed;
bool starved;
int mainProcess;
/// The descriptors that have been written to since they were last flushed.
std::bitset<64> unflushed;
/// In memory that all processes share.
std::atomic<long>* steps;

bool strikes(Fault fault) { return armed && current.fault == fault && (*steps)++ == current.step; }

/// Fails as a call would before it has done anything. Returns 0 to let it through.
int failureOf(std::string_view entry, int refusal) {
  if (!current.entry.empty() && current.entry != entry)
    return 0;
  if (getpid() == mainProcess && strikes(Fault::Signal))
    raise(SIGTERM);
  bool transfers = entry == "read" || entry == "write";
  return strikes(Fault::Interrupted)             ? -EINTR
         : transfers && strikes(Fault::NotReady) ? -EAGAIN
         : refusal && strikes(Fault::Refused)    ? -refusal
                                                 : 0;
}

/// As NFS does, finds out late that what was written to a file has not arrived.
int lateFailureOf(int fd) {
  struct stat file{};
  const bool isAtRisk = fd > 2 && std::cmp_less(fd, unflushed.size()) && unflushed[fd] &&
                        fstat(fd, &file) == 0 && S_ISREG(file.st_mode) && file.st_nlink > 0;
  if (!isAtRisk)
    return 0;
  unflushed[fd] = false;
  return current.entry.empty() && strikes(Fault::Refused) && ftruncate(fd, 0) == 0 ? -EDQUOT : 0;
}

int closeFile(const rc_host* host, int fd) {
  const int failure = lateFailureOf(fd);
  const int result = rc_linux_host()->close(host, fd);
  return failure ? failure : result;
}

int flushFile(const rc_host*, int fd) { return lateFailureOf(fd); }

// NOLINTBEGIN(bugprone-macro-parentheses): `entry` is a member's name
#define FAULTY(entry, refusal)                                                                     \
  .entry = [](const rc_host* host, auto... arguments) {                                            \
    int failure = failureOf(#entry, refusal);                                                      \
    return failure ? failure : rc_linux_host()->entry(host, arguments...);                         \
  }
#define FAULTY_TRANSFER(entry, refusal)                                                            \
  .entry = [](const rc_host* host, int fd, auto buffer, size_t size, auto... offset) {             \
    int failure = failureOf(#entry, refusal);                                                      \
    size = size > 1 && strikes(Fault::Short) ? 1 : size;                                           \
    if (std::string_view(#entry) == "write" && !failure && std::cmp_less(fd, unflushed.size()))    \
      unflushed[fd] = true;                                                                        \
    return failure ? failure : rc_linux_host()->entry(host, fd, buffer, size, offset...);          \
  }
// NOLINTEND(bugprone-macro-parentheses)

const rc_host faultyHost = {
    .size = sizeof(rc_host),
    .version = RC_HOST_VERSION,
    FAULTY(open, EMFILE),
    .close = closeFile,
    FAULTY_TRANSFER(read, EIO),
    FAULTY_TRANSFER(write, ENOSPC),
    FAULTY(lseek, EIO),
    FAULTY(poll, ENOMEM),
    FAULTY(fstat, ENOMEM),
    FAULTY(pipe, EMFILE),
    FAULTY(open_temporary, EMFILE),
    FAULTY(remap, EMFILE),
    FAULTY(stat, ENOMEM),
    FAULTY(lstat, ENOMEM),
    FAULTY(access, ENOMEM),
    FAULTY(realpath, ENOMEM),
    FAULTY(getcwd, ENOMEM),
    FAULTY(list, EMFILE),
    FAULTY(chdir, ENOMEM),
    FAULTY(mkdir, ENOSPC),
    FAULTY(unlink, EIO),
    FAULTY(spawn, EAGAIN),
    FAULTY(exec, ENOMEM),
    FAULTY(fork, EAGAIN),
    FAULTY(waitpid, ECHILD),
    FAULTY(getrlimit, 0),
    FAULTY(sigaction, 0),
    FAULTY(sigprocmask, 0),
    FAULTY(readlink, ENOMEM),
    FAULTY(llistxattr, ENOMEM),
    FAULTY(link, ENOSPC),
    FAULTY(symlink, ENOSPC),
    FAULTY(rename, ENOSPC),
    FAULTY(rmdir, EIO),
    FAULTY(chmod, EIO),
    FAULTY(lchown, EIO),
    FAULTY(utimensat, EIO),
    FAULTY(nanosleep, 0),
    FAULTY(uname, 0),
    FAULTY(getrandom, ENOSYS),
    .flush = flushFile,
    .writes_at_once = [](const rc_host*, int) { return failureOf("writes_at_once", ENOMEM); },
    FAULTY(open_constant, EMFILE),
    FAULTY_TRANSFER(pread, EIO),
};

int runShell() {
  static char path[] = "PATH=/usr/bin:/bin";
  char* environment[] = {path, nullptr};
  const std::string image = Image::pack(
      {{.mode = S_IFDIR | 0755}, {.path = "f", .bytes = "embedded\n", .mode = S_IFREG | 0644}});
  Shell shell(&faultyHost);
  shell.toolMode = current.tools;
  shell.lineage.isGuest = true;
  shell.lineage.generation = current.generation;
  adoptProcessStack(shell);
  Ending ending = runToEnd(shell, [&] {
    startShell(shell, environment, "", "rc");
    if (current.hasNameSpace) {
      shell.space.embed("/embedded", Image(image.data()));
      becomePlan9(shell);
    }
    runText(shell, std::string(current.prologue));
    std::string script(current.script);
    armed = true;
    runText(shell, script);
    // A signal after the last command would rightly go unseen.
    armed = armed && current.fault != Fault::Signal;
  });
  return ending.signal != 0 ? 128 + ending.signal : ending.code;
}

[[noreturn]] void runChild(int output, int errors) {
  setpgid(0, 0);
  mainProcess = getpid();
  int input = memfd_create("input", 0);
  if (pwrite(input, "input\n", 6, 0) != 6)
    std::abort();
  dup2(input, 0);
  dup2(output, 1);
  dup2(errors, 2);
  close_range(3, ~0U, 0);
  signal(SIGTERM, SIG_DFL);
  signal(SIGPIPE, SIG_DFL);
  int code = runShell();
  for (int fd = 3; fd < 64; ++fd)
    code = fcntl(fd, F_GETFD) >= 0 ? leakCode : code;
  _exit(code);
}

int makeLog() {
  int fd = memfd_create("log", 0);
  fcntl(fd, F_SETFL, O_APPEND);
  return fd;
}

std::string takeLog(int fd) {
  std::string text(lseek(fd, 0, SEEK_END), '\0');
  text.resize(pread(fd, text.data(), text.size(), 0));
  close(fd);
  return text;
}

/// Returns false if it takes too long.
bool waitFor(int pid, int& status) {
  struct sigaction wake{};
  wake.sa_handler = [](int) {};
  sigaction(SIGALRM, &wake, nullptr);
  alarm(secondsToHang);
  bool ended = waitpid(pid, &status, 0) == pid;
  alarm(0);
  return ended;
}

} // namespace

Result run(const Trial& trial) {
  static void* const shared =
      mmap(nullptr, sizeof *steps, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  steps = new (shared) std::atomic<long>(0);
  current = trial;
  // What a script leaves running must be gone before the next one uses the same files.
  prctl(PR_SET_CHILD_SUBREAPER, 1);
  const int output = makeLog();
  const int errors = makeLog();
  const int pid = fork();
  if (pid < 0)
    std::abort();
  if (pid == 0)
    runChild(output, errors);

  int status = 0;
  const bool ended = waitFor(pid, status);
  kill(-pid, SIGKILL);
  while (wait(nullptr) > 0) {
  }
  Result result{*steps > trial.step, WEXITSTATUS(status), takeLog(output), takeLog(errors)};
  if (!ended)
    result.accident = "a hang";
  else if (WIFSIGNALED(status))
    result.accident = strsignal(WTERMSIG(status));
  else if (result.code == leakCode)
    result.accident = "a leaked descriptor";
  for (const char* sign : {"Sanitizer", "runtime error", "terminate called", "segmentation"})
    if (result.errors.find(sign) != std::string::npos)
      result.accident = "a crash";
  return result;
}

} // namespace rc::testing

void* operator new(std::size_t size) {
  using namespace rc::testing;
  starved = starved || strikes(Fault::NoMoreMemory);
  void* memory = starved || strikes(Fault::NoMemory) ? nullptr : std::malloc(size);
  return memory ? memory : throw std::bad_alloc();
}
void* operator new(std::size_t size, const std::nothrow_t&) noexcept { return std::malloc(size); }
void operator delete(void* memory) noexcept { std::free(memory); }
void operator delete(void* memory, std::size_t) noexcept { std::free(memory); }
