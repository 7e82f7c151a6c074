#include "driver/rcsh/switch/far_shell.h"

#include "driver/rcsh/system/trouble.h"

#include <cstring>

namespace rc {
namespace {

using namespace protocol;

std::string describe(Ending ending) {
  if (ending.signal != 0)
    return "was ended by a signal (" + std::string(strsignal(ending.signal)) + ")";
  return ending.code == 0 ? "has ended" : "has ended with status " + std::to_string(ending.code);
}

/// The keys of `claimed` that are also in `typed`, in that order. The editor acts on them, so the
/// far end must not be able to make any up.
std::string onlyTyped(std::string_view claimed, std::string_view typed) {
  std::string keys;
  for (char key : claimed) {
    const std::size_t at = key == '\n' ? typed.find_first_of("\r\n") : typed.find(key);
    if (at == std::string_view::npos)
      break;
    keys += key;
    typed.remove_prefix(at + 1);
  }
  return keys;
}

} // namespace

FarShell::FarShell(const LinkCommand& command, const Start& start, Recorder record)
    : link_(command, start.hasTerminal), record_(std::move(record)),
      interruptKey_(start.specialKeys[0]) {
  link_.send(start);
}

void FarShell::listen() {
  if (end_)
    return;
  try {
    const bool isLinked = link_.exchange(output_);
    while (std::optional report = link_.take())
      std::visit([&](auto& message) { hear(message); }, *report);
    if (!isLinked && !end_)
      loseLink();
  } catch (const Trouble& trouble) {
    fail(trouble.message);
  }
  if (end_)
    prompt.reset();
}

void FarShell::fail(const std::string& reason) {
  end_ = {"has failed: " + reason, 1, true};
  prompt.reset();
  link_.close();
}

void FarShell::loseLink() {
  const Ending ending = link_.close(&output_);
  const std::string cause = "its command " + describe(ending);
  constexpr int notFound = 127;
  if (link_.isGreeted())
    end_ = {"has lost its link: " + cause, 1, true};
  else if (ending.code == notFound)
    end_ = {"did not start: a program was not found, perhaps rcsh on the far side", 1, true};
  else
    end_ = {"did not start: no rcsh answered, and " + cause, 1, true};
}

bool FarShell::await(const Deadline& deadline, const std::function<bool()>& isMet) {
  // One look is not enough when the deadline has been spent on another shell.
  for (int looks = 0; listen(), !isMet();) {
    std::vector<pollfd> sources = link_.sources();
    if (end_ || poll(sources.data(), sources.size(), deadline.millisecondsLeft()) == 0 ||
        (deadline.hasPassed() && ++looks > 64))
      return false;
  }
  return true;
}

std::string FarShell::takeOutput(std::size_t size) {
  std::string taken = output_.substr(0, size);
  output_.erase(0, size);
  if (unshown_ >= output_.size() + window / 4) {
    link_.send(Shown{unshown_ - output_.size()});
    unshown_ = output_.size();
  }
  return taken;
}

void FarShell::answer(Answer answer) {
  prompt.reset();
  ++answers_;
  sent_ = answer.keys;
  link_.send(std::move(answer));
}

void FarShell::type(const std::string& keys) {
  sent_ += keys;
  link_.send(Keys{keys});
}

void FarShell::complete(std::string_view command, std::string_view rest) {
  completion.reset();
  link_.send(Complete{++completionId_, std::string(command), std::string(rest)});
}

void FarShell::escape() {
  escaped.reset();
  ++escapes_;
  link_.send(Escape{});
}

void FarShell::query() {
  state.reset();
  ++queries_;
  link_.send(Query{});
}

void FarShell::hear(Output& message) {
  output_ += message.bytes;
  unshown_ += message.bytes.size();
  if (output_.size() > largestMessage)
    throw Trouble{"bad message: far more output than was asked for"};
}

void FarShell::hear(Prompt& message) {
  if (message.answers != answers_)
    return;
  if (!prompt)
    recoverKeys(message);
  prompt = std::move(message);
}

/// Some lay unread at the far terminal, and others were still on their way.
void FarShell::recoverKeys(const Prompt& message) {
  const std::string sent = std::exchange(sent_, {});
  const std::size_t typed = std::min<Number>(message.keysTyped, sent.size());
  // Ctrl-C drops what was typed before it.
  if (std::size_t last = sent.rfind(interruptKey_); last != std::string::npos && last >= typed)
    typeAhead = sent.substr(last + 1);
  else
    typeAhead = onlyTyped(message.unread, sent.substr(0, typed)) + sent.substr(typed);
}

void FarShell::hear(Record& message) {
  command_ = message.command;
  if (std::string complaint = record_(message); !complaint.empty())
    output_ += complaint + '\r';
}

void FarShell::hear(Completed& message) {
  if (message.id == completionId_)
    completion = std::move(message.completion);
}

void FarShell::hear(Escaped& message) {
  if (--escapes_ == 0)
    escaped = message;
}

void FarShell::hear(State& message) {
  if (--queries_ == 0)
    state = std::move(message);
}

void FarShell::hear(Ended& message) {
  const Ending ending{static_cast<int>(message.code % 256), static_cast<int>(message.signal % 128)};
  end_ = {describe(ending), ending.signal ? 128 + ending.signal : ending.code, false,
          message.survivors};
  link_.close();
}

} // namespace rc
