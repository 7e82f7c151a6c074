#include "runtime/process/lent_files.h"

#include "runtime/process/plan9/plan9.h"
#include "runtime/process/shell.h"

#include <unistd.h>

namespace rc {
namespace {

using Kind = Target::Kind;

/// These never open an argument, and would print the other name.
bool takesOnlyWords(std::string_view program) {
  constexpr std::string_view programs[] = {"basename", "cleanname", "dirname", "echo",
                                           "expr",     "printf",    "tr",      "yes"};
  return std::find(programs, std::end(programs), paths::lastOf(program)) != std::end(programs);
}

} // namespace

Launch prepareLaunch(Shell& shell, const Value& arguments, Launch launch) {
  NameSpace& space = shell.space;
  if (space.isPlain())
    return launch;
  if (space.isAdrift())
    space.settle(needProcess(shell));
  auto isServed = [&](const Word& word) { return space.resolve(word.data()).device != nullptr; };
  return launch == Launch::AsChild || space.mustTidy() ||
                 (shell.plan9 && shell.plan9->isWriting()) ||
                 std::any_of(arguments.begin(), arguments.end(), isServed)
             ? Launch::AsChild
             : Launch::InPlace;
}

bool needsTrueNames(const Shell& shell, std::string_view program, const Value& arguments) {
  constexpr std::string_view programs[] = {"[",    "cat",   "chmod", "cp",    "du",
                                           "find", "ln",    "ls",    "mkdir", "mv",
                                           "rm",   "rmdir", "tee",   "test",  "touch"};
  auto isEmbedded = [&](const Word& word) {
    return shell.space.resolve(word.data()).file.mode != 0;
  };
  return !shell.space.isPlain() &&
         std::find(programs, std::end(programs), program) != std::end(programs) &&
         std::any_of(arguments.begin(), arguments.end(), isEmbedded);
}

LentFiles::LentFiles(Shell& shell) : shell_(shell), mark_(shell.descriptors.mark()) {}

LentFiles::~LentFiles() { shell_.descriptors.restore(mark_); }

bool LentFiles::needsAnotherName(const Target& target) const {
  const NameSpace& space = shell_.space;
  struct stat found{};
  switch (target.kind) {
  case Kind::File:
  case Kind::Device:
    return true;
  case Kind::Nowhere:
    return false;
  case Kind::Disk:
  case Kind::Folder:
    break;
  }
  // It may be a file that is yet to be made, but a word with no slash is more likely to be none.
  const bool mayBeNew =
      target.mayBeCreated && std::string_view(target.given).find('/') != std::string_view::npos;
  if (mayBeNew && target.kind == Kind::Disk)
    space.makeParentOf(target);
  if (space.isFoundByPrograms(target))
    return false;
  const std::string parent(paths::parentOf(target.place));
  return space.status(target, found) == 0 ||
         (mayBeNew && shell_.host.retry(&rc_host::stat, parent.c_str(), &found) == 0);
}

int LentFiles::nameFor(const Target& target, std::string& path) {
  ChannelPtr channel;
  if (target.kind == Kind::File) {
    const std::string_view bytes = target.file.bytes;
    int fd = shell_.host.retry(&rc_host::open_constant, bytes.data(), bytes.size(),
                               target.file.mode & 0777);
    if (fd < 0)
      return fd;
    channel = std::make_shared<Channel>(OwnedFd(shell_.descriptors, fd));
  } else if (target.kind == Kind::Device) {
    if (int failure = target.device->lend(target.place, channel))
      return failure;
  }
  if (!channel) {
    path = std::string(target.path());
    return 0;
  }
  while (shell_.descriptors.get(number_))
    ++number_;
  shell_.descriptors.set(number_, std::move(channel));
  path = "/dev/fd/" + std::to_string(number_);
  return 0;
}

int LentFiles::translateArguments(std::string_view program, List& arguments) {
  if (shell_.space.isPlain() || takesOnlyWords(program))
    return 0;
  ListBuilder translated;
  for (const Word& argument : arguments) {
    const Target target = shell_.space.resolve(argument.data());
    if (!needsAnotherName(target)) {
      translated.add(argument);
      continue;
    }
    std::string path;
    if (int failure = nameFor(target, path))
      return failure;
    translated.add(path);
  }
  arguments = translated.finish();
  return 0;
}

int LentFiles::translateProgram(std::string& path) {
  const Target target = shell_.space.resolve(path.c_str());
  if (int failure = shell_.space.access(target, X_OK))
    return failure;
  return target.kind == Kind::File || target.isMoved ? nameFor(target, path) : 0;
}

} // namespace rc
