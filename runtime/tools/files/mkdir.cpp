#include "runtime/text/text.h"
#include "runtime/tools/support/arguments.h"
#include "runtime/tools/support/output.h"
#include "runtime/tools/table.h"

#include <cerrno>

namespace rc::tools {
namespace {

/// What stands at `path`: 0 if that is good enough, ENOENT if it has to be made, or another error.
int inspect(Invocation& call, const std::string& path) {
  struct stat status;
  const int error = call.files().status(path.c_str(), status);
  return error == 0 && isGnu(call) && !S_ISDIR(status.st_mode) ? -EEXIST : error;
}

int makeWithParents(Invocation& call, const std::string& path) {
  if (const int error = inspect(call, path); error != -ENOENT || path.empty() || path == ".")
    return error;
  if (const int error = makeWithParents(call, std::string(parentOf(path))))
    return error;
  const int error = call.files().makeDirectory(path.c_str(), 0777);
  // Another process may have been quicker, or the path may end in a dot.
  return error == -EEXIST && inspect(call, path) == 0 ? 0 : error;
}

/// Whether to leave `path` to the real program, decided before anything is made.
bool isDoubtful(Invocation& call, const std::string& path) {
  const int error = inspect(call, path);
  if (error != -ENOENT || path.empty())
    return error != 0;
  struct stat link;
  if (call.files().linkStatus(std::string(withoutTrailingSlashes(path)).c_str(), link) == 0)
    return true;
  const std::string parent(parentOf(path));
  if (inspect(call, parent) == 0)
    return false;
  // GNU makes parents that their owner can write and search, whatever the umask says.
  const bool overridesMask = isGnu(call) && (call.files().creationMask() & (S_IWUSR | S_IXUSR));
  return parent == "." || overridesMask || isDoubtful(call, parent);
}

} // namespace

Outcome mkdir(Invocation& call) {
  Options options(call, "p");
  if (!options.scan() || !(options.has('p') || call.standalone) || options.operands().empty())
    return declined;
  for (const std::string_view path : options.operands())
    if (!call.standalone && isDoubtful(call, std::string(path)))
      return declined;
  int code = 0;
  for (const std::string_view path : options.operands()) {
    if (const int error = options.has('p') ? makeWithParents(call, std::string(path))
                                           : call.files().makeDirectory(cString(path), 0777)) {
      if (!(isGnu(call) ? report(call, error, {"mkdir: cannot create directory '", path, "'"})
                        : report(call, error, {"mkdir: can't create ", path})))
        return declined;
      code = 1;
    }
  }
  return code;
}

} // namespace rc::tools
