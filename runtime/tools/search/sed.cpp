// GNU: sed [-Enr] [-e script]... [script] [file...]
// Plan 9: sed [-n] [-e script]... [script] [file...]
#include "runtime/text/text.h"
#include "runtime/tools/search/encoding.h"
#include "runtime/tools/search/sed_editor.h"
#include "runtime/tools/table.h"

#include <algorithm>
#include <cerrno>

namespace rc::tools {
namespace sed {
namespace {

bool isExact(Invocation& call, Input& input, EncodingChoice& choice) {
  if (!isGnu(call))
    return true;
  return choice.admits(input.peek());
}

bool isSameFile(const struct stat& one, const struct stat& other) {
  return S_ISREG(one.st_mode) && one.st_dev == other.st_dev && one.st_ino == other.st_ino;
}

bool isOutput(Invocation& call, const std::string& name) {
  struct stat file;
  struct stat output;
  return call.files().status(name.c_str(), file) == 0 && call.describe(1, output) == 0 &&
         isSameFile(file, output);
}

/// Whether the files of `r` and `w` are plain ones, and none that is written is used in another
/// way too. What would be read from such a file depends on the real program's buffers.
bool namesPlainFiles(Invocation& call, const Script& script, Sources& sources) {
  std::vector<struct stat> used;
  std::vector<std::string_view> missing;
  const auto isNew = [&](std::string_view name, bool isWritten) {
    struct stat status;
    const int error = call.files().status(cString(name), status);
    if (error == 0 && S_ISREG(status.st_mode) && !name.starts_with("/dev/")) {
      used.push_back(status);
      return !isWritten || std::ranges::count_if(used, [&](const struct stat& other) {
                             return isSameFile(other, status);
                           }) == 1;
    }
    missing.push_back(name.substr(name.rfind('/') + 1));
    return error == -ENOENT ? !isWritten || std::ranges::count(missing, missing.back()) == 1
                            : name == "/dev/null";
  };
  for (const int number : {0, 1, 2})
    if (struct stat status; call.describe(number, status) == 0)
      used.push_back(status);
  for (const Command& command : script.commands)
    if (command.name == 'r' && (!isNew(command.text, false) || isOutput(call, command.text)))
      return false;
  for (std::size_t index = 0; index < sources.size(); ++index)
    if (!sources.isStandardInput(index))
      isNew(sources.name(index), false);
  return std::ranges::all_of(script.writtenFiles, [&](const std::string& name) {
    return isStandardStream(call, name) || isNew(name, true);
  });
}

/// A file that does not open must be found while we can still decline: before `w` makes its file,
/// and before Plan 9's sed would end with the last line of the file before it unwritten.
bool allOpen(Sources& sources) {
  for (std::size_t index = 0; index < sources.size(); ++index)
    if (!sources.open(index))
      return false;
  return true;
}

Outcome run(Invocation& call, std::string_view text, regex::Options reading, Words names,
            bool quiet) {
  auto script = Script::cached(text, reading);
  if (!script || (isGnu(call) && call.environment("POSIXLY_CORRECT")))
    return declined;
  Sources sources(call, "sed", names, Sources::noLimit);
  EncodingChoice choice(call, script->traits);
  if (!call.standalone && (script->traits.isDisputed || !sources.all([&](Input& input) {
        return isExact(call, input, choice);
      }) || ((!isGnu(call) || script->namesFiles) && !allOpen(sources)) ||
                           (script->namesFiles && !namesPlainFiles(call, *script, sources))))
    return declined;
  if (choice.encoding() != regex::Encoding::Bytes)
    script = Script::cached(text, {reading.syntax, choice.encoding()});
  return script ? Editor(call, *script, sources, quiet).run() : declined;
}

} // namespace
} // namespace sed

Outcome streamEditor(Invocation& call) {
  using regex::Syntax;
  const bool gnu = isGnu(call);
  Options options(call, gnu ? "Ee:nr" : "e:n");
  std::string joined;
  while (const char letter = options.next()) {
    // GNU's -E applies only to the scripts after it. Plan 9's -e wants a word of its own.
    if (letter == Options::unknown || (contains("Er", letter) && options.has('e')) ||
        (letter == 'e' && !gnu && (options.value().ends_with('\\') || options.isAttached())))
      return declined;
    if (letter == 'e')
      joined.append(options.value()) +=
          options.value().ends_with('\\') ? sed::Script::brokenLine : '\n';
  }
  const Words names = options.operands();
  if (!options.has('e') && names.empty())
    return declined;
  const Syntax syntax = !gnu                                   ? Syntax::Plan9Sed
                        : options.has('E') || options.has('r') ? Syntax::SedExtended
                                                               : Syntax::SedBasic;
  return sed::run(call, options.has('e') ? joined : names[0],
                  {syntax, gnu ? regex::Encoding::Bytes : regex::Encoding::Utf8},
                  names.subspan(options.has('e') ? 0 : 1), options.has('n'));
}

} // namespace rc::tools
