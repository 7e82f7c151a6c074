#include "runtime/awk/run/files.h"

#include "runtime/awk/run/machine.h"

#include <sys/wait.h>

#include <algorithm>
#include <cerrno>

namespace rc::awk {
namespace {

using Access = World::Access;

/// What stdio holds back.
constexpr std::size_t stdioBlock = 4096;
constexpr std::size_t ownBlock = 32 * 1024;

} // namespace

Files::Files(Machine& machine) : machine_(machine), standardInput_(machine) {
  // Until something is printed, nothing is lost by not asking whether output is a terminal.
  output_.limit = 1;
}

void Files::write(Sink& sink, std::size_t count) {
  if (count == 0)
    return;
  const std::string_view bytes = sink.pending.text().substr(0, count);
  int error = 0;
  if (&sink == &output_)
    machine_.world.writeOutput(bytes);
  else if (&sink == &errors_)
    machine_.world.complain(bytes);
  else
    error = sink.stream->write(bytes);
  sink.pending.dropFront(count);
  if (error)
    machine_.fail("can't write to " + sink.name + ": " + std::strerror(-error));
}

/// stdio writes when a block overflows, but Plan 9 flushes after each print that is redirected.
void Files::settle(Sink& sink) {
  const std::size_t size = sink.pending.size();
  const bool isFlushed = machine_.dialect.isPlan9() && &sink != &output_;
  if (size > 0)
    write(sink, isFlushed ? size : (size - 1) / stdioBlock * stdioBlock);
}

void Files::settleAll() {
  settle(output_);
  for (auto& [name, file] : files_)
    settle(file.sink);
}

void Files::overflow(Sink& sink) {
  if (&sink == &errors_) {
    settle(output_);
    return flush(errors_);
  }
  if (&sink == &namedOutput_) {
    output_.pending.add(sink.pending.text());
    sink.pending.clear();
    return flush(output_);
  }
  if (&sink == &output_ && sink.limit == 1 && !outputIsTerminal_) {
    outputIsTerminal_ = machine_.world.outputIsTerminal();
    if (!outputIsTerminal_)
      sink.limit = ownBlock;
    if (sink.pending.size() < sink.limit)
      return;
  }
  if (&sink == &output_ && outputIsTerminal_) {
    flush(sink);
    return machine_.world.flushOutput();
  }
  settle(output_);
  settle(sink);
}

void Files::beforeReading() {
  if (machine_.program.habits.hasOtherOutput)
    settleAll();
  else
    flush(output_);
}

void Files::flushAll() {
  flush(output_);
  machine_.world.flushOutput();
  for (auto& [name, file] : files_)
    flush(file.sink);
}

void Files::complain(std::string_view message) {
  errors_.pending.add(message);
  overflow(errors_);
}

Files::File* Files::find(std::string_view name, Access access) {
  // `>` and `>>` lead to the same file.
  const auto kind = [](Access way) { return way == Access::Append ? Access::Write : way; };
  for (auto entry = files_.lower_bound(name); entry != files_.end() && entry->first == name;
       ++entry) {
    if (kind(entry->second.access) == kind(access))
      return &entry->second;
    machine_.doubtIf(machine_.dialect.isPlan9());
  }
  return nullptr;
}

Files::File* Files::open(std::string_view name, Access access, int& error) {
  if (name.empty())
    machine_.fail("the name of a file or command is empty");
  const Dialect& dialect = machine_.dialect;
  const bool isCommand = access >= Access::ReadCommand;
  // gawk has names of its own, such as /inet/tcp/0/host/80.
  if (dialect.isGawk() && !isCommand && name.starts_with("/inet"))
    throw Error{Error::Kind::Unsupported, 0, "/inet is not built in"};
  settleAll();
  if (dialect.isGawk() && access == Access::WriteCommand)
    flushAll();
  if (dialect.isPlan9() || (dialect.isMawk() && isCommand))
    flush(output_);

  std::string key(name);
  std::unique_ptr<Stream> stream;
  error = machine_.world.open(key.c_str(), access, stream);
  if (error != 0)
    return nullptr;
  File& file = files_.emplace(std::move(key), File{access, ++opened_})->second;
  if (access == Access::Read || access == Access::ReadCommand) {
    file.reader = std::make_unique<Reader>(machine_, std::move(stream));
  } else {
    file.sink.stream = std::move(stream);
    file.sink.name = name;
    file.sink.limit = stdioBlock + 1;
  }
  return &file;
}

Sink& Files::sink(std::string_view name, Access access) {
  if (File* file = find(name, access))
    return file->sink;
  if (access != Access::WriteCommand) {
    if (name == "/dev/stdout" || (name == "-" && machine_.dialect.isGawk()))
      return machine_.dialect.isPlan9() ? namedOutput_ : output_;
    if (name == "/dev/stderr")
      return errors_;
  }
  int error = 0;
  File* file = open(name, access, error);
  if (!file)
    machine_.fail("can't open " + std::string(name) + ": " + std::strerror(-error));
  return file->sink;
}

Reader* Files::reader(std::string_view name, Access access) {
  if (File* file = find(name, access))
    return file->reader.get();
  if (access == Access::Read && (name == "-" || name == "/dev/stdin")) {
    // Each awk has its own way to share the input between this and the records.
    machine_.doubtIf(machine_.operands.hasReadStandardInput());
    return &standardInput_;
  }
  int error = 0;
  File* file = open(name, access, error);
  machine_.doubtIf(!file && error != -ENOENT);
  return file ? file->reader.get() : nullptr;
}

double Files::statusOf(int waitStatus) const {
  if (waitStatus < 0)
    return -1;
  if (machine_.dialect.isPlan9())
    return waitStatus / 256.0;
  if (WIFEXITED(waitStatus))
    return WEXITSTATUS(waitStatus);
  return WTERMSIG(waitStatus) + (WCOREDUMP(waitStatus) && machine_.dialect.isGawk() ? 512 : 256);
}

double Files::close(Table::iterator entry) {
  const auto node = files_.extract(entry);
  File& file = node.mapped();
  flush(file.sink);
  const int status = file.reader ? file.reader->close() : file.sink.stream->close();
  if (status < 0 && (file.access == Access::Write || file.access == Access::Append)) {
    const std::string message = "can't close " + file.sink.name + ": " + std::strerror(-status);
    if (machine_.dialect.isMawk())
      machine_.fail(message);
    if (machine_.dialect.isPlan9() && !isFinishing_)
      complain("awk: " + message + '\n');
  }
  return statusOf(status);
}

double Files::close(std::string_view name) {
  settleAll();
  const bool isStandard = name == "/dev/stdout" || name == "/dev/stderr";
  if (machine_.dialect.isGawk() && (isStandard || files_.contains(name)))
    flush(output_);
  double result = isStandard ? 0 : -1;
  for (Table::iterator entry; (entry = files_.find(name)) != files_.end();)
    result = close(entry);
  return result;
}

double Files::flush(std::string_view name) {
  machine_.doubtIf(name.empty() && machine_.dialect.isNineBase());
  if (name.empty()) {
    flushAll();
  } else if (name == "/dev/stdout") {
    flush(output_);
    machine_.world.flushOutput();
  } else if (name != "/dev/stderr") {
    const auto entry = files_.find(name);
    if (entry == files_.end() || entry->second.reader) {
      // gawk warns.
      machine_.doubtIf(machine_.dialect.isGawk());
      return -1;
    }
    flush(entry->second.sink);
  }
  return 0;
}

double Files::system(const char* command) {
  flushAll();
  return statusOf(machine_.world.system(command));
}

void Files::finish() {
  isFinishing_ = true;
  settleAll();
  // Plan 9 closes the oldest first, and the others the newest. Standard output is the oldest.
  const bool oldestFirst = machine_.dialect.isPlan9();
  if (oldestFirst)
    flush(output_);
  std::map<std::uint64_t, Table::iterator> order;
  for (auto entry = files_.begin(); entry != files_.end(); ++entry)
    order.emplace(oldestFirst ? entry->second.serial : ~entry->second.serial, entry);
  for (const auto& [serial, entry] : order)
    close(entry);
  flush(output_);
}

} // namespace rc::awk
