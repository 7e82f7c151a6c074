// The members of <rcc/script.h> that are worth inlining. Internal: it changes between releases.
// The runtime has the one copy of each, and --backend=cpp inlines them into hot functions, where
// the kind of each operand is a constant.
#pragma once

#ifndef RCC_FAST
#define RCC_FAST inline __attribute__((gnu_inline))
#define RC_INLINE extern inline __attribute__((gnu_inline, always_inline))
#endif
#define RCC_HELPER [[gnu::always_inline]] inline

#include "access.h"

namespace rcc::detail {

using namespace rc::abi;

RCC_HELPER bool isOneList(const Operand& operand) { return operand.kind <= Operand::Variable; }

/// The words of an operand that `isOneList`, not owned.
RCC_HELPER rc::Value peek(const Operand& operand) {
  if (operand.kind == Operand::Literal)
    return {{{operand.cell.head}, operand.cell.tail}, 1};
  if (operand.kind == Operand::Variable)
    return Access::slotOf(*static_cast<const rcc::Variable*>(operand.cell.address))->value;
  return *static_cast<const rc::Value*>(operand.cell.address);
}

RCC_HELPER rc::Value copyOf(rc::Value list) {
  rc::Value copy;
  rc_copy(&copy, &list);
  return copy;
}

RCC_HELPER const Operand* membersOf(const Operand& group) {
  return static_cast<const Operand*>(group.cell.address);
}

/// The words of some operands, owned.
RCC_HELPER rc::Value listOf(const Operand* members, Size count) {
  constexpr Size few = 8;
  bool isPlain = count <= few;
  for (Size i = 0; i < count; ++i)
    isPlain &= isOneList(members[i]);
  if (!isPlain)
    return slowList({{{.address = members}, count}, Operand::Group, 0});
  if (count <= 1)
    return count == 0 ? rc::emptyValue : copyOf(peek(members[0]));
  rc::Value literals[few];
  View parts[few + 1];
  for (Size i = 0; i < count; ++i) {
    const void* address = members[i].cell.address;
    if (members[i].kind == Operand::Literal)
      parts[i] = &(literals[i] = peek(members[i]));
    else if (members[i].kind == Operand::Variable)
      parts[i] = &Access::slotOf(*static_cast<const rcc::Variable*>(address))->value;
    else
      parts[i] = static_cast<View>(address);
  }
  parts[count] = nullptr;
  rc::Value list;
  rc_list(&list, parts);
  return list;
}

RCC_HELPER rc::Value listOf(const Operand& operand) {
  if (isOneList(operand))
    return copyOf(peek(operand));
  return operand.kind == Operand::Group ? listOf(membersOf(operand), operand.cell.tail)
                                        : slowList(operand);
}

RCC_HELPER void assign(const Variable& variable, const Operand& words) {
  rc::Value list = listOf(words);
  rc_assign(context->core, Access::slotOf(variable), &list);
}

RCC_HELPER List element(const rc::Value& list, long position) {
  rc::Value word;
  rc_element(&word, &list, position);
  return Access::adopt(word);
}

RCC_HELPER List elements(const rc::Value& list, const Operand& subscripts) {
  rc::Value positions = listOf(subscripts);
  rc::Value words;
  rc_subscript(&words, &list, &positions);
  rc_drop(&positions);
  return Access::adopt(words);
}

RCC_HELPER List countOf(Size count) {
  if (count <= 9)
    return Access::adopt({{{'0' + count}, rc::word("0").tail}, 1});
  if (count <= 99)
    return Access::adopt(
        {{{('0' + count / 10) | ('0' + count % 10) << 8}, rc::word("00").tail}, 1});
  rc::Value number;
  rc_number(&number, static_cast<long>(count));
  return Access::adopt(number);
}

RCC_HELPER bool fits(const rc::Value& subject, const Operand& pattern) {
  if (pattern.kind == Operand::Wildcards) {
    const auto* text = static_cast<const char*>(pattern.cell.address);
    const Size size = subject.word.size();
    const auto [start, end, areAll] = pattern.ends;
    if (size < Size{start} + end || __builtin_memcmp(subject.word.data(), text, start) != 0 ||
        __builtin_memcmp(subject.word.data() + size - end, text + pattern.cell.tail - end, end) !=
            0)
      return false;
    return areAll || matchesLiteral(subject.word, text, pattern.cell.tail);
  }
  if (!isOneList(pattern) || pattern.kind == Operand::Pattern)
    return slowIsAmong(subject, pattern);
  const rc::Value words = peek(pattern);
  if (pattern.kind == Operand::Literal)
    return rc_equals(&subject, &words);
  if (!subject.word.isInline())
    return slowIsAmong(subject, pattern);
  for (const rc::Word& word : words)
    if (word.head == subject.word.head && word.tail == subject.word.tail) [[unlikely]]
      return true;
  return false;
}

/// Whether the words of `subject`, joined, match any of the patterns.
RCC_HELPER bool isAmong(rc::Value subject, const Operand& patterns) {
  if (patterns.kind != Operand::Group)
    return subject.count > 1 ? slowIsAmong(subject, patterns) : fits(subject, patterns);
  // Written out, since only then is the kind of each a constant.
  constexpr Size few = 4;
  const Size count = patterns.cell.tail;
  const Operand* members = membersOf(patterns);
  auto isFitBy = [&](Size i) __attribute__((always_inline)) {
    return subject.count > 1 ? slowIsAmong(subject, members[i]) : fits(subject, members[i]);
  };
  if ((count > 0 && isFitBy(0)) || (count > 1 && isFitBy(1)) || (count > 2 && isFitBy(2)) ||
      (count > 3 && isFitBy(3)))
    return true;
  for (Size i = few; i < count; ++i)
    if (isFitBy(i))
      return true;
  return false;
}

RCC_HELPER bool command(const Operand& words, Position position) {
  const Operand* members = membersOf(words);
  const Size count = words.cell.tail;
  if (words.kind != Operand::Group || count == 0 || members[0].kind != Operand::Literal)
    return slowCommand(words, position);
  const rc::Word spelling = peek(members[0]).word;
  // During a call it holds the $* of the caller, which an exception must release.
  List held = Access::adopt(listOf(members + 1, count - 1));
  rc::Value& arguments = Access::valueOf(held);
  rc::Core* core = context->core;
  context->at(words.line);
  rc::Slot* name = context->slotNamed(spelling);

  if (spelling.head == rc::word("shift").head && count <= 2) {
    const long shifted = count == 1 ? 1 : arguments.count == 1 ? arguments.word.smallNumber() : -1;
    if (shifted >= 0 && !name->isFunction && !core->attention) {
      rc_shift(core, name, &arguments, shifted, position);
      return true;
    }
  }
  // At the top level there is more to keep track of.
  if (!name->code || position == CheckedLast || words.line >= context->lineCount ||
      context->lines[words.line].command != 0)
    return runNamed(name, &arguments, position, words.line);
  rc_call(core, name, name->code, &arguments, position);
  return rc_succeeded(core);
}

} // namespace rcc::detail

namespace rcc {

RCC_FAST List List::operator[](long position) const {
  return detail::element(detail::Access::valueOf(*this), position);
}
RCC_FAST List Variable::operator[](long position) const {
  return detail::element(detail::Access::slotOf(*this)->value, position);
}
RCC_FAST List List::operator[](const Words& subscripts) const {
  return detail::elements(detail::Access::valueOf(*this), subscripts);
}
RCC_FAST List Variable::operator[](const Words& subscripts) const {
  return detail::elements(detail::Access::slotOf(*this)->value, subscripts);
}
RCC_FAST List List::count() const { return detail::countOf(size()); }
RCC_FAST List Variable::count() const {
  return detail::countOf(detail::Access::slotOf(*this)->value.count);
}
RCC_FAST bool List::is(const Patterns& patterns) const {
  return detail::isAmong(detail::Access::valueOf(*this), patterns);
}
RCC_FAST bool Variable::is(const Patterns& patterns) const {
  return detail::isAmong(detail::Access::slotOf(*this)->value, patterns);
}

RCC_FAST void Variable::operator=(const Words& words) { detail::assign(*this, words); }
// NOLINTNEXTLINE(bugprone-unhandled-self-assignment): the words are copied first
RCC_FAST void Variable::operator=(const Variable& other) { detail::assign(*this, Words(other)); }
RCC_FAST void Variable::operator=(std::initializer_list<Words> words) {
  detail::assign(*this, Words(words));
}

RCC_FAST List operator^(const Words& left, const Words& right) {
  using namespace detail;
  if (!isOneList(left) || !isOneList(right))
    return Access::adopt(slowConcat(left, right));
  const rc::Value first = peek(left);
  const rc::Value second = peek(right);
  // The tag of an inline word is the room that it has left, and that of any other is greater.
  const Size room = first.word.tail >> rc::Word::tagShift;
  const Size otherRoom = second.word.tail >> rc::Word::tagShift;
  const Size roomLeft = room + otherRoom - Cell::capacity;
  if (first.count != 1 || second.count != 1) [[unlikely]]
    return Access::adopt(slowConcat(left, right));
  if (roomLeft > Cell::capacity) [[unlikely]]
    return Access::adopt({slowGlue(first.word, second.word), 1});
  const Size shift = 8 * (Cell::capacity - room);
  const Size tag = roomLeft << rc::Word::tagShift;
  const Size head = second.word.head;
  const Size tail = first.word.tail & rc::Word::payloadMask;
  if (shift >= 64)
    return Access::adopt({{{first.word.head}, tail | head << (shift - 64) | tag}, 1});
  // In two steps, since a shift by 64 is undefined.
  const Size carried = head >> 1 >> (63 - shift);
  const Size rest = (second.word.tail & rc::Word::payloadMask) << shift;
  return Access::adopt({{{first.word.head | head << shift}, carried | rest | tag}, 1});
}

RCC_FAST Status Status::operator!() const {
  constexpr rc::Value failure = rc::value("false");
  rc::abi::rc_set_status(detail::context->core, !succeeded_, &failure);
  return Status(!succeeded_);
}

RCC_FAST Status Shell::run(const Words& words) {
  return Status(detail::command(words, detail::Checked));
}
RCC_FAST Status Shell::runLast(const Words& words) {
  return Status(detail::command(words, detail::CheckedLast));
}
RCC_FAST Status Shell::succeeds(const Words& words) {
  return Status(detail::command(words, detail::Tested));
}
RCC_FAST Status Shell::succeeded() { return Status(rc::abi::rc_succeeded(detail::context->core)); }
RCC_FAST void Shell::poll() { rc::abi::rc_poll(detail::context->core, false); }

RCC_FAST Status Shell::matches(const Words& subject, const Patterns& patterns) {
  using namespace detail;
  constexpr rc::Value failure = rc::value("no match");
  const bool found = isOneList(subject) ? isAmong(peek(subject), patterns)
                                        : List(Access::adopt(listOf(subject))).is(patterns);
  rc_set_status(context->core, found, &failure);
  return Status(found);
}

RCC_FAST void Each::Iterator::operator++() {
  rc::Core* core = detail::context->core;
  rc::abi::rc_poll(core, false);
  more = rc::abi::rc_next(core, static_cast<rc::Slot*>(each->slot_),
                          &detail::Access::valueOf(each->rest_));
}

RCC_FAST Scope& Scope::set(const Variable& variable, const Words& words) {
  rc::Value list = detail::listOf(words);
  rc::abi::rc_bind(detail::context->core, detail::Access::slotOf(variable), &list);
  ++temporaries_;
  return *this;
}

} // namespace rcc

#undef RCC_HELPER
