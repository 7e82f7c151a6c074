#include "runtime/eval/reader.h"

#include "frontend/printer.h"
#include "runtime/eval/builtins/builtin.h"
#include "runtime/eval/evaluator.h"
#include "runtime/eval/plain_assignment.h"
#include "runtime/eval/startup.h"

namespace rc {
namespace {

void runParsed(Shell& shell, const std::shared_ptr<Tree>& tree, const ast::Block& commands) {
  evaluate(shell, tree, commands);
  abi::rc_poll(&shell, false);
}

} // namespace

void beforeLine(Shell& shell) {
  if (shell.flag('s') && !abi::rc_succeeded(&shell))
    complain(shell, builtins::assignmentText(shell.statusSymbol));
}

void afterLine(Shell& shell, std::string_view text) {
  if (shell.flag('v') || shell.flag('V'))
    complain(shell, text);
  shell.strict = shell.flag('e');
}

Line::Outcome Reader::runLine(const std::function<void(std::string_view)>& onRead) {
  beforeLine(shell_);
  if (parser_.atEnd())
    return Line::Outcome::End;
  auto tree = std::make_shared<Tree>();
  tree->file = file_;
  Line line = parser_.parseLine(tree->arena);
  if (onRead)
    onRead(source_.text(line.range));
  afterLine(shell_, source_.text(line.range));
  if (line.commands) {
    runParsed(shell_, tree, *line.commands);
  } else if (!line.errors.empty()) {
    if (file_)
      shell_.place = {line.errors.front().line, *file_};
    warn(shell_, "syntax error: " + line.errors.front().message);
    shell_.setStatus("syntax error");
  }
  return line.outcome;
}

void Reader::runAll() {
  asNestedInput(shell_, [&] {
    while (runLine() == Line::Outcome::Parsed) {
    }
  });
}

std::string ChannelLines::nextLine() {
  for (Size searched = taken_;;) {
    Size end = buffered_.find('\n', searched);
    if (end != std::string::npos) {
      Size start = std::exchange(taken_, end + 1);
      return buffered_.substr(start, taken_ - start);
    }
    buffered_.erase(0, std::exchange(taken_, 0));
    searched = buffered_.size();
    char buffer[4096];
    long size = readSome(shell_, *channel_, buffer);
    if (size < 0)
      failSystem(shell_, "can't read", size, name_);
    // An endless line of NULs, such as /dev/zero gives, must reach the parser.
    buffered_.append(buffer, size);
    lookForJobIds(shell_, {buffer, static_cast<Size>(size)});
    if (size == 0 || std::memchr(buffer, '\0', size))
      return std::exchange(buffered_, {});
  }
}

namespace {

/// A regular file is read at once, and so holds no descriptor while it runs.
Source sourceOf(Shell& shell, ChannelPtr channel, std::string_view name) {
  if (!isRegularFile(shell, *channel))
    return Source::stream([lines = ChannelLines(shell, std::move(channel), name)](bool) mutable {
      return lines.nextLine();
    });
  std::string bytes;
  int failure = readAll(shell, *channel, bytes);
  if (failure || bytes.size() > Source::maxSize)
    failSystem(shell, "can't read", failure ? failure : -EFBIG, name);
  lookForJobIds(shell, bytes);
  return Source::file(bytes);
}

} // namespace

void runChannel(Shell& shell, ChannelPtr channel, std::string_view name) {
  // Compiled code does not keep the text that these flags would show.
  if (channel->file && channel->file->script && channel->taken == 0 && !shell.flag('v') &&
      !shell.flag('V') && !shell.flag('s')) {
    channel->taken = channel->bytes.size();
    return runCompiled(shell, shell.scripts[*channel->file->script]);
  }
  Source source = sourceOf(shell, std::move(channel), name);
  Reader(shell, source, shell.numberOfFile(name)).runAll();
}

void runText(Shell& shell, std::string_view text) {
  // Observers and flags would have something to say of the line.
  if (PlainAssignment assignment; !shell.isObserved() && !shell.flag('s') && !shell.flag('v') &&
                                  !shell.flag('V') && assignment.parse(text))
    return assignment.run(shell);

  EvalCache::Parsed known = shell.evalCache.find(text);
  if (!known.commands) {
    lookForJobIds(shell, text);
    Source source = Source::verbatim(std::string(text) += '\n');
    return Reader(shell, source, std::nullopt).runAll();
  }
  asNestedInput(shell, [&] {
    beforeLine(shell);
    afterLine(shell, known.text);
    runParsed(shell, known.tree, *known.commands);
    beforeLine(shell);
  });
}

} // namespace rc
