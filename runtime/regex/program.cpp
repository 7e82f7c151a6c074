#include "runtime/regex/program.h"

namespace rc::regex {

using Op = Instruction::Op;

Program::Program(const Tree& tree, Direction direction) : tree_(tree), direction_(direction) {
  code_.reserve(32);
  start_ = compile(tree.root, add(Op::Match, 0, 0));
}

std::uint32_t Program::compile(const Node& node, std::uint32_t next) {
  const std::vector<Node>& children = node.children;
  const std::size_t count = children.size();
  switch (node.kind) {
  case Node::Kind::Sequence:
    for (std::size_t done = 0; done < count; ++done)
      next = compile(children[direction_ == Direction::Forward ? count - 1 - done : done], next);
    return next;
  case Node::Kind::Choice: {
    std::uint32_t choice = compile(children[0], next);
    for (std::size_t index = 1; index < count; ++index)
      choice = add(Op::Fork, compile(children[index], next), choice);
    return choice;
  }
  case Node::Kind::Repeat:
    return compileRepeat(node, next);
  case Node::Kind::Group:
    next = compile(children[0], add(Op::Save, 2 * node.value + 1, next));
    return add(Op::Save, 2 * node.value, next);
  case Node::Kind::Character:
    return add(Op::Character, fold(node.value), next);
  case Node::Kind::Set:
    return add(Op::Set, node.value, next);
  case Node::Kind::Anchor:
    break;
  }
  return add(Op::Anchor, node.value, next);
}

std::uint32_t Program::compileRepeat(const Node& node, std::uint32_t next) {
  const Node& body = node.children[0];
  const std::uint32_t exit = next;
  int required = node.least;
  if (node.most == Node::unbounded) {
    const std::uint32_t loop = add(Op::Fork, exit, 0);
    const std::uint32_t round = compile(body, loop);
    code_[loop].next = round;
    next = required-- > 0 ? round : loop;
  }
  for (int optional = node.most - node.least; optional > 0; --optional)
    next = add(Op::Fork, exit, compile(body, next));
  for (; required > 0; --required)
    next = compile(body, next);
  return next;
}

std::uint32_t Program::add(Op op, std::uint32_t value, std::uint32_t next) {
  code_.push_back({op, value, next});
  return static_cast<std::uint32_t>(code_.size() - 1);
}

} // namespace rc::regex
