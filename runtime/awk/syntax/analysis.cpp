#include "runtime/awk/syntax/analysis.h"

#include "runtime/awk/error.h"
#include "runtime/awk/syntax/scanner.h"

#include <algorithm>
#include <utility>

namespace rc::awk {
namespace {

using Kind = Node::Kind;
using Shape = Variable::Shape;

[[noreturn]] void fail(const Node& node, std::string_view name, const char* complaint) {
  throw Error{Error::Kind::Mistake, node.line, std::string(name) + complaint};
}

bool isVariable(const Node& node, std::uint32_t index) {
  return node.is(Kind::Variable) && node.index == index;
}

/// Whether the body of `loop` only counts, or deletes the element, so that any order will do.
bool ignoresOrder(const Node& loop) {
  const Node* body = &loop[2];
  while (body->is(Kind::Block) && body->children.size() == 1)
    body = &(*body)[0];
  if (body->is(Kind::Delete))
    return body->children[1] && isVariable(bare((*body)[1]), loop[1].index);
  return body->is(Kind::PostIncrement) && (*body)[0].is(Kind::Variable) &&
         (*body)[0].index >= specialCount && (*body)[0].index != loop[1].index;
}

bool isInRecord(const Node& target) { return target.is(Kind::Field) || isVariable(target, NF); }

/// Whether `test` holds for `node` or a part of it.
template <class Test> bool anyPart(const Node* node, Test test) {
  return node && (test(*node) || std::ranges::any_of(node->children, [&](const Node* child) {
                    return anyPart(child, test);
                  }));
}

bool changesRecord(const Node& node) {
  if (node.is(Kind::Getline))
    return !node.children[0] || isInRecord(node[0]);
  if (node.op == Token::Sub || node.op == Token::Gsub)
    return isInRecord(node[2]);
  return (node.is(Kind::Assign) || node.is(Kind::PostIncrement)) && isInRecord(node[0]);
}

/// The array that `node` takes elements from, if any.
const Node* shrunkBy(const Node& node) {
  return node.is(Kind::Delete) ? &node[0] : node.op == Token::Split ? &node[1] : nullptr;
}

class Analysis {
public:
  Analysis(Tree& tree, const Dialect& dialect)
      : tree_(tree), dialect_(dialect), reads_(tree.variables.size()) {}

  Habits run() {
    for (const Node* action : tree_.begin)
      statement(action);
    isBegin_ = false;
    for (const auto* actions : {&tree_.rules, &tree_.end})
      for (const Node* action : *actions)
        statement(action);
    for (const Function& function : tree_.functions)
      statement(function.body);
    while (passShapesToCallers()) {
    }
    checkNames();

    for (const Node* length : lengths_) {
      const Shape shape = shapeOf(*length);
      // mawk wants each parameter to have one shape.
      doubtIf(shape == Shape::Either && passesArrays_ &&
              (dialect_.isMawk() || dialect_.isNineBase()));
      doubtIf(shape == Shape::Array && dialect_.isNineBase());
    }
    for (const Node* store : lateStores_)
      doubtIf(mayLoseTarget(*store));
    // The key that a walk leaves behind depends on the order too.
    for (const Node* key : idleKeys_)
      habits_.walksArrays |= reads_[key->index] > 0;
    // gawk's sequence is its own, which only a seed from the clock hides.
    doubtIf(dialect_.isGawk() && usesRand_ && (!seedsByClock_ || seedsByValue_));
    habits_.readsRecords = !tree_.rules.empty() || !tree_.end.empty();
    habits_.stopsEarly |= !habits_.readsRecords;
    habits_.usesArguments = tree_.variables[ARGV].isMentioned || tree_.variables[ARGC].isMentioned;
    findEnvironmentNames();
    return habits_;
  }

private:
  void doubtIf(bool condition) { tree_.remarks.doubtIf(condition); }
  Shape& shapeOf(const Node& variable) { return tree_.variables[variable.index].shape; }

  /// Whether that is news.
  bool settle(const Node& variable, Shape shape) {
    Shape& known = shapeOf(variable);
    if (known != Shape::Either && known != shape)
      fail(variable, tree_.variables[variable.index].name, " is used as an array and as a scalar");
    return std::exchange(known, shape) != shape;
  }

  void statement(const Node* node) {
    if (!node)
      return;
    const auto& children = node->children;
    switch (node->kind) {
    case Kind::Block:
      for (const Node* child : children)
        statement(child);
      return;
    case Kind::If:
    case Kind::While:
    case Kind::Do:
      expression(children[0]);
      statement(children[1]);
      return statement(children[2]);
    case Kind::ForIn:
      return walk(*node);
    case Kind::Builtin:
      return builtin(*node);
    default:
      return expression(node);
    }
  }

  void walk(const Node& loop) {
    settle(loop[0], Shape::Array);
    settle(loop[1], Shape::Scalar);
    const unsigned reads = reads_[loop[1].index];
    statement(&loop[2]);
    if (ignoresOrder(loop) && loop[1].index >= specialCount) {
      reads_[loop[1].index] = reads;
      idleKeys_.push_back(&loop[1]);
    } else {
      habits_.walksArrays = true;
    }
  }

  void expression(const Node* node) {
    if (!node)
      return;
    std::size_t first = 0;
    switch (node->kind) {
    case Kind::Variable:
      settle(*node, Shape::Scalar);
      ++reads_[node->index];
      return;
    case Kind::Group:
      if (node->children.size() > 1)
        fail(*node, "", "syntax error: a list in parentheses needs `in`");
      break;
    case Kind::Element:
    case Kind::In:
    case Kind::Delete:
      settle((*node)[first++], Shape::Array);
      break;
    case Kind::Call:
      return call(*node);
    case Kind::Builtin:
      // In Plan 9, close is a statement.
      doubtIf(node->op == Token::Close && dialect_.isPlan9());
      return builtin(*node);
    default:
      remarkOn(*node);
    }
    for (std::size_t index = first; index < node->children.size(); ++index)
      expression(node->children[index]);
  }

  void remarkOn(const Node& node) {
    habits_.hasOtherOutput |= node.is(Kind::Output) || node.op == Token::Pipe;
    habits_.stopsEarly |= node.op == Token::Exit || node.op == Token::NextFile ||
                          (node.is(Kind::Getline) && node.op == Token::Less);
    // Plan 9 keeps the text that a number was once given.
    if (node.is(Kind::Assign) && isVariable(node[0], CONVFMT))
      doubtIf(dialect_.isPlan9() && !isBegin_);
    // gawk passes a change of ENVIRON on to its commands.
    if (node.is(Kind::Assign) && node[0].is(Kind::Element))
      doubtIf(dialect_.isGawk() && isVariable(node[0][0], ENVIRON));
    // mawk reads `$NF++` as `$(NF++)`.
    if (node.is(Kind::PostIncrement) && node[0].is(Kind::Field))
      doubtIf(dialect_.isMawk() && isVariable(node[0][0], NF));
    if (dialect_.isMawk() && (node.is(Kind::Assign) || node.is(Kind::Getline)) &&
        node.children[0] && node.children[1] && node[1].hasEffect)
      lateStores_.push_back(&node);
    // gawk reports these as it parses.
    const bool divides = node.op == Token::Slash || node.op == Token::Percent;
    if (dialect_.isGawk() && node.is(Kind::Arithmetic) && divides)
      doubtIf(bare(node[1]).is(Kind::Number) && bare(node[1]).number == 0);
    if (node.is(Kind::Comparison) || node.is(Kind::Match))
      doubtIf(bare(node[0]).is(Kind::Regex) ||
              (node[1].is(Kind::Group) && bare(node[1]).is(Kind::Regex)));
    // Plan 9 takes a regular expression only where a pattern could stand.
    if (node.is(Kind::Arithmetic) || node.is(Kind::Concatenation) || node.is(Kind::Sign) ||
        node.is(Kind::Field))
      for (const Node* child : node.children)
        doubtIf(child->is(Kind::Regex));
  }

  void builtin(const Node& node) {
    const bool isBare = node.children.empty();
    usesRand_ |= node.op == Token::Rand;
    if (node.op == Token::Srand)
      (isBare ? seedsByClock_ : seedsByValue_) = true;
    habits_.hasOtherOutput |= node.op == Token::System;
    doubtIf(node.op == Token::Utf || (node.op == Token::Fflush && dialect_.isNineBase() && isBare));
    if (node.op == Token::Index)
      doubtIf(node[1].is(Kind::Regex));

    for (const Node* argument : node.children) {
      if (node.op == Token::Length && argument->is(Kind::Variable)) {
        ++reads_[argument->index];
        lengths_.push_back(argument);
      } else if (node.op == Token::Split && argument == node.children[1]) {
        settle(*argument, Shape::Array);
      } else {
        expression(argument);
      }
    }
  }

  void call(const Node& node) {
    const Function& function = tree_.functions[node.index];
    if (!function.body)
      fail(node, function.name, " is not a function");
    if (node.children.size() > function.parameterCount)
      fail(node, function.name, " is given more arguments than it has parameters");
    calls_.push_back(&node);
    for (const Node* argument : node.children) {
      doubtIf(argument->is(Kind::Regex));
      if (argument->is(Kind::Variable))
        ++reads_[argument->index];
      else
        expression(argument);
    }
  }

  /// Whether anything changed.
  bool passShapesToCallers() {
    bool changed = false;
    for (const Node* call : calls_) {
      const Function& function = tree_.functions[call->index];
      std::uint32_t parameter = function.firstParameter;
      for (const Node* argument : call->children) {
        const Shape shape = tree_.variables[parameter++].shape;
        if (!argument->is(Kind::Variable)) {
          if (shape == Shape::Array)
            fail(*argument, function.name, " is given a scalar where it needs an array");
          continue;
        }
        if (shape != Shape::Either)
          changed |= settle(*argument, shape);
        passesArrays_ |= shape == Shape::Either && shapeOf(*argument) == Shape::Array;
      }
    }
    return changed;
  }

  /// mawk finds the target first, and goes on to use it even if the right side does away with it,
  /// as in `a[1] = split(s, a)` and `$3 += getline`.
  bool mayLoseTarget(const Node& store) const {
    const Node& target = store[0];
    const bool updatesRecord =
        store.is(Kind::Assign) && store.op != Token::Assign && isInRecord(target);
    if (!updatesRecord && !target.is(Kind::Element))
      return false;
    const auto removesTarget = [&](const Node& node) {
      if (updatesRecord)
        return changesRecord(node);
      const Node* array = shrunkBy(node);
      return array && mayBeOneArray(array->index, target[0].index);
    };
    return anyPart(&store[1], removesTarget) ||
           (anyPart(&store[1], [](const Node& node) { return node.is(Kind::Call); }) &&
            std::ranges::any_of(tree_.functions, [&](const Function& function) {
              return anyPart(function.body, removesTarget);
            }));
  }

  bool mayBeOneArray(std::uint32_t one, std::uint32_t other) const {
    // A parameter that no call supplies is a local.
    const auto isSupplied = [&](std::uint32_t variable) {
      return std::ranges::any_of(calls_, [&](const Node* call) {
        const std::uint32_t first = tree_.functions[call->index].firstParameter;
        return variable >= first && variable - first < call->children.size();
      });
    };
    return one == other || isSupplied(one) || isSupplied(other);
  }

  /// Making the whole environment takes longer than most short programs do.
  void findEnvironmentNames() {
    std::size_t mentions = 0;
    for (const Node& node : tree_.nodes) {
      mentions += isVariable(node, ENVIRON);
      if ((node.is(Kind::Element) || node.is(Kind::In)) && isVariable(node[0], ENVIRON))
        if (const Node& key = bare(node[1]); key.is(Kind::String) && isName(key.text))
          tree_.environmentNames.push_back(key.text);
    }
    habits_.usesWholeEnvironment = mentions > tree_.environmentNames.size();
  }

  void checkNames() {
    for (const Function& function : tree_.functions)
      for (const Variable& variable : tree_.variables) {
        if (variable.name != function.name)
          continue;
        if (!variable.isParameter)
          fail(*function.body, function.name, " is both a function and a variable");
        doubtIf(true);
      }
  }

  Tree& tree_;
  const Dialect& dialect_;
  Habits habits_;
  /// How often each variable is mentioned as a value.
  std::vector<unsigned> reads_;
  std::vector<const Node*> calls_, lengths_, idleKeys_, lateStores_;
  bool isBegin_ = true;
  bool passesArrays_ = false;
  bool usesRand_ = false, seedsByClock_ = false, seedsByValue_ = false;
};

} // namespace

const Node& bare(const Node& node) { return node.is(Kind::Group) ? bare(node[0]) : node; }

Habits analyse(Tree& tree, const Dialect& dialect) { return Analysis(tree, dialect).run(); }

} // namespace rc::awk
