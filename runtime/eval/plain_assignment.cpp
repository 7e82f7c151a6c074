#include "runtime/eval/plain_assignment.h"

#include "frontend/characters.h"
#include "frontend/keywords.h"
#include "runtime/eval/expansion.h"

namespace rc {
namespace {

constexpr ByteTable lettersAnd(std::string_view others) {
  ByteTable table(others);
  for (int c = 0; c < 256; ++c)
    if (const int lower = c | 0x20; (lower >= 'a' && lower <= 'z') || c >= 0x80)
      table.insert(static_cast<char>(c));
  return table;
}

constexpr ByteTable blanks(" \t");
constexpr ByteTable nameBytes = lettersAnd("0123456789_");
constexpr ByteTable wordBytes = lettersAnd("0123456789_%+,-./:");

std::string_view takeRun(std::string_view& rest, const ByteTable& members, Size from = 0) {
  Size size = from;
  while (size < rest.size() && members.contains(rest[size]))
    ++size;
  const std::string_view run = rest.substr(0, size);
  rest.remove_prefix(size);
  return run;
}

/// With the blanks after it.
bool takeMark(std::string_view& rest, char mark) {
  if (!rest.starts_with(mark))
    return false;
  takeRun(rest, blanks, 1);
  return true;
}

} // namespace

bool PlainAssignment::takeItem(std::string_view& rest) {
  const bool isVariable = rest.starts_with('$');
  const std::string_view item = takeRun(rest, isVariable ? nameBytes : wordBytes, isVariable);
  // Whatever else touched it would be joined to it.
  const bool standsAlone = !takeRun(rest, blanks).empty() || rest.empty() || rest[0] == ')';
  if (item.size() == Size{isVariable} || !standsAlone || count_ == mostItems)
    return false;
  items_[count_++] = item;
  return true;
}

bool PlainAssignment::parse(std::string_view line) {
  name_ = takeRun(line, nameBytes);
  takeRun(line, blanks);
  if (name_.empty() || !takeMark(line, '=') || isDigit(name_[0]) || isKeyword(name_))
    return false;
  if (!takeMark(line, '('))
    return takeItem(line) && line.empty();
  while (!takeMark(line, ')'))
    if (!takeItem(line))
      return false;
  return line.empty();
}

void PlainAssignment::run(Shell& shell) const {
  const auto valueOf = [&](std::string_view item) {
    return item[0] == '$' ? lookUp(shell, item.substr(1), NameUse::ReadArgument) : List(item);
  };
  List value;
  if (count_ == 1) {
    value = valueOf(items_[0]);
  } else {
    List lists[mostItems];
    const Value* parts[mostItems];
    for (Size i = 0; i < count_; ++i)
      parts[i] = &(lists[i] = valueOf(items_[i]));
    value = flatten({parts, count_});
  }
  shell.variables.assign(shell.passingName(name_), std::move(value));
}

} // namespace rc
