// The shell's side of tools/support/files.h.
#pragma once

#include "runtime/eval/tool_input.h"
#include "runtime/space/name_space.h"
#include "runtime/tools/support/tool.h"

namespace rc {

/// As `openChannel`. A real program has the script's descriptors, so any path may lead it to one.
int openAsProgram(Shell& shell, const char* path, int flags, ChannelPtr& channel);

class ToolFiles final : public tools::Files {
public:
  ToolFiles(Shell& shell, const tools::Invocation& call, ToolInput::Writer& writer)
      : shell_(shell), call_(call), writer_(writer) {}

  bool wereChanged() const { return changed_; }
  /// Whether the tool has tried to write an embedded file.
  bool wasRefused() const { return wasRefused_; }

private:
  int open(const char* path, std::unique_ptr<tools::Input>& file) override;
  int create(const char* path, bool appends, std::unique_ptr<tools::Output>& file) override;
  int createNew(const char* path, mode_t mode, std::unique_ptr<tools::Output>& file) override;

  int status(const char* path, struct stat& status) override;
  int linkStatus(const char* path, struct stat& status) override;
  int access(const char* path, int mode) override;
  int readLink(const char* path, std::string& target) override;
  int hasAttributes(const char* path) override;

  int workingDirectory(std::string& path) override;
  int listDirectory(const char* path, std::vector<std::string>& names) override;
  mode_t creationMask() override;

  int makeDirectory(const char* path, mode_t mode) override;
  int makeLink(const char* existing, const char* path) override;
  int makeSymbolicLink(const char* target, const char* path) override;
  int rename(const char* from, const char* to) override;
  int removeFile(const char* path) override;
  int removeDirectory(const char* path) override;

  int changeMode(const char* path, mode_t mode) override;
  int changeOwner(const char* path, uid_t user, gid_t group) override;
  int changeTimes(const char* path, const timespec times[2], int flags) override;

  /// Calls an entry of the host whose first argument is a path.
  template <class Entry, class... Rest>
  int ask(Entry rc_host::* entry, const char* path, Rest... rest);
  /// The same for an entry that changes a file, which must be the disk's.
  template <class Entry, class... Rest>
  int change(const Target& target, Entry rc_host::* entry, Rest... rest);
  /// Calls `action` with the path on the disk of a name that must be free.
  template <class Make> int make(const char* path, Make action);
  /// Passes on the result of a change, and remembers a success.
  int changed(int result);

  Shell& shell_;
  const tools::Invocation& call_;
  ToolInput::Writer& writer_;
  bool changed_ = false;
  bool wasRefused_ = false;
};

} // namespace rc
