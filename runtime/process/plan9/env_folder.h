// /env, as in env(3).
//
// It shows the shell's own variables and functions, under the files that scripts have written or
// removed there. Those are kept in a table that forked processes share. Plan 9's rc writes a
// variable to /env whenever it has changed, so a file counts for a shell only until that shell
// gives the variable another value.
#pragma once

#include "runtime/process/plan9/draft.h"
#include "runtime/space/device.h"
#include "runtime/value/list.h"

#include <list>
#include <map>

namespace rc {

struct Shell;

class EnvFolder final : public Device {
public:
  static constexpr std::string_view place = "/env";
  static constexpr std::string_view functionPrefix = "fn#";
  /// A row starts with one of these.
  static constexpr char present = '+';
  static constexpr char removed = '-';

  /// Nothing stands for a file that is not there.
  using Text = std::optional<std::string>;
  using Files = std::vector<std::pair<std::string, Text>>;

  EnvFolder(Shell& shell, OwnProcess process) : shell_(shell) { table_.separate(process); }

  int status(std::string_view path, struct stat& status) override;
  int open(std::string_view path, int flags, ChannelPtr& channel) override;
  int list(std::string_view path, std::vector<std::string>& names) override;
  int remove(std::string_view path) override;
  int lend(std::string_view path, ChannelPtr& channel) override;

  /// Passes on what this process has written, and takes in what others have.
  void catchUp();
  /// The program that files were lent to has ended.
  void takeBack();
  /// Whether bytes would be lost if this process were to become a program or a new rc.
  bool isBeingWritten() const { return !drafts_.empty(); }
  /// In a new rc, whose parent sees to the files that are open.
  void leaveDraftsToParent() { drafts_.clear(); }

  /// The files that differ from the shell's own variables and functions.
  Files changes();
  /// The shell has taken this file's value for its own, which leaves the file as it is.
  void noteImported(const std::string& name) { known_[name].own = ownText(name); }
  /// The value of a variable whose file has this text.
  static List wordsIn(const Text& text);

  /// As `rfork e`, or as `rfork E`.
  void separate(bool empties, OwnProcess process);

private:
  struct Known {
    Text text;
    std::uint64_t version = 0;
    /// What the shell had under this name when it learnt of that version.
    Text own;
  };

  Text ownText(std::string_view name) const;
  Text textOf(std::string_view name);
  int startDraft(std::string_view name, const Text& original, ChannelPtr& channel);
  void publish(Draft& draft);
  void readTable();

  Shell& shell_;
  SharedTable table_;
  std::map<std::string, Known, std::less<>> known_;
  std::uint64_t versionRead_ = 0;
  /// Each is dropped when its channel closes.
  std::list<std::shared_ptr<Draft>> drafts_;
  std::vector<ChannelPtr> lent_;
};

} // namespace rc
