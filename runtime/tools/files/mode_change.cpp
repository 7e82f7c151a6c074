#include "runtime/tools/files/mode_change.h"

#include "runtime/text/text.h"

namespace rc::tools {
namespace {

constexpr mode_t readable = 0444, writable = 0222, executable = 0111, ids = S_ISUID | S_ISGID;

mode_t bitsOfUser(char letter) {
  return letter == 'u'   ? S_ISUID | S_IRWXU
         : letter == 'g' ? S_ISGID | S_IRWXG
         : letter == 'o' ? S_ISVTX | S_IRWXO
                         : ALLPERMS;
}

mode_t bitsOfPermission(char letter) {
  constexpr mode_t bits[] = {readable, writable, executable, ids, S_ISVTX, 0};
  return bits[std::string_view("rwxstX").find(letter)];
}

bool startsWithOneOf(std::string_view text, std::string_view letters) {
  return !text.empty() && contains(letters, text[0]);
}

} // namespace

std::optional<ModeChange> ModeChange::parse(std::string_view text) {
  ModeChange change;
  const std::size_t length = text.size();
  if (const auto number = takeInteger(text, 8)) {
    if (!text.empty() || *number > ALLPERMS)
      return std::nullopt;
    change.actions_.push_back({ALLPERMS, '=', static_cast<mode_t>(*number), 0, false, length > 4});
    return change;
  }
  do {
    if (!change.takeClause(text))
      return std::nullopt;
  } while (consume(text, ","));
  return text.empty() ? std::optional(std::move(change)) : std::nullopt;
}

// clause = [ugoa]* ([-+=] ([ugo] | [rwxstX]*))+
bool ModeChange::takeClause(std::string_view& text) {
  mode_t users = 0;
  while (startsWithOneOf(text, "ugoa"))
    users |= bitsOfUser(take(text));
  if (!startsWithOneOf(text, "-+="))
    return false;
  while (startsWithOneOf(text, "-+=")) {
    Action& action = actions_.emplace_back(Action{users, take(text)});
    if (startsWithOneOf(text, "ugo"))
      action.model = bitsOfUser(take(text)) & ACCESSPERMS;
    while (!action.model && startsWithOneOf(text, "rwxstX")) {
      action.searches |= text[0] == 'X';
      action.bits |= bitsOfPermission(take(text));
    }
  }
  return true;
}

mode_t ModeChange::applyTo(mode_t mode, mode_t mask) const {
  const bool isDirectory = S_ISDIR(mode);
  mode &= ALLPERMS;
  for (const Action& action : actions_) {
    mode_t bits = action.bits;
    for (const mode_t permission : {readable, writable, executable})
      bits |= mode & action.model & permission ? permission : 0;
    if (action.searches && (isDirectory || (mode & executable)))
      bits |= executable;
    bits &= action.users ? action.users : ~mask;
    if (action.operation == '=') {
      const mode_t kept = isDirectory && !action.clearsIds ? ids : 0;
      mode &= (action.users ? ~action.users : 0) | kept;
    }
    mode = action.operation == '-' ? mode & ~bits : mode | bits;
  }
  return mode;
}

} // namespace rc::tools
