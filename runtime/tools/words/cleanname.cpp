#include "runtime/text/text.h"
#include "runtime/tools/support/arguments.h"
#include "runtime/tools/support/output.h"
#include "runtime/tools/table.h"

namespace rc::tools {
namespace {

std::string clean(std::string_view path) {
  const bool rooted = path.starts_with('/');
  std::string result;     // Each component with a slash before it.
  std::size_t ascent = 0; // The length of the leading run of `/..`.
  while (!path.empty()) {
    const std::string_view name = path.substr(0, path.find('/'));
    path.remove_prefix(name.size());
    consume(path, "/");
    if (name == "..") {
      if (result.size() > ascent)
        result.resize(result.rfind('/'));
      else if (!rooted)
        ascent = result.append("/..").size();
    } else if (!name.empty() && name != ".") {
      result.append("/").append(name);
    }
  }
  if (result.empty())
    return rooted ? "/" : ".";
  return result.substr(rooted ? 0 : 1);
}

} // namespace

Outcome plan9Cleanname(Invocation& call) {
  Options options(call, "d:");
  if (!options.scan() || options.operands().empty())
    return fail(call, 1, {"usage: cleanname [-d pwd] name..."});
  // The real one cleans in place, so the dot for an empty name overwrites the next.
  for (const std::string_view name : options.operands())
    if (name.empty() && !call.standalone)
      return declined;
  for (const std::string_view name : options.operands()) {
    std::string path;
    if (options.has('d') && !name.starts_with('/'))
      path.append(options.value()).append("/");
    write(call, {clean(path.append(name)), "\n"});
  }
  return 0;
}

} // namespace rc::tools
