// readlink [-n] [-e | -f] FILE...
#include "runtime/text/text.h"
#include "runtime/tools/files/paths.h"
#include "runtime/tools/support/output.h"
#include "runtime/tools/table.h"

#include <cerrno>

namespace rc::tools {
namespace {

/// Linux's own limit. GNU's goes on until it finds a loop.
constexpr int mostLinks = 40;

/// Finds the name of `rest` that has no link, dot or doubled slash.
int resolve(Files& files, std::string rest, bool mustExist, std::string& path) {
  path = "/";
  if (const int error = rest.empty() ? -ENOENT : rest[0] == '/' ? 0 : files.workingDirectory(path))
    return error;
  for (int links = 0; !rest.erase(0, rest.find_first_not_of('/')).empty();) {
    const std::string name = rest.substr(0, rest.find('/'));
    rest.erase(0, name.size());
    const std::string next = joinPath(path, name);
    struct stat status;
    const int error = files.linkStatus(next.c_str(), status);
    if (error == -ENOENT && !mustExist && rest.find_first_not_of('/') == rest.npos) {
      path = next;
    } else if (error != 0) {
      return error;
    } else if (S_ISLNK(status.st_mode)) {
      std::string target;
      if (const int error = ++links > mostLinks ? -ELOOP : files.readLink(next.c_str(), target))
        return error;
      if (target.starts_with('/'))
        path = "/";
      rest.insert(0, target);
    } else if (!rest.empty() && !S_ISDIR(status.st_mode)) {
      return -ENOTDIR;
    } else if (name != ".") {
      path = name == ".." ? std::string(parentOf(path)) : next;
    }
  }
  return 0;
}

} // namespace

Outcome gnuReadlink(Invocation& call) {
  Options options(call, "efn");
  if (!options.scan() || (options.has('e') && options.has('f')) ||
      (options.has('n') && options.operands().size() > 1) || call.environment("POSIXLY_CORRECT"))
    return declined;
  if (options.operands().empty())
    return fail(call, 1, {"readlink: missing operand"});
  int code = 0;
  std::string text;
  for (const std::string_view path : options.operands()) {
    std::string found;
    const int error = options.has('e') || options.has('f')
                          ? resolve(call.files(), std::string(path), options.has('e'), found)
                          : call.files().readLink(cString(path), found);
    // It fails in silence, so a failure had better be the file's own.
    const bool isPlain = error == 0 || error == -ENOENT || error == -ENOTDIR || error == -EINVAL;
    if (error == -ENOTSUP || (!isPlain && !call.standalone))
      return declined;
    if (error == 0)
      text.append(found).append(options.has('n') ? "" : "\n");
    code |= error != 0;
  }
  call.write(text);
  return code;
}

} // namespace rc::tools
