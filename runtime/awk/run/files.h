// Standard output, and the files and commands that a program opens by name.
#pragma once

#include "runtime/awk/run/reader.h"

#include <map>
#include <string>

namespace rc::awk {

/// Output that awaits writing.
struct Sink {
  Buffer pending;
  /// Null for standard output and standard error.
  std::unique_ptr<Stream> stream;
  /// `Files::written` has work to do once this much is pending.
  std::size_t limit = 0;
  std::string name;
};

/// A command, or whoever reads both standard output and standard error, can see when output is
/// flushed. So at those times each sink has written just what the real awk's buffer would have.
class Files {
public:
  explicit Files(Machine& machine);

  Sink& output() { return output_; }
  /// Opens it if need be.
  Sink& sink(std::string_view name, World::Access access);
  /// Null if it cannot be opened.
  Reader* reader(std::string_view name, World::Access access);
  Reader& standardInput() { return standardInput_; }

  /// To be called after adding to a sink.
  void written(Sink& sink) {
    if (sink.pending.size() >= sink.limit)
      overflow(sink);
  }
  void beforeReading();

  /// These give what awk's functions do.
  double close(std::string_view name);
  double flush(std::string_view name);
  double system(const char* command);
  void flushAll();
  void complain(std::string_view message);

  /// Flushes and closes everything, and waits for the commands.
  void finish();

private:
  struct File {
    World::Access access;
    std::uint64_t serial;
    std::unique_ptr<Reader> reader;
    Sink sink;
  };
  using Table = std::multimap<std::string, File, std::less<>>;

  File* find(std::string_view name, World::Access access);
  File* open(std::string_view name, World::Access access, int& error);
  double close(Table::iterator file);
  double statusOf(int waitStatus) const;
  void overflow(Sink& sink);
  void write(Sink& sink, std::size_t count);
  void flush(Sink& sink) { write(sink, sink.pending.size()); }
  void settle(Sink& sink);
  void settleAll();

  Machine& machine_;
  Sink output_, errors_;
  /// Plan 9's /dev/stdout, which is flushed after each print.
  Sink namedOutput_;
  Reader standardInput_;
  Table files_;
  std::uint64_t opened_ = 0;
  bool outputIsTerminal_ = false;
  bool isFinishing_ = false;
};

} // namespace rc::awk
