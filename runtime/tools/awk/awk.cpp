// awk [-F fs] [-v name=value]... (program | -f file...) [file | name=value]...
#include "runtime/awk/error.h"
#include "runtime/awk/native.h"
#include "runtime/awk/run.h"
#include "runtime/awk/run/operands.h"
#include "runtime/text/cache.h"
#include "runtime/tools/awk/command_line.h"
#include "runtime/tools/awk/world.h"
#include "runtime/tools/support/locales.h"
#include "runtime/tools/support/output.h"
#include "runtime/tools/support/reader.h"
#include "runtime/tools/table.h"

#include <algorithm>
#include <cerrno>
#include <cstring>

namespace rc::tools {
namespace {

class Awk {
public:
  Awk(Invocation& call, const awk::Dialect& dialect, AwkCommandLine line)
      : call_(call), dialect_(dialect), line_(std::move(line)), world_(call, dialect) {}

  Outcome run() {
    settings_.name = dialect_.isPlan9() ? call_.name : call_.name.substr(call_.name.rfind('/') + 1);
    settings_.operands = line_.operands;
    settings_.assignments = std::move(line_.assignments);
    if (!call_.standalone && (line_.isDoubtful || !suitsEnvironment() || !suitsOperands()))
      return declined;
    try {
      const std::shared_ptr program = load();
      if (!call_.standalone && !accept(*program))
        return declined;
      const int code = awk::run(*program, settings_, world_);
      world_.consumeInput();
      return code;
    } catch (const AwkWorld::Declined&) {
      return declined;
    } catch (const awk::Error& error) {
      return report(error);
    }
  }

private:
  bool suitsEnvironment() {
    if (dialect_.isPlan9())
      return true;
    // mawk takes its decimal point from the locale.
    if (dialect_.isMawk())
      return localeOf(call_, "LC_NUMERIC") != Locale::Other && !call_.environment("MAWKBINMODE");
    if (call_.environment("POSIXLY_CORRECT") ||
        (!line_.files.empty() && call_.environment("AWKPATH")))
      return false;
    if (localeOf(call_, "LC_CTYPE") == Locale::C)
      return true;
    const std::string_view name = settings_.locale = localeName(call_, "LC_CTYPE");
    // In these two, even `i` has another capital.
    return isUtf8Locale(name) && !name.starts_with("tr_") && !name.starts_with("az_");
  }

  /// What is wrong with a later file would show only once it was too late to decline.
  bool suitsOperands() {
    return line_.operands.size() < 2 ||
           std::ranges::all_of(
               line_.operands,
               [&](auto name) {
                 struct stat status;
                 if (name.empty() || name == "-" || awk::isAssignment(name))
                   return true;
                 const int error = call_.files().status(cString(name), status);
                 return error == 0 ? !S_ISDIR(status.st_mode) : error == -ENOTSUP;
               });
  }

  std::shared_ptr<const awk::Program> load() {
    std::string joined;
    for (const std::string_view name : line_.files) {
      std::unique_ptr<Input> file;
      long error = name == "-" && call_.standalone ? 0 : call_.files().open(cString(name), file);
      if (Input* input = file ? file.get() : call_.input(); error == 0 && input)
        error = forEachBlock(*input, [&](std::string_view block) { joined += block; });
      if (error != 0)
        throw awk::Error{awk::Error::Kind::Mistake, 0,
                         "can't read " + std::string(name) + ": " +
                             std::strerror(static_cast<int>(-error))};
      if (!joined.ends_with('\n'))
        joined += '\n';
      lastLines_.push_back(std::ranges::count(joined, '\n'));
    }
    const std::string_view source = line_.files.empty() ? line_.text : joined;
    static Cache<awk::Program> cache;
    isCompiling_ = true;
    auto program = cache.get(source, dialect_.key(), [&] { return awk::load(source, dialect_); });
    isCompiling_ = false;
    return program;
  }

  /// Whether the real awk would do as we do. If so, gives the warnings that it would.
  bool accept(const awk::Program& program) {
    if (!program.isSure())
      return false;
    if (!program.remarks.warnings.empty() && !discardsErrors(call_))
      for (const auto& [line, text] : program.remarks.warnings)
        complain(call_, {settings_.name, ": ", placeOf(line, "cmd. line:"), "warning: ", text});
    return true;
  }

  /// `prefix` stands before a line of a program that is not in a file.
  std::string placeOf(std::size_t line, std::string_view prefix) const {
    if (line == 0)
      return "";
    if (lastLines_.empty())
      return std::string(prefix) + std::to_string(line) + ": ";
    const std::size_t file =
        std::lower_bound(lastLines_.begin(), lastLines_.end() - 1, line) - lastLines_.begin();
    const std::size_t within = std::min(line, lastLines_[file]) - (file ? lastLines_[file - 1] : 0);
    return std::string(line_.files[file]) + ":" + std::to_string(within) + ": ";
  }

  Outcome report(const awk::Error& error) {
    using enum awk::Error::Kind;
    if (call_.mayDecline() &&
        (call_.standalone ? error.kind == Unsupported : error.kind != Exhaustion))
      return declined;
    world_.consumeInput();
    complain(call_, {"awk: ", placeOf(error.line, "line "), error.message});
    return isCompiling_ && dialect_.isGawk() ? 1 : 2;
  }

  Invocation& call_;
  const awk::Dialect& dialect_;
  AwkCommandLine line_;
  AwkWorld world_;
  awk::Settings settings_;
  /// The number of the last line of each file of the program, counting on from those before.
  std::vector<std::size_t> lastLines_;
  bool isCompiling_ = false;
};

Outcome runAs(const awk::Dialect& dialect, Invocation& call) {
  auto line = AwkCommandLine::parse(call.arguments, dialect);
  return line ? Awk(call, dialect, std::move(*line)).run() : declined;
}

} // namespace

Outcome gnuAwk(Invocation& call) {
  if (call.release.package != Package::Mawk)
    return runAs(call.release.since(5, 4)   ? awk::newGawk
                 : call.release.since(5, 2) ? awk::gawk
                                            : awk::oldGawk,
                 call);
  // Each release changes how numbers are written, or fields and expressions are read.
  if (call.release.version == Version{2025, 1, 31})
    return runAs(awk::newMawk, call);
  return call.release.version == Version{2020, 1, 20} ? runAs(awk::mawk, call) : declined;
}

Outcome plan9Awk(Invocation& call) {
  return runAs(call.dialect == Dialect::NineBase ? awk::nineBase : awk::plan9port, call);
}

} // namespace rc::tools
