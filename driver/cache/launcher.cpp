// The program rcc. Loading LLVM takes ten times as long as most scripts run, so the compiler is a
// library that is loaded only if `rcc run` has not kept the program.
#include "driver/cache/launcher.h"

#include "driver/cache/entry.h"

#include <dlfcn.h>
#include <sys/auxv.h>

#include <climits>
#include <cstdio>
#include <cstdlib>
#include <string_view>

namespace {

/// Relative to rcc's own file, so that an installed tree can be moved.
std::string findResources() {
  char self[PATH_MAX] = "";
  // NOLINTNEXTLINE(performance-no-int-to-ptr): getauxval(3) gives the name so
  const auto* startedAs = reinterpret_cast<const char*>(getauxval(AT_EXECFN));
  // /proc may not be mounted. The other name is a script's, where rcc is its interpreter.
  if (!realpath("/proc/self/exe", self) && !realpath(startedAs, self))
    return "";
  const std::string_view bin = std::string_view(self).substr(0, std::string_view(self).rfind('/'));
  return std::string(bin.substr(0, bin.rfind('/'))) + "/lib/rcc";
}

} // namespace

#ifdef RC_SANITIZE
// Where LLVM finds a thread's signal stack too small, it puts in one from malloc. The sanitizer
// would take that for its own, and try to unmap it when the thread ends.
extern "C" const char* __asan_default_options() { return "use_sigaltstack=0"; }
#endif

int main(int argc, const char** argv) {
  const std::string resources = findResources();
  if (argc > 2 && argv[1] == std::string_view("run"))
    rc::driver::cache::runIfKept(resources, {argv + 2, argv + argc + 1});

  void* compiler = dlopen((resources + "/compiler.so").c_str(), RTLD_LAZY);
  void* entry = compiler ? dlsym(compiler, "rcc_main") : nullptr;
  if (!entry) {
    std::fprintf(stderr, "rcc: error: can't load the compiler: %s\n", dlerror());
    return 1;
  }
  return reinterpret_cast<decltype(&rcc_main)>(entry)(resources.c_str(), argc, argv);
}
