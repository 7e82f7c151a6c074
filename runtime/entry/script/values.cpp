// The lists, patterns and variables of <rcc/script.h>.
#include "runtime/entry/script/session.h"
#include "runtime/eval/expansion.h"
#include "runtime/process/borrowed_rc.h"
#include "runtime/process/glob.h"
#include "runtime/value/wildcard.h"
#include "runtime/value/words.h"

#include <algorithm>

namespace rc::script {
namespace {

std::string_view patternOf(const Operand& operand) {
  return {static_cast<const char*>(operand.cell.address), operand.cell.tail};
}

std::span<const Operand> membersOf(const Operand& group) {
  return {static_cast<const Operand*>(group.cell.address), group.cell.tail};
}

List concat(const Value& left, const Value& right, unsigned line) {
  const Value* parts[] = {&left, &right};
  if (checkConcat(left.count, right.count) != ConcatError::None)
    session().at(line);
  return concatOrFail(shell(), parts);
}

bool isWordAmong(const Word& subject, const Operand& patterns) {
  if (patterns.kind == Operand::Wildcards)
    return rcc::detail::matchesLiteral(subject, patternOf(patterns).data(),
                                       patternOf(patterns).size());
  if (patterns.kind == Operand::Group)
    return std::ranges::any_of(membersOf(patterns),
                               [&](const Operand& member) { return isWordAmong(subject, member); });
  const List words = listOf(patterns);
  return patterns.kind == Operand::Pattern
             ? matchesAny(subject, words)
             : std::find(words.begin(), words.end(), subject) != words.end();
}

[[gnu::noinline]] List listOfGroup(const Operand& group) {
  std::vector<List> lists;
  std::vector<const Value*> parts;
  lists.reserve(group.cell.tail);
  parts.reserve(group.cell.tail);
  for (const Operand& member : membersOf(group))
    parts.push_back(&lists.emplace_back(listOf(member)));
  return flatten(parts);
}

rcc::List joined(const Value& list) {
  Value word;
  abi::rc_join(&word, &list);
  return Access::adopt(word);
}

} // namespace

List listOf(const Operand& operand) {
  switch (operand.kind) {
  case Operand::Literal:
    return List(std::bit_cast<Word>(operand.cell));
  case Operand::Variable:
    return symbolOf(*static_cast<const rcc::Variable*>(operand.cell.address)).value;
  case Operand::Wildcards:
    return session().patterns[patternOf(operand)].marked();
  case Operand::Group:
    return listOfGroup(operand);
  default:
    return *static_cast<const Value*>(operand.cell.address);
  }
}

} // namespace rc::script

namespace rcc {

using namespace rc::script;

namespace {

const rc::Value& valueOf(const List& list) { return Access::valueOf(list); }
const rc::Value& valueOf(const Variable& variable) { return symbolOf(variable).value; }

} // namespace

rc::Value detail::slowList(Operand operand) { return listOf(operand).release(); }

rc::Value detail::slowConcat(Operand left, Operand right) {
  // A literal pattern knows no line of its own.
  return concat(listOf(left), listOf(right), right.line ? right.line : left.line).release();
}

rc::Word detail::slowGlue(rc::Word left, rc::Word right) { return rc::glueLong(left, right); }

bool detail::slowIsAmong(rc::Value subject, Operand patterns) {
  return isWordAmong(subject.count > 1 ? valueOf(joined(subject)).word : subject.word, patterns);
}

void detail::release(Cell first, Size count) noexcept {
  rc::Value list{std::bit_cast<rc::Word>(first), count};
  rc::abi::rc_drop(&list);
}

void detail::Access::bind(const Variable& variable) {
  bind(variable, shell().symbols[variable.name_]);
}

void detail::Access::bind(const Variable& variable, rc::Slot& slot) {
  // From here on, the slot is read in place.
  if (&slot == &shell().pid) {
    shell().lendsToChildRc = false;
    rc::settlePid(shell());
  }
  variable.slot_ = &slot;
  variable.session_ = session().serial;
}

const char* Word::data() const { return reinterpret_cast<const rc::Word*>(this)->data(); }
detail::Size Word::size() const { return reinterpret_cast<const rc::Word*>(this)->size(); }

List::List(std::initializer_list<Words> words) : cells_(cellsOf(listOf(Words(words)))) {}
List::List(const Variable& variable) : cells_(cellsOf(valueOf(variable))) {}
List::List(const char* text) : cells_(cellsOf(rc::List(text))) {}
List::List(const char* text, detail::Size size)
    : cells_(cellsOf(rc::List(rc::unmarkWildcards({text, size})))) {}
List::List(const List& other) : cells_(cellsOf(valueOf(other))) {}

List& List::operator=(const List& other) {
  if (this != &other)
    rc::store(Access::valueOf(*this), valueOf(other));
  return *this;
}

const Word* List::begin() const { return reinterpret_cast<const Word*>(valueOf(*this).begin()); }
List List::join() const { return joined(valueOf(*this)); }
List List::split(char separator) const {
  return publish(rc::splitFields(rc::joinText(valueOf(*this)), separator));
}

Pattern::Pattern(std::initializer_list<Patterns> patterns)
    : list_(publish(listOf(Patterns(patterns)))) {}

template <class> Pattern operator^(const Patterns& left, const Patterns& right) {
  return {Access::adopt(detail::slowConcat(left, right))};
}
template Pattern operator^ <void>(const Patterns&, const Patterns&);

List glob(const Patterns& patterns, unsigned at) {
  session().at(at);
  return publish(rc::expandGlobs(shell(), listOf(patterns)));
}

void Variable::operator^=(const Words& more) {
  rc::Symbol& symbol = symbolOf(*this);
  const rc::List rest = listOf(more);
  const rc::Value* parts[] = {&symbol.value, &rest};
  session().at(more.line);
  rc::assignConcat(shell(), symbol, parts);
}

void Variable::addPrefix(const Words& more) {
  rc::Symbol& symbol = symbolOf(*this);
  const rc::List start = listOf(more);
  const rc::Value* parts[] = {&start, &symbol.value};
  session().at(more.line);
  rc::assignConcat(shell(), symbol, parts);
}

detail::Size Variable::size() const { return valueOf(*this).count; }
List Variable::join() const { return joined(valueOf(*this)); }

List Shell::value(const Words& name) {
  session().at(name.line);
  return publish(rc::lookUp(shell(), listOf(name), rc::NameUse::ReadArgument));
}

ComputedVariable::ComputedVariable(const Words& name, bool isLocal) : Variable(nullptr) {
  session().at(name.line);
  const rc::NameUse use = isLocal ? rc::NameUse::Bind : rc::NameUse::Assign;
  rc::Symbol& symbol = shell().passingName(rc::singleName(shell(), listOf(name), use));
  ++symbol.holders;
  Access::bind(*this, symbol);
}

ComputedVariable::~ComputedVariable() { --symbolOf(*this).holders; }

ComputedVariable Shell::variable(const Words& name) { return {name, false}; }
ComputedVariable Shell::local(const Words& name) { return {name, true}; }

List Shell::interpolate(const char* text) { return publish(rc::interpolate(shell(), text)); }

} // namespace rcc
