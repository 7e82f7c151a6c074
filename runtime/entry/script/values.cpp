// The lists, patterns and variables of <rcc/script.h>.
#include "runtime/entry/script/session.h"
#include "runtime/eval/expansion.h"
#include "runtime/process/glob.h"
#include "runtime/value/wildcard.h"
#include "runtime/value/words.h"

namespace rc::script {
namespace {

LiteralPattern& patternOf(const Operand& operand) {
  return session->patterns[{static_cast<const char*>(operand.cell.address), operand.cell.tail}];
}

/// For any number of operands, of any kind.
[[gnu::noinline]] List listOfAny(std::span<const Operand> operands) {
  std::vector<List> lists;
  std::vector<const Value*> parts;
  lists.reserve(operands.size());
  parts.reserve(operands.size());
  for (const Operand& operand : operands)
    parts.push_back(&lists.emplace_back(listOf(operand)));
  return flatten(parts);
}

/// A literal pattern knows no line of its own.
void atEither(const Operand& left, const Operand& right) {
  if (const unsigned line = right.line ? right.line : left.line)
    session->at(line);
}

[[gnu::noinline]] List concatAny(const Operand& left, const Operand& right) {
  const List lists[] = {listOf(left), listOf(right)};
  const Value* parts[] = {&lists[0], &lists[1]};
  if (checkConcat(lists[0].count, lists[1].count) != ConcatError::None)
    atEither(left, right);
  return concatOrFail(shell(), parts);
}

/// Two words that fit in one inline word.
bool tryGlueShort(const Value& left, const Value& right, rcc::detail::Cells& result) {
  if (left.count != 1 || right.count != 1 || !left.word.isInline() || !right.word.isInline())
    return false;
  const Size size = left.word.size() + right.word.size();
  if (size > Word::inlineCapacity)
    return false;
  auto bytesOf = [](const Word& word) {
    return __uint128_t{word.tail & Word::payloadMask} << 64 | word.head;
  };
  const __uint128_t bytes = bytesOf(left.word) | bytesOf(right.word) << 8 * left.word.size();
  result = {{{static_cast<Size>(bytes)},
             static_cast<Size>(bytes >> 64) | (Word::inlineCapacity - size) << Word::tagShift},
            1};
  return true;
}

bool isWordAmong(const Word& subject, const Operand& patterns) {
  switch (patterns.kind) {
  case Operand::Wildcards:
    return patternOf(patterns).matches(subject);
  case Operand::Group:
    for (const Operand& member : membersOf(patterns))
      if (isWordAmong(subject, member))
        return true;
    return false;
  case Operand::Pattern:
    return matchesAny(subject, *existing(patterns));
  default:
    for (const Word& word : *existing(patterns))
      if (word == subject)
        return true;
    return false;
  }
}

[[gnu::always_inline]] inline rcc::List element(const Value& list, long position) {
  rcc::List result;
  abi::rc_element(&Access::valueOf(result), &list, position);
  return result;
}

rcc::List elements(const Value& list, const Operand& subscripts) {
  rcc::List result;
  const List positions = listOf(subscripts);
  abi::rc_subscript(&Access::valueOf(result), &list, &positions);
  return result;
}

rcc::List countOf(const Value& list) {
  if (list.count > 9)
    return Access::publish(numberWord(static_cast<long>(list.count)));
  return Access::publish(List(Word{{'0' + list.count}, word("0").tail}));
}

rcc::List joined(const Value& list) {
  rcc::List result;
  abi::rc_join(&Access::valueOf(result), &list);
  return result;
}

} // namespace

List listOf(std::span<const Operand> operands) {
  constexpr Size few = 16;
  if (operands.size() == 1)
    return listOf(operands.front());
  if (operands.empty())
    return {};
  if (operands.size() > few)
    return listOfAny(operands);
  const Value* parts[few];
  for (Size i = 0; i < operands.size(); ++i)
    if (!(parts[i] = existing(operands[i])))
      return listOfAny(operands);
  return flatten({parts, operands.size()});
}

List build(const Operand& operand) {
  return operand.kind == Operand::Group ? listOf(membersOf(operand)) : patternOf(operand).marked();
}

bool isAmong(const Value& subject, const Operand& patterns) {
  return subject.count > 1 ? isWordAmong(List(joinText(subject)).word, patterns)
                           : isWordAmong(subject.word, patterns);
}

} // namespace rc::script

namespace rcc {

using namespace rc::script;

namespace {

const rc::Value& valueOf(const List& list) { return Access::valueOf(list); }
const rc::Value& valueOf(const Variable& variable) { return Access::symbolOf(variable).value; }

} // namespace

void detail::release(Cells& list) noexcept { rc::abi::rc_drop(&Access::valueOf(list)); }

void detail::Access::bind(const Variable& variable) {
  bind(variable, shell().symbols[variable.name_]);
}

void detail::Access::bind(const Variable& variable, rc::Symbol& symbol) {
  variable.symbol_ = &symbol;
  variable.session_ = session->serial;
}

const char* Word::data() const { return reinterpret_cast<const rc::Word*>(this)->data(); }
detail::Size Word::size() const { return reinterpret_cast<const rc::Word*>(this)->size(); }

List::List(std::initializer_list<Words> words) : cells_(Access::cellsOf(listOf(Words(words)))) {}
List::List(const Variable& variable) : cells_(Access::cellsOf(valueOf(variable))) {}
List::List(const char* text) : cells_(Access::cellsOf(rc::List(text))) {}
List::List(const char* text, detail::Size size)
    : cells_(Access::cellsOf(rc::List(rc::unmarkWildcards({text, size})))) {}
List::List(const List& other) : cells_(Access::cellsOf(valueOf(other))) {}

List& List::operator=(const List& other) {
  if (this != &other)
    rc::store(Access::valueOf(*this), valueOf(other));
  return *this;
}

const Word* List::begin() const { return reinterpret_cast<const Word*>(valueOf(*this).begin()); }
List List::operator[](long position) const { return element(valueOf(*this), position); }
List List::operator[](const Words& subscripts) const {
  return elements(valueOf(*this), subscripts);
}
List List::count() const { return countOf(valueOf(*this)); }
List List::join() const { return joined(valueOf(*this)); }
List List::split(char separator) const {
  return Access::publish(rc::splitFields(rc::joinText(valueOf(*this)), separator));
}
bool List::is(const Patterns& patterns) const { return isAmong(valueOf(*this), patterns); }

Pattern::Pattern(std::initializer_list<Patterns> patterns)
    : list_(Access::publish(listOf(Patterns(patterns)))) {}

List operator^(const Words& left, const Words& right) {
  const rc::Value* parts[] = {existing(left), existing(right)};
  if (parts[0] && parts[1]) {
    if (detail::Cells word; tryGlueShort(*parts[0], *parts[1], word))
      return Access::adopt(word);
    if (rc::List word; rc::tryGlueInto(word, parts))
      return Access::publish(std::move(word));
  }
  return Access::publish(concatAny(left, right));
}

template <class> Pattern operator^(const Patterns& left, const Patterns& right) {
  return {Access::publish(concatAny(left, right))};
}
template Pattern operator^ <void>(const Patterns&, const Patterns&);

List glob(const Patterns& patterns, unsigned at) {
  session->at(at);
  return Access::publish(rc::expandGlobs(shell(), listOf(patterns)));
}

void Variable::operator=(const Words& words) {
  rc::List list = listOf(words);
  rc::abi::rc_assign(&shell(), &Access::symbolOf(*this), &list);
}

void Variable::operator^=(const Words& more) {
  rc::Symbol& symbol = Access::symbolOf(*this);
  const rc::List rest = listOf(more);
  const rc::Value* parts[] = {&symbol.value, &rest};
  session->at(more.line);
  rc::assignConcat(shell(), symbol, parts);
}

detail::Size Variable::size() const { return valueOf(*this).count; }
List Variable::operator[](long position) const { return element(valueOf(*this), position); }
List Variable::operator[](const Words& subscripts) const {
  return elements(valueOf(*this), subscripts);
}
List Variable::count() const { return countOf(valueOf(*this)); }
List Variable::join() const { return joined(valueOf(*this)); }
bool Variable::is(const Patterns& patterns) const { return isAmong(valueOf(*this), patterns); }

List Shell::value(const Words& name) {
  session->at(name.line);
  return Access::publish(rc::lookUp(shell(), listOf(name), rc::NameUse::ReadArgument));
}

ComputedVariable::ComputedVariable(const Words& name, bool isLocal) : Variable(nullptr) {
  session->at(name.line);
  const rc::NameUse use = isLocal ? rc::NameUse::Bind : rc::NameUse::Assign;
  rc::Symbol& symbol = shell().passingName(rc::singleName(shell(), listOf(name), use));
  ++symbol.holders;
  Access::bind(*this, symbol);
}

ComputedVariable::~ComputedVariable() { --Access::symbolOf(*this).holders; }

ComputedVariable Shell::variable(const Words& name) { return {name, false}; }
ComputedVariable Shell::local(const Words& name) { return {name, true}; }

List Shell::interpolate(const char* text) {
  return Access::publish(rc::interpolate(shell(), text));
}

} // namespace rcc
