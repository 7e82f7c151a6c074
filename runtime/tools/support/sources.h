// The files that a filter reads.
#pragma once

#include "runtime/tools/support/arguments.h"

namespace rc::tools {

/// A tool's file operands, or standard input if there are none. One is open at a time.
class Sources {
public:
  /// On a bigger file, a real program that is tuned for bulk repays the cost of its process.
  static constexpr off_t usualLimit = 1 << 20;
  /// For a tool that often reads only the start of a file.
  static constexpr off_t noLimit = INT64_MAX;

  /// `tool` starts each message.
  Sources(Invocation& call, std::string_view tool, Words names, off_t sizeLimit = usualLimit)
      : call_(call), tool_(tool), names_(names), sizeLimit_(sizeLimit) {}

  std::size_t size() const { return names_.empty() ? 1 : names_.size(); }
  bool areNamed() const { return !names_.empty(); }
  std::string_view name(std::size_t index) const { return areNamed() ? names_[index] : "-"; }
  bool isStandardInput(std::size_t index) const {
    return !areNamed() || (isGnu(call_) && names_[index] == "-");
  }

  /// Looks ahead, since a tool cannot decline once it has written much. False if some source is one
  /// for the real program: not a plain file, too big, or the file that output goes to.
  bool areOrdinary();

  /// As `areOrdinary`, and `accepts(Input&)` must hold for each source that opens. A standalone
  /// tool takes whatever comes.
  template <class Predicate> bool all(Predicate accepts) {
    if (call_.standalone)
      return true;
    if (!areOrdinary())
      return false;
    for (std::size_t index = 0; index < size(); ++index)
      if (Input* input = open(index); input && !accepts(*input))
        return false;
    return true;
  }

  /// Null on failure, which `report` then deals with. Opening the same source again is free.
  Input* open(std::size_t index);

  /// Reports that the last `open` failed, or else that reading gave `readError`. False means that
  /// the tool must decline.
  [[nodiscard]] bool report(long readError = 0);

  /// Calls `long use(Input&, std::size_t index)`, which gives a read error or 0, for each source.
  /// The outcome is 1 if some source failed, which is the last unless `persist`.
  template <class Use> Outcome forEach(bool persist, Use use) {
    int code = 0;
    for (std::size_t index = 0; index < size() && (persist || code == 0); ++index) {
      Input* input = open(index);
      const long readError = input ? use(*input, index) : 0;
      if (input && readError == 0)
        continue;
      if (!report(readError))
        return declined;
      code = 1;
    }
    return code;
  }

  /// Whether `input` is the file that output goes to, so that copying it would never end.
  bool feedsItself(Input& input);

private:
  bool isOutput(const struct stat& status);
  bool suits(const struct stat& status) {
    return status.st_size <= sizeLimit_ && !isOutput(status);
  }

  Invocation& call_;
  std::string_view tool_;
  Words names_;
  off_t sizeLimit_;
  std::unique_ptr<Input> file_;
  std::size_t current_ = 0;
  int openError_ = 0;
};

/// Whether `input` is a plain file, in which the real program could seek.
bool isSeekable(Input& input);

} // namespace rc::tools
