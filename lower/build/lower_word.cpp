#include "frontend/characters.h"
#include "lower/build/lowerer.h"
#include "runtime/value/wildcard.h"

#include <algorithm>

namespace rc {
namespace {

/// More operands than this are taken in groups, to keep frames small.
constexpr std::size_t maxParts = 64;

} // namespace

ir::Operand Lowerer::emitFor(const ast::Word& word, Op op, llvm::ArrayRef<Operand> operands) {
  builder_.origin.range = word.range;
  return emit(op, operands);
}

ir::Operand Lowerer::value(const ast::Word& word, Wildcards wildcards) {
  switch (word.kind) {
  case ast::Kind::Literal: {
    std::string_view text = word.as<ast::Literal>()->text;
    bool marked = word.wild && wildcards == Wildcards::Marked;
    return module_.word(marked ? markWildcards(text) : std::string(text));
  }
  case ast::Kind::Variable:
    return variable(*word.as<ast::Variable>());
  case ast::Kind::List:
    return value(word.as<ast::List>()->items, wildcards);
  case ast::Kind::Concat:
    return concat(*word.as<ast::Concat>(), wildcards);
  case ast::Kind::Capture: {
    const auto& node = *word.as<ast::Capture>();
    Operand separators = node.separators ? expand(*node.separators) : variableNamed("ifs");
    return emit(Op::capture, {outline(node.body), separators});
  }
  default: {
    const auto& node = *word.as<ast::Process>();
    return emit(Op::substitute, {outline(node.body), Operand::integer(node.readable),
                                 Operand::integer(node.writable)});
  }
  }
}

ir::Operand Lowerer::value(Words words, Wildcards wildcards) {
  // Both of these are in the order of evaluation, from right to left.
  ir::Operands parts;
  ir::Words literals;
  auto takeLiterals = [&] {
    std::reverse(literals.begin(), literals.end());
    if (!literals.empty())
      parts.push_back(module_.words(std::exchange(literals, {})));
  };
  auto merge = [&] {
    std::reverse(parts.begin(), parts.end());
    return parts.size() == 1 ? parts.front() : emit(Op::list, parts);
  };
  for (std::size_t i = words.size(); i-- > 0;) {
    if (const auto* literal = words[i]->as<ast::Literal>()) {
      bool marked = literal->wild && wildcards == Wildcards::Marked;
      literals.push_back(marked ? markWildcards(literal->text) : std::string(literal->text));
      continue;
    }
    takeLiterals();
    parts.push_back(value(*words[i], wildcards));
    if (parts.size() >= maxParts)
      parts = {merge()};
  }
  takeLiterals();
  return parts.empty() ? module_.words({}) : merge();
}

ir::Operand Lowerer::concat(const ast::Concat& node, Wildcards wildcards) {
  // The order of evaluation shows only if a part runs a command.
  Words rest = node.parts;
  std::size_t groupSize = node.captures || node.opensPipes ? rest.size() : maxParts;
  Operand result;
  while (!rest.empty()) {
    Words group = rest.first(std::min(groupSize, rest.size()));
    ir::Operands parts(group.size());
    for (std::size_t i = group.size(); i-- > 0;)
      parts[i] = value(*group[i], wildcards);
    if (result)
      parts.insert(parts.begin(), result);
    result = emitFor(node, Op::concat, parts);
    rest = rest.subspan(group.size());
  }
  return result;
}

ir::Operand Lowerer::variableNamed(std::string_view name) {
  if (name == "pid")
    emit(Op::settle_pid, {});
  Operand variable = ir::variableOf(module_.name(std::string(name)));
  // No other variable can change while words are being evaluated.
  return name == "status" ? emit(Op::copy, variable) : variable;
}

ir::Operand Lowerer::variable(const ast::Variable& node) {
  const auto* literal = node.name->as<ast::Literal>();
  Operand name = literal ? Operand() : value(*node.name);
  Operand subscripts = node.subscripts ? value(*node.subscripts) : Operand();

  Operand list;
  NameUse use = node.readsArguments() ? NameUse::ReadArgument : NameUse::Read;
  if (!literal)
    list = emitFor(*node.name, Op::lookup, {name, Operand::enumerator(use)});
  else if (std::optional index = argumentIndex(literal->text); index && node.readsArguments())
    list = emit(Op::element,
                {variableNamed("*"), Operand::integer(static_cast<std::int64_t>(*index))});
  else
    list = variableNamed(literal->text);

  if (node.form == ast::Variable::Form::Count)
    return emit(Op::number, emit(Op::count, list));
  if (node.form != ast::Variable::Form::Value)
    return emit(Op::join, list);
  return subscripts ? emit(Op::subscript, {list, subscripts}) : list;
}

ir::Operand Lowerer::expand(const ast::Word& word) {
  Operand list = value(word, Wildcards::Marked);
  return word.wild ? emit(Op::glob, list) : list;
}

ir::Operand Lowerer::expand(Words words) {
  Operand list = value(words, Wildcards::Marked);
  bool wild = std::any_of(words.begin(), words.end(), [](const ast::Word* w) { return w->wild; });
  return wild ? emit(Op::glob, list) : list;
}

ir::Operand Lowerer::name(const ast::Word& word, NameUse use) {
  if (const auto* literal = word.as<ast::Literal>())
    return module_.name(std::string(literal->text));
  return emitFor(word, Op::intern, {value(word), Operand::enumerator(use)});
}

} // namespace rc
