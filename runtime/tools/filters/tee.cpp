#include "runtime/text/text.h"
#include "runtime/tools/support/output.h"
#include "runtime/tools/support/sources.h"
#include "runtime/tools/table.h"

#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstring>

namespace rc::tools {
namespace {

/// The real programs' size, which shows when a limit ends them, or when two of the files are one.
constexpr std::size_t teeBlock = 8192;

/// Whether `path` is, or can become, a plain file that may be written.
bool isWritable(Invocation& call, std::string_view path) {
  if (path == "/dev/null")
    return true;
  struct stat status;
  const int error = call.files().linkStatus(cString(path), status);
  if (error == 0)
    return S_ISREG(status.st_mode) && call.files().access(cString(path), W_OK) == 0;
  return error == -ENOENT && !path.empty() && !path.ends_with('/') &&
         call.files().access(std::string(parentOf(path)).c_str(), W_OK | X_OK) == 0;
}

/// Decided before any file is emptied.
bool isExact(Invocation& call, Sources& input, Words names, bool appends) {
  // Plan 9's only seeks to the end, so that if two of the files were one it would write over
  // itself.
  if (struct stat output;
      appends && !isGnu(call) &&
      (names.size() > 1 || call.describe(1, output) != 0 || S_ISREG(output.st_mode)))
    return false;
  return input.areOrdinary() &&
         std::ranges::all_of(names, [&](std::string_view name) { return isWritable(call, name); });
}

} // namespace

Outcome tee(Invocation& call) {
  Options options(call, "a");
  if (!options.scan())
    return declined;
  const Words names = options.operands();
  Sources input(call, "tee", {});
  if (!call.standalone && !isExact(call, input, names, options.has('a')))
    return declined;
  // Plan 9's would get that descriptor for a file, and write everything there twice.
  if (struct stat output; !isGnu(call) && !names.empty() && call.describe(1, output) != 0)
    return declined;

  int code = 0;
  std::vector<std::unique_ptr<Output>> files(names.size());
  for (std::size_t index = 0; index < names.size(); ++index) {
    if (const int error =
            call.files().create(cString(names[index]), options.has('a'), files[index])) {
      if (!report(call, error, {isGnu(call) ? "tee: " : "tee: cannot open ", names[index]}))
        return declined;
      code = isGnu(call) ? 1 : 0;
    }
  }
  // Plan 9's takes no notice of a failure.
  const auto check = [&](std::size_t index, int error) {
    if (error == 0 || !isGnu(call))
      return;
    complain(call, {"tee: ", names[index], ": ", std::strerror(-error)});
    files[index].reset();
    code = 1;
  };
  // Says whether any output is left. The order shows when a closed pipe ends the program.
  const auto distribute = [&](std::string_view block) {
    const auto print = [&] { return call.write(block), call.flush(); };
    bool writesOn = !isGnu(call) || print();
    for (std::size_t index = 0; index < names.size(); ++index) {
      if (files[index])
        check(index, files[index]->write(block));
      writesOn |= files[index] != nullptr;
    }
    if (!isGnu(call))
      print();
    return writesOn;
  };
  const Outcome outcome = input.forEach(false, [&](Input& source, std::size_t) {
    char buffer[teeBlock];
    long size = 0;
    while ((size = source.read(buffer)) > 0 && distribute({buffer, buffer + size})) {
    }
    return std::min(size, 0L);
  });
  for (std::size_t index = 0; index < names.size(); ++index)
    if (files[index])
      check(index, files[index]->close());
  return outcome == 0 ? code : outcome;
}

} // namespace rc::tools
