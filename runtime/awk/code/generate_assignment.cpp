// All that changes a variable, a field or an element.
#include "runtime/awk/code/generator.h"
#include "runtime/awk/world.h"

#include <algorithm>

namespace rc::awk {
namespace {

bool isRecord(const Node& node) {
  return node.is(Node::Kind::Field) && node[0].is(Node::Kind::Number) && node[0].number == 0;
}

/// For expressions that have no effect.
bool isSame(const Node& one, const Node& other) {
  return one.kind == other.kind && one.op == other.op && one.index == other.index &&
         one.number == other.number && one.text == other.text && one.op != Token::Rand &&
         one.op != Token::Srand &&
         std::ranges::equal(one.children, other.children,
                            [](const Node* a, const Node* b) { return isSame(*a, *b); });
}

/// Whether `node` might notice that an element has been made.
bool looksAtArrays(const Node& node) {
  return node.hasEffect || node.is(Node::Kind::In) ||
         (node.op == Token::Length && node[0].is(Node::Kind::Variable)) ||
         std::ranges::any_of(node.children,
                             [](const Node* child) { return looksAtArrays(*child); });
}

} // namespace

Generator::Place Generator::place(const Node& node, bool laterHasEffect) {
  if (node.is(Kind::Variable))
    return {node.index == NF ? Place::Kind::FieldCount : Place::Kind::Variable,
            registers_[node.index]};
  if (node.is(Kind::Field))
    return {Place::Kind::Field, 0, firstNumber(node[0], laterHasEffect)};
  return {Place::Kind::Element, registers_[node[0].index], kept(value(node[1]), laterHasEffect)};
}

Register Generator::load(const Place& place, Hint hint) {
  switch (place.kind) {
  case Place::Kind::Variable:
    return place.base;
  case Place::Kind::FieldCount:
    return giveNumber(Op::fieldCount, hint);
  case Place::Kind::Field:
    return giveValue(Op::field, hint, place.key);
  case Place::Kind::Element:
    break;
  }
  return giveValue(Op::element, hint, place.base, place.key);
}

void Generator::save(const Place& place, Register source) {
  switch (place.kind) {
  case Place::Kind::Variable:
    if (source != place.base)
      emit(Op::move, {place.base, source});
    return;
  case Place::Kind::FieldCount:
    return emit(Op::setFieldCount, {source});
  case Place::Kind::Field:
    return emit(Op::setField, {place.key, source});
  case Place::Kind::Element:
    return emit(Op::setElement, {place.base, place.key, source});
  }
}

/// `s = s x` grows the string where it is.
bool Generator::assignByAppending(const Node& target, const Node& source) {
  if (!source.is(Kind::Concatenation) || target.is(Kind::Field) || target.hasEffect ||
      source[0].hasEffect || !isSame(target, source[0]))
    return false;
  // A call may change a global, but not a parameter.
  const auto isHarmless = [&](const Node* piece) {
    return !piece->hasEffect ||
           (piece->is(Kind::Call) && tree_.variables[target.index].isParameter &&
            std::ranges::none_of(piece->children, &Node::hasEffect));
  };
  const Nodes added = Nodes(source.children).subspan(1);
  if (!std::ranges::all_of(added, isHarmless) ||
      (target.is(Kind::Variable) ? target.index == NF : looksAtArrays(source)))
    return false;
  const Place where = place(target);
  const std::int32_t pieces = list(values(added));
  if (where.kind == Place::Kind::Variable)
    emit(Op::append, {where.base, pieces});
  else
    emit(Op::appendToElement, {where.base, where.key, pieces});
  return true;
}

Register Generator::assign(const Node& node, bool isWanted) {
  const Node &target = node[0], &source = node[1];
  if (!isWanted && assignByAppending(target, source))
    return 0;
  if (target.is(Kind::Variable) && target.index != NF) {
    into(registers_[target.index], source);
    return registers_[target.index];
  }
  if (dialect_.isPlan9() && isWanted && isRecord(target) && source.is(Kind::Field)) {
    const Place field = place(source);
    const Register old = load(field);
    save(place(target), old);
    return giveValue(Op::rereadField, {}, old, field.key);
  }

  if (dialect_.subscriptComesFirst) {
    const Place where = place(target, source.hasEffect);
    if (where.kind == Place::Kind::Element && looksAtArrays(source))
      load(where);
    const Register result = value(source);
    save(where, result);
    return result;
  }
  const Register result = kept(value(source), target.hasEffect && !dialect_.readsVariablesLate);
  save(place(target), result);
  return result;
}

/// `+=` and its kin, and `++` and `--`.
Register Generator::update(const Node& node, bool isWanted) {
  const bool isPostfix = node.is(Kind::PostIncrement);
  const Token op = isPostfix ? node.op : operatorOf(node.op);
  const auto operand = [&] {
    return isPostfix ? constant(1) : firstNumber(node[1], node[0].hasEffect);
  };
  const bool placeIsFirst = dialect_.subscriptComesFirst && !isPostfix;
  Register amount = placeIsFirst ? 0 : operand();
  const Place where = place(node[0], placeIsFirst && node[1].hasEffect);
  if (placeIsFirst && where.kind == Place::Kind::Element && looksAtArrays(node[1]))
    load(where);
  if (placeIsFirst)
    amount = operand();

  if (where.kind == Place::Kind::Element && (op == Token::Plus || isPostfix)) {
    const Register added = op == Token::Plus ? amount : constant(-1);
    const Register old = giveNumber(Op::addToElement, {}, where.base, where.key, added);
    return isPostfix || !isWanted ? old : arithmetic(op, {}, old, amount);
  }
  Register old = load(where);
  if (isPostfix && isWanted)
    old = giveNumber(Op::number, {}, old);
  const Register result =
      arithmetic(op, where.kind == Place::Kind::Variable ? Hint(where.base) : Hint(), old, amount);
  save(where, result);
  return isPostfix ? old : result;
}

/// For what may or may not be assigned.
Generator::Place Generator::possibleTarget(const Node& node) {
  const Place where = place(node);
  if (where.kind == Place::Kind::Field && dialect_.targetsMakeFields && !isRecord(node))
    emit(Op::extendFields, {where.key});
  return where;
}

Register Generator::substitute(const Node& node) {
  const Register expression = kept(pattern(node[0]), node[1].hasEffect || node[2].hasEffect);
  const Register replacement = kept(value(node[1]), node[2].hasEffect);
  const Place where = possibleTarget(node[2]);
  const Register text = load(where, where.kind == Place::Kind::Variable ? 0 : temporary(others_));
  const Register count = giveNumber(node.op == Token::Sub ? Op::substitute : Op::substituteAll, {},
                                    text, expression, replacement);
  if (where.kind != Place::Kind::Variable) {
    Label unchanged;
    branch(Op::test, false, unchanged, count);
    save(where, text);
    bind(unchanged);
  }
  return count;
}

Register Generator::getline(const Node& node) {
  const Node *target = node.children[0], *source = node.children[1];
  const Register name = source ? kept(value(*source), target && target->hasEffect) : 0;
  const std::optional<Place> where = target ? std::optional(possibleTarget(*target)) : std::nullopt;
  const bool isIndirect = where && where->kind != Place::Kind::Variable;
  const Register line = !where       ? constant(absent)
                        : isIndirect ? load(*where, temporary(others_))
                                     : where->base;
  const auto access = node.op == Token::Pipe ? World::Access::ReadCommand : World::Access::Read;
  const Register result =
      source ? giveNumber(Op::getlineFrom, {}, line, name, static_cast<int>(access))
             : giveNumber(Op::getline, {}, line);
  if (isIndirect) {
    Label unchanged;
    if (source || !dialect_.endEmptiesRecord)
      branch(Op::less, false, unchanged, constant(0), result);
    save(*where, line);
    bind(unchanged);
  }
  return result;
}

} // namespace rc::awk
