#include "runtime/text/text.h"
#include "runtime/tools/support/arguments.h"
#include "runtime/tools/support/output.h"
#include "runtime/tools/table.h"

namespace rc::tools {
namespace {

std::string_view lastComponent(std::string_view path) { return path.substr(path.rfind('/') + 1); }

void writeGnuBase(Invocation& call, std::string_view path, std::string_view suffix) {
  path = withoutTrailingSlashes(path);
  if (path != "/") {
    path = lastComponent(path);
    if (path != suffix && path.ends_with(suffix))
      path.remove_suffix(suffix.size());
  }
  write(call, {path, "\n"});
}

} // namespace

Outcome gnuBasename(Invocation& call) {
  Options options(call, "+as:");
  if (!options.scan())
    return declined;
  const Words words = options.operands();
  if (words.empty())
    return fail(call, 1, {"basename: missing operand"});
  if (options.has('a') || options.has('s')) {
    for (const std::string_view path : words)
      writeGnuBase(call, path, options.value());
    return 0;
  }
  if (words.size() > 2)
    return fail(call, 1, {"basename: extra operand '", words[2], "'"});
  writeGnuBase(call, words[0], words.size() == 2 ? words[1] : "");
  return 0;
}

Outcome plan9Basename(Invocation& call) {
  const bool directory = !call.arguments.empty() && call.arguments[0] == "-d";
  const Words words = call.arguments.subspan(directory ? 1 : 0);
  if (words.empty() || words.size() > 2)
    return fail(call, 1, {"usage: basename [-d] string [suffix]"});
  std::string_view path = words[0];
  if (directory) {
    path = contains(path, '/') ? path.substr(0, path.rfind('/')) : ".";
  } else {
    path = lastComponent(path);
    if (words.size() == 2 && path.ends_with(words[1]))
      path.remove_suffix(words[1].size());
  }
  write(call, {path, "\n"});
  return 0;
}

} // namespace rc::tools
