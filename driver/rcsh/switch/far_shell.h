// What the near end knows of a shell at the other end of a link. It never touches the terminal.
#pragma once

#include "driver/rcsh/link/link.h"
#include "driver/rcsh/system/deadline.h"

#include <functional>

namespace rc {

class FarShell {
public:
  using Recorder = std::function<std::string(const protocol::Record&)>;

  /// `record` returns any complaint, to be shown with the output. Throws `Trouble`.
  FarShell(const LinkCommand& command, const protocol::Start& start, Recorder record);

  Link& link() { return link_; }
  const Link& link() const { return link_; }

  /// Takes in what has come, without waiting.
  void listen();
  /// Listens until `isMet`, and returns false if the deadline or the shell's end comes first.
  bool await(const Deadline& deadline, const std::function<bool()>& isMet);

  /// Output that has yet to be shown.
  const std::string& output() const { return output_; }
  std::string takeOutput(std::size_t size = std::string::npos);

  /// Is there while the shell waits for a line.
  std::optional<protocol::Prompt> prompt;
  /// What was typed for a command that did not read it.
  std::string typeAhead;
  void answer(protocol::Answer answer);
  void type(const std::string& keys);
  /// The last command that it was given.
  const std::string& command() const { return command_; }

  /// Each of these empties its result, which `listen` then fills with the reply.
  void complete(std::string_view command, std::string_view rest);
  void escape();
  void query();
  std::optional<Completion> completion;
  std::optional<protocol::Escaped> escaped;
  std::optional<protocol::State> state;

  struct End {
    /// Follows "shell 2" in a message.
    std::string description;
    int code = 0;
    /// The link failed, and the shell did not just end.
    bool isFailure = false;
    protocol::Number survivors = 0;
  };
  const std::optional<End>& end() const { return end_; }
  /// Closes the link.
  void fail(const std::string& reason);

private:
  void hear(protocol::Output& message);
  void hear(protocol::Prompt& message);
  void hear(protocol::Record& message);
  void hear(protocol::Completed& message);
  void hear(protocol::Escaped& message);
  void hear(protocol::State& message);
  void hear(protocol::Ended& message);
  void recoverKeys(const protocol::Prompt& message);
  void loseLink();

  Link link_;
  const Recorder record_;
  const char interruptKey_;
  std::optional<End> end_;

  std::string output_;
  /// How much has come that the far end has not been told is shown.
  protocol::Number unshown_ = 0;

  protocol::Number answers_ = 0;
  /// The keys that were sent since the last answer.
  std::string sent_;
  std::string command_;

  protocol::Number completionId_ = 0;
  /// How many replies are due. Only the last counts.
  int escapes_ = 0;
  int queries_ = 0;
};

} // namespace rc
