// bind [-abcCq] new old
// unmount [new] old
// ns [-r]
#include "runtime/eval/bind.h"

#include "frontend/printer.h"
#include "runtime/process/plan9/missing_services.h"
#include "runtime/process/shell.h"

namespace rc {
namespace {

/// What is to be said on standard error. Nothing at all is success.
using Complaint = std::optional<std::string>;

Complaint about(const Word& path, std::string_view cause) {
  return std::string(textOf(path)).append(": ").append(cause) += '\n';
}

/// An operand, as it stands before the command.
struct Operand {
  Complaint find(Shell& shell, const Word& path) {
    if (textOf(path).starts_with('#'))
      return outOfScope("the device " + std::string(textOf(path)));
    const Target target = shell.space.resolve(path.data(), NameSpace::Use::Contents);
    struct stat status{};
    if (int failure = target.place.empty() ? -ENOENT : shell.space.status(target, status))
      return about(path, errorText(failure));
    isFolder = S_ISDIR(status.st_mode);
    point = target.mountPoint.empty() ? target.place : target.mountPoint;
    members = shell.space.binds.at(point);
    isBound = !members.empty();
    if (!isBound)
      members = {{point}};
    return std::nullopt;
  }

  std::string point;
  Binds::Union members;
  bool isFolder = false;
  bool isBound = false;
};

Complaint rebind(Shell& shell, const Word& path, const Operand& old) {
  const int failure = shell.space.binds.set(old.point, old.members);
  return failure ? about(path, errorText(failure)) : std::nullopt;
}

Complaint bindAs(Shell& shell, std::string_view flags, const Word& newPath, const Word& oldPath) {
  auto has = [&](char flag) { return flags.find(flag) != std::string_view::npos; };
  Operand added;
  Operand old;
  if (Complaint complaint = added.find(shell, newPath))
    return complaint;
  if (Complaint complaint = old.find(shell, oldPath))
    return complaint;
  if (added.isFolder != old.isFolder || (!old.isFolder && (has('a') || has('b'))))
    return about(added.isFolder ? oldPath : newPath, errorText(-ENOTDIR));
  for (Binds::Member& member : added.members)
    member.takesNewFiles = has('c') && (member.takesNewFiles || !added.isBound);
  if (!has('a') && !has('b'))
    old.members.clear();
  old.members.insert(has('a') ? old.members.end() : old.members.begin(), added.members.begin(),
                     added.members.end());
  return rebind(shell, oldPath, old);
}

Complaint bind(Shell& shell, List&& arguments) {
  std::string flags;
  while (firstOf(arguments).size() > 1 && firstOf(arguments).starts_with('-')) {
    const std::string letters(firstOf(arguments).substr(1));
    dropFront(arguments, 1);
    if (letters == "-")
      break;
    flags += letters;
  }
  auto has = [&](char flag) { return flags.find(flag) != std::string::npos; };
  if (arguments.count != 2 || flags.find_first_not_of("abcCq") != std::string::npos ||
      (has('a') && has('b')))
    return "usage: bind [-b|-a|-c|-bc|-ac] [-q] new old\n";
  const Complaint complaint = bindAs(shell, flags, arguments[0], arguments[1]);
  return has('q') ? std::nullopt : complaint;
}

Complaint unmount(Shell& shell, List&& arguments) {
  if (arguments.count != 1 && arguments.count != 2)
    return "usage: unmount [new] old\n";
  const Word& oldPath = arguments[arguments.count - 1];
  Operand old;
  if (Complaint complaint = old.find(shell, oldPath))
    return complaint;
  if (!old.isBound)
    return about(oldPath, "not mounted");
  if (arguments.count == 1) {
    old.members.clear();
    return rebind(shell, oldPath, old);
  }
  Operand gone;
  if (Complaint complaint = gone.find(shell, arguments[0]))
    return complaint;
  auto member = std::find_if(old.members.begin(), old.members.end(), [&](const auto& each) {
    return each.place == gone.point || each.place == gone.members.front().place;
  });
  if (member == old.members.end())
    return about(arguments[0], "not in union");
  old.members.erase(member);
  // The folder that a union began with is then itself again.
  if (old.members.size() == 1 && old.members.front().place == old.point)
    old.members.clear();
  return rebind(shell, oldPath, old);
}

/// Prints the commands that would make the name space again.
Complaint ns(Shell& shell, List&& arguments) {
  if (firstOf(arguments) == "-r")
    dropFront(arguments, 1);
  if (arguments.count == 1 && firstOf(arguments) == firstOf(shell.symbols["pid"].value))
    dropFront(arguments, 1);
  if (arguments.count > 0)
    return arguments.count == 1 && !firstOf(arguments).starts_with('-')
               ? outOfScope("the name space of another process")
               : "usage: ns [-r] [pid]\n";
  std::string text;
  auto addWord = [&](std::string_view word) { appendQuoted(text += ' ', word, Quoting::Readable); };
  for (const auto& [point, members] : shell.space.binds.all()) {
    // The mount point's own folder is covered by the first bind, so the others go around it.
    auto first = std::find_if(members.begin(), members.end(),
                              [&point = point](const auto& each) { return each.place == point; });
    first = first == members.end() ? members.begin() : first;
    auto addLine = [&, &point = point](const Binds::Member& member, std::string flags) {
      flags += member.takesNewFiles ? "c" : "";
      text.append(flags.empty() ? "bind" : "bind -").append(flags);
      addWord(member.place);
      addWord(point);
      text += '\n';
    };
    addLine(*first, "");
    for (auto each = first; each != members.begin();)
      addLine(*--each, "b");
    for (auto each = first + 1; each != members.end(); ++each)
      addLine(*each, "a");
  }
  if (std::string folder; shell.space.workingDirectory(folder) == 0) {
    text += "cd";
    addWord(folder);
    text += '\n';
  }
  const int failure = writeTo(shell, 1, text);
  return failure ? Complaint("write error: " + errorText(failure) + "\n") : std::nullopt;
}

Complaint mount(Shell&, List&&) { return outOfScope("a file server"); }

using Command = Complaint(Shell&, List&&);

Command* commandNamed(std::string_view name) {
  name.remove_prefix(name.starts_with("/bin/") ? 5 : 0);
  return name == "bind"      ? bind
         : name == "unmount" ? unmount
         : name == "ns"      ? ns
         : name == "mount"   ? mount
                             : nullptr;
}

} // namespace

bool isNameSpaceCommand(std::string_view name) { return commandNamed(name) != nullptr; }

std::optional<Ending> runNameSpaceCommand(Shell& shell, std::string_view name,
                                          const Value& arguments) {
  Command* command = commandNamed(name);
  if (!command)
    return std::nullopt;
  const Complaint complaint = command(shell, List(arguments));
  if (complaint)
    writeTo(shell, 2,
            complaint->starts_with("usage:")
                ? *complaint
                : std::string(paths::lastOf(name)) + ": " + *complaint);
  return Ending{complaint ? 1 : 0};
}

} // namespace rc
