// Reading commands at run time and running them one by one.
#pragma once

#include "frontend/parser.h"
#include "runtime/process/shell.h"

namespace rc {

class Reader {
public:
  /// `file` is as in `Tree`.
  Reader(Shell& shell, Source& source, std::optional<unsigned> file)
      : shell_(shell), source_(source), parser_(source), file_(file) {}

  /// Reads one top-level command and runs it. A syntax error is reported and sets a false status.
  /// `onRead` is first shown the command's text.
  Line::Outcome runLine(const std::function<void(std::string_view)>& onRead = {});
  /// Goes on to the end of the source, or to the first syntax error.
  void runAll();

private:
  Shell& shell_;
  Source& source_;
  Parser parser_;
  std::optional<unsigned> file_;
};

/// What comes before each top-level command, and before the end: flag s reports the last status.
void beforeLine(Shell& shell);
/// What comes once its text is read: flag v echoes it, and flag e is fixed for it.
void afterLine(Shell& shell, std::string_view text);

/// The lines of `body` set flag e and the place anew, so the caller's are put back.
template <class Callable> void asNestedInput(Shell& shell, const Callable& body) {
  const bool strict = shell.strict;
  const Place place = shell.place;
  body();
  shell.strict = strict;
  shell.place = place;
}

/// Runs the commands in a file, pipe or terminal, with no prompt.
void runChannel(Shell& shell, ChannelPtr channel, std::string_view name);
void runText(Shell& shell, std::string_view text);

/// Divides what a channel gives into whole lines.
class ChannelLines {
public:
  ChannelLines(Shell& shell, ChannelPtr channel, std::string_view name)
      : shell_(shell), channel_(std::move(channel)), name_(name) {}

  /// Empty at the end.
  std::string nextLine();

private:
  Shell& shell_;
  ChannelPtr channel_;
  std::string_view name_;
  std::string buffered_;
  Size taken_ = 0;
};

} // namespace rc
