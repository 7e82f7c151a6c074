// Routines, statements, and what all instructions are made with.
#include "runtime/awk/code/generator.h"

#include "runtime/awk/error.h"
#include "runtime/awk/syntax/escapes.h"
#include "runtime/awk/syntax/parser.h"
#include "runtime/awk/world.h"

#include <algorithm>
#include <utility>

namespace rc::awk {

std::unique_ptr<Program> compile(std::string_view source, const Dialect& dialect) {
  Tree tree = parse(source, dialect);
  auto program = std::make_unique<Program>(dialect);
  program->habits = analyse(tree, dialect);
  program->remarks = std::move(tree.remarks);
  program->environmentNames = std::move(tree.environmentNames);
  Generator(tree, *program).run();
  return program;
}

void Generator::run() {
  placeGlobals();
  routine(tree_.begin, nullptr);
  routine(tree_.rules, nullptr, true);
  routine(tree_.end, nullptr);
  for (const Function& function : tree_.functions) {
    program_.names.push_back({std::string(function.name), 0, false});
    routine({&function.body, 1}, &function);
  }
}

void Generator::placeGlobals() {
  for (const Variable& variable : tree_.variables) {
    registers_.push_back(program_.registerCount);
    if (variable.isParameter)
      continue;
    const bool isArray = variable.shape == Variable::Shape::Array;
    if (isArray)
      program_.arrays.push_back(program_.registerCount);
    program_.names.push_back({std::string(variable.name), program_.registerCount++, !isArray});
  }
}

void Generator::routine(Nodes statements, const Function* function, bool isRules) {
  Routine routine{.begin = static_cast<std::uint32_t>(program_.code.size()),
                  .first = program_.registerCount,
                  .parameters = function ? function->parameterCount : 0};
  numbers_ = others_ = {};
  inFunction_ = function != nullptr;
  for (std::uint32_t index = 0; index < routine.parameters; ++index)
    registers_[function->firstParameter + index] = program_.registerCount++;

  if (isRules)
    branch(Op::jump, true, nextRecord_);
  for (const Node* node : statements)
    statement(*node);
  if (isRules) {
    bind(nextRecord_);
    Label rules;
    line_ = 0;
    branch(Op::nextRecord, true, rules);
    bind(rules, routine.begin + 1);
  }
  emit(Op::leave, {constant(Value())});
  routine.end = program_.code.size();
  routine.size = program_.registerCount - routine.first;
  program_.routines.push_back(routine);
}

void Generator::statement(const Node& node) {
  numbers_.used = others_.used = 0;
  line_ = node.line;
  switch (node.kind) {
  case Kind::Block:
    for (const Node* child : node.children)
      statement(*child);
    break;
  case Kind::If: {
    Label otherwise, end;
    condition(node[0], false, otherwise);
    statement(node[1]);
    if (node.children[2])
      branch(Op::jump, true, end);
    bind(otherwise);
    if (node.children[2])
      statement(node[2]);
    return bind(end);
  }
  case Kind::While:
  case Kind::Do:
    return loop(node);
  case Kind::ForIn:
    return walk(node);
  case Kind::Print:
    return print(node, nullptr);
  case Kind::Output:
    return print(node[0], &node);
  case Kind::Delete:
    if (node.children[1])
      return emit(Op::erase, {registers_[node[0].index], value(node[1])});
    return emit(Op::clear, {registers_[node[0].index]});
  case Kind::Jump:
    return jump(node);
  case Kind::Group:
    return statement(node[0]);
  case Kind::Assign:
  case Kind::PostIncrement:
    node.op == Token::Assign ? assign(node, false) : update(node, false);
    break;
  default:
    value(node);
  }
}

/// The test comes after the body, so that each round takes one branch.
void Generator::loop(const Node& node) {
  Loop labels;
  Label test, again;
  if (node.is(Kind::While) && node.children[0])
    branch(Op::jump, true, test);
  const std::size_t top = program_.code.size();
  Loop* outer = std::exchange(loop_, &labels);
  statement(node[1]);
  loop_ = outer;
  bind(labels.continues);
  if (node.children[2])
    statement(node[2]);
  bind(test);
  if (node.children[0])
    condition(node[0], true, again);
  else
    branch(Op::jump, true, again);
  bind(again, top);
  bind(labels.breaks);
}

void Generator::walk(const Node& node) {
  Loop labels;
  Label again;
  const Place variable = place(node[1]);
  const Register key = variable.kind == Place::Kind::Variable ? variable.base : temporary(others_);
  emit(Op::beginWalk, {registers_[node[0].index]});
  branch(Op::jump, true, labels.continues);
  const std::size_t top = program_.code.size();
  save(variable, key);
  Loop* outer = std::exchange(loop_, &labels);
  ++walks_;
  statement(node[2]);
  --walks_;
  loop_ = outer;
  bind(labels.continues);
  branch(Op::nextKey, true, again, key);
  bind(again, top);
  bind(labels.breaks);
  emit(Op::endWalk);
}

void Generator::print(const Node& node, const Node* output) {
  const Nodes arguments = node.children;
  const Register name = output ? kept(value((*output)[1]), node.hasEffect) : 0;
  const auto redirect = [&] {
    using enum World::Access;
    if (output)
      emit(Op::redirect, {name, static_cast<int>(output->op == Token::Pipe     ? WriteCommand
                                                 : output->op == Token::Append ? Append
                                                                               : Write)});
  };
  if (output)
    program_.remarks.doubtIf((*output)[1].hasEffect && node.hasEffect);
  if (node.op == Token::Printf) {
    const std::int32_t operands = formatArguments(node);
    redirect();
    return emit(Op::printFormatted, {operands});
  }
  for (std::size_t first = 0, end = 1; first < arguments.size(); first = end++) {
    while (end < arguments.size() && !(dialect_.printsAsItGoes && arguments[end]->hasEffect))
      ++end;
    const std::int32_t operands = list(values(arguments.subspan(first, end - first)));
    redirect();
    emit(Op::print, {operands, end == arguments.size() ? ORS : OFS});
  }
}

void Generator::jump(const Node& node) {
  if (node.op == Token::Break || node.op == Token::Continue)
    return branch(Op::jump, true, node.op == Token::Break ? loop_->breaks : loop_->continues);

  const Register result = node.children[0]         ? value(node[0])
                          : node.op == Token::Exit ? constant(absent)
                                                   : constant(Value());
  for (unsigned walk = 0; walk < walks_; ++walk)
    emit(Op::endWalk);
  if (node.op == Token::Return)
    return emit(Op::leave, {result});
  if (node.op == Token::Exit)
    emit(Op::exit, {result});
  if (node.op == Token::NextFile)
    emit(Op::skipFile);
  if (inFunction_)
    emit(Op::abandon);
  else if (node.op == Token::Exit)
    emit(Op::leave, {constant(Value())});
  else
    branch(Op::jump, true, nextRecord_);
}

void Generator::emit(Op op, Operands operands) {
  program_.code.push_back({.op = op, .line = line_, .operands = operands});
}

void Generator::branch(Op op, bool sense, Label& label, Register left, Register right) {
  label.push_back(program_.code.size());
  emit(op, {0, left, right});
  program_.code.back().sense = sense;
}

void Generator::bind(const Label& label, std::size_t target) {
  for (const std::size_t source : label)
    program_.code[source].operands[0] = static_cast<std::int32_t>(target - source);
}

Register Generator::temporary(Pool& pool) {
  if (pool.used == pool.registers.size())
    pool.registers.push_back(program_.registerCount++);
  return pool.registers[pool.used++];
}

Register Generator::constant(Value value, std::string_view text) {
  const auto next = static_cast<Register>(~program_.constants.size());
  const auto [entry, isNew] = constants_.emplace(std::pair(value.bits(), std::string(text)), next);
  if (isNew)
    program_.constants.push_back({value, std::string(text)});
  return entry->second;
}

Register Generator::textConstant(std::string_view text) {
  return constant(Value(Value::Tag::String), text);
}

Register Generator::patternConstant(const Node& node, Question question) {
  auto known = std::ranges::find(program_.patterns, node.text, &Pattern::text);
  if (known == program_.patterns.end()) {
    program_.patterns.emplace_front(node.text, dialect_, true);
    known = program_.patterns.begin();
  }
  program_.remarks.doubtIf(known->isDoubtful ||
                           (known->hasDoubtfulExtent && question == Question::Where));
  if (node.is(Kind::String) && dialect_.isGawk()) {
    // gawk warns of these only when it comes to them.
    Remarks remarks;
    warnOfRegexEscapes(node.text, node.line, remarks);
    program_.remarks.doubtIf(!remarks.warnings.empty());
  }
  if (!known->isFaulty)
    return constant(Value(Value::Tag::Pattern, &*known), node.text);
  if (node.is(Kind::String))
    return textConstant(node.text);
  throw Error{Error::Kind::Mistake, node.line, "bad regular expression: " + node.text};
}

std::int32_t Generator::list(const std::vector<Register>& registers) {
  std::vector<Register>& lists = program_.lists;
  const auto index = static_cast<std::int32_t>(lists.size());
  lists.push_back(static_cast<Register>(registers.size()));
  lists.insert(lists.end(), registers.begin(), registers.end());
  program_.longestList = std::max(program_.longestList, registers.size());
  return index;
}

} // namespace rc::awk
