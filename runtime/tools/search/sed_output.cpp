#include "runtime/tools/search/sed_output.h"

#include "runtime/tools/support/output.h"
#include "runtime/tools/support/reader.h"

#include <cstring>

namespace rc::tools::sed {

Outcome Outputs::open(const Script& script) {
  for (const std::string& name : script.writtenFiles) {
    File& file = files_.emplace_back(File{name});
    if (isStandardStream(call_, name))
      continue;
    // Plan 9's adds to a file that is there, whatever its manual says.
    if (const int error = call_.files().create(name.c_str(), !isGnu(call_), file.output)) {
      if (!call_.standalone && call_.mayDecline())
        return declined;
      if (!isGnu(call_))
        return fail(call_, 1, {"sed: Cannot create ", name});
      noteFailure("couldn't open file ", name, error);
      break;
    }
  }
  return failure_;
}

void Outputs::writeLine(std::string_view text, bool isTerminated) {
  write(text);
  owesNewline_ = !isTerminated;
  if (isTerminated)
    call_.write("\n");
}

void Outputs::copyFile(const std::string& name) {
  endLine();
  flush();
  std::unique_ptr<Input> file;
  if (call_.files().open(name.c_str(), file) != 0)
    return;
  const long error = forEachBlock(*file, [&](std::string_view block) { call_.write(block); });
  if (error != 0 && isGnu(call_))
    noteFailure("read error on ", name, error);
}

void Outputs::writeTo(std::size_t index, const Space& space) {
  File& file = files_[index];
  if (std::exchange(file.owesNewline, !space.isTerminated))
    file.pending += '\n';
  file.pending.append(space.text()) += space.isTerminated ? "\n" : "";
  if (!file.output || file.pending.size() >= blockSize)
    flush(file);
}

void Outputs::flush() {
  for (File& file : files_)
    if (!file.pending.empty())
      flush(file);
}

void Outputs::close() {
  flush();
  for (File& file : files_)
    if (const int error = file.output ? file.output->close() : 0; error != 0 && isGnu(call_))
      noteFailure("couldn't close ", file.name, error);
}

void Outputs::flush(File& file) {
  if (file.name == "/dev/stdout" && !file.output)
    call_.write(file.pending);
  else if (!file.output)
    call_.complain(file.pending);
  else if (const int error = file.output->write(file.pending); error != 0 && isGnu(call_))
    noteFailure("couldn't write to ", file.name, error); // Plan 9's does not notice.
  file.pending.clear();
}

void Outputs::noteFailure(std::string_view act, std::string_view name, long error) {
  if (std::exchange(failure_, gnuFatal) == 0)
    complain(call_, {"sed: ", act, name, ": ", std::strerror(static_cast<int>(-error))});
}

} // namespace rc::tools::sed
