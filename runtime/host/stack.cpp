#include "runtime/host/stack.h"

#include <sys/mman.h>
#include <ucontext.h>

#include <csignal>
#include <exception>
#include <new>
#include <utility>

#ifdef RC_SANITIZE
#include <sanitizer/common_interface_defs.h>
#endif

namespace rc {
namespace {

constexpr Size megabyte = 1 << 20;
#ifdef RC_SANITIZE
constexpr Size room = 48 * megabyte;
// A throw clears AddressSanitizer's marks from all of the stack in use, unless that is over 64 MB.
constexpr Size segmentSize = room + 4 * megabyte;
#else
constexpr Size room = 6 * megabyte;
constexpr Size segmentSize = 5 * room;
#endif

struct Switch {
  Body body;
  std::exception_ptr exception;
  ucontext_t* caller = nullptr;
};

/// makecontext cannot pass a pointer.
Switch* pending;

void runPending() {
  Switch& self = *pending;
#ifdef RC_SANITIZE
  const void* bottom = nullptr;
  size_t size = 0;
  __sanitizer_finish_switch_fiber(nullptr, &bottom, &size);
#endif
  // The unwinder cannot cross from one stack to another.
  try {
    self.body();
  } catch (...) {
    self.exception = std::current_exception();
  }
  // Going back would also bring back the signal mask, whatever the body has made of it.
  sigprocmask(SIG_BLOCK, nullptr, &self.caller->uc_sigmask);
#ifdef RC_SANITIZE
  __sanitizer_start_switch_fiber(nullptr, bottom, size);
#endif
}

void runOn(void* segment, Switch& task) {
  ucontext_t caller;
  ucontext_t callee;
  getcontext(&callee);
  callee.uc_stack = {.ss_sp = segment, .ss_flags = 0, .ss_size = segmentSize};
  callee.uc_link = task.caller = &caller;
  makecontext(&callee, runPending, 0);
  pending = &task;
#ifdef RC_SANITIZE
  void* fakeStack = nullptr;
  __sanitizer_start_switch_fiber(&fakeStack, segment, segmentSize);
#endif
  // Not swapcontext, on whose first use AddressSanitizer writes to standard error.
  volatile bool returned = false;
  getcontext(&caller);
  if (!returned) {
    returned = true;
    setcontext(&callee);
  }
#ifdef RC_SANITIZE
  __sanitizer_finish_switch_fiber(fakeStack, nullptr, nullptr);
#endif
}

} // namespace

Stack::~Stack() {
  if (spare_)
    munmap(spare_, segmentSize);
}

void Stack::adopt(Size size) {
  // The arguments and the environment may take a quarter of it.
  if (size / 4 * 3 < room)
    return distrust();
  core_.stackLimit = static_cast<const char*>(__builtin_frame_address(0)) - megabyte / 2;
}

void Stack::distrust() {
  if (segments_ == 0)
    // NOLINTNEXTLINE(performance-no-int-to-ptr): above every frame
    core_.stackLimit = reinterpret_cast<const void*>(~Size{0});
}

void Stack::onNewSegment(Body body) {
  void* segment = std::exchange(spare_, nullptr);
  if (!segment)
    segment = mmap(nullptr, segmentSize, PROT_READ | PROT_WRITE,
                   MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | MAP_STACK, -1, 0);
  if (segment == MAP_FAILED)
    throw std::bad_alloc();

  const void* limit = std::exchange(core_.stackLimit, static_cast<char*>(segment) + room);
  Switch task{body, nullptr};
  ++segments_;
  runOn(segment, task);
  --segments_;
  core_.stackLimit = limit;

  if (void* other = std::exchange(spare_, segment))
    munmap(other, segmentSize);
  if (task.exception)
    std::rethrow_exception(task.exception);
}

} // namespace rc
