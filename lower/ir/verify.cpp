#include "lower/ir/verify.h"

#include <llvm/ADT/STLExtras.h>

namespace rc::ir {
namespace {

using Kind = Operand::Kind;

class Verifier {
public:
  Verifier(const Module& module, const Function& function)
      : module_(module), function_(function), states_(function.temporaries.size()),
        slotsInUse_(function.frameSize + 1) {}

  std::optional<std::string> run() {
    region(function_.body, false, false);
    return problem_;
  }

private:
  struct State {
    enum : std::uint8_t { Undefined, Live, Gone } phase = Undefined;
    const Region* home = nullptr;
  };

  void require(bool holds, llvm::StringRef rule) {
    if (!holds && !problem_)
      problem_ = "in " + function_.name + ", " +
                 (current_ ? info(current_->op).name.str() : "end") + ": " + rule.str();
  }

  /// `Void` if the operand is out of range or out of scope.
  Type typeOf(Operand operand) const {
    auto within = [&](std::size_t size, Type type) {
      return static_cast<std::size_t>(operand.index) < size ? type : Type::Void;
    };
    switch (operand.kind) {
    case Kind::None:
      return current_ && current_->op == Op::begin_pipeline ? Type::Name : Type::Void;
    case Kind::Integer:
      return Type::Int;
    case Kind::Text:
      return within(module_.texts.size(), Type::Text);
    case Kind::Words:
      return within(module_.constants.size(), Type::View);
    case Kind::Name:
      return within(module_.names.size(), Type::Name);
    case Kind::Variable:
      return within(module_.names.size(), Type::View);
    case Kind::Code:
      return within(module_.functions.size(), Type::Code);
    case Kind::Temporary:
      break;
    }
    bool live = within(states_.size(), Type::Out) == Type::Out &&
                states_[operand.index].phase == State::Live;
    return live ? function_.temporaries[operand.index].type : Type::Void;
  }

  void use(Operand operand, Type wanted, const Region& here) {
    Type given = typeOf(operand);
    require(given != Type::Void, "an operand is not defined here");
    bool mayBorrow = wanted == Type::View || (wanted == Type::Take && !module_.ownershipSettled);
    bool wantsList = wanted == Type::View || wanted == Type::Take || wanted == Type::Cursor;
    require(given == Type::Out ? wantsList
            : given == Type::View
                ? mayBorrow
                : given == wanted || (operand.is(Kind::Integer) && wanted == Type::Bool),
            "an operand has the wrong type");
    if (given == Type::Out && wanted == Type::Take && module_.ownershipSettled) {
      require(states_[operand.index].home == &here, "a list is taken outside its region");
      states_[operand.index].phase = State::Gone;
      slotsInUse_[function_.temporaries[operand.index].slot] = false;
    }
  }

  void define(Operand result, Type type, const Region& here) {
    require(result.is(Kind::Temporary) == (type != Type::Void), "wrong number of results");
    if (!result || problem_)
      return;
    require(static_cast<std::size_t>(result.index) < states_.size() &&
                states_[result.index].phase == State::Undefined,
            "a temporary is defined twice");
    if (problem_)
      return;
    const Temporary& temporary = function_.temporaries[result.index];
    require(temporary.type == type, "the result has the wrong type");
    states_[result.index] = {State::Live, &here};
    if (type == Type::Out && module_.ownershipSettled) {
      require(temporary.slot >= 1 && temporary.slot <= function_.frameSize &&
                  !slotsInUse_[temporary.slot],
              "a list has no slot of its own");
      if (problem_)
        states_[result.index].phase = State::Gone;
      else
        slotsInUse_[temporary.slot] = true;
    }
  }

  void instruction(const Instruction& instruction, const Region& here) {
    current_ = &instruction;
    const OpInfo& op = info(instruction.op);
    std::size_t count = instruction.operands.size();
    require(llvm::is_contained(op.parameters, Type::Views)
                ? op.operandType(count) == Type::View && count > 0
                : op.operandType(count) == Type::Void,
            "too few operands");
    for (auto [index, operand] : llvm::enumerate(instruction.operands))
      use(operand, op.operandType(index), here);
    define(instruction.result, op.result, here);

    std::size_t regions = instruction.regions.size();
    bool paired = instruction.op == Op::Loop || instruction.op == Op::Switch;
    require(instruction.op == Op::Switch ? regions % 2 == 0
            : instruction.op == Op::Loop
                ? regions == 2
                : regions == (instruction.op == Op::If || instruction.op == Op::Scope),
            "wrong number of regions");
    for (auto [index, inner] : llvm::enumerate(instruction.regions))
      region(inner, paired && index % 2 == 0, instruction.op == Op::Scope);
  }

  void region(const Region& region, bool yields, bool isScope) {
    llvm::SmallVector<Op> closers;
    for (const Instruction& each : region.body) {
      instruction(each, region);
      current_ = &each;
      if (each.op == Op::bind || each.op == Op::mark || each.op == Op::begin_pipeline) {
        require(isScope, "it is not in a scope");
        closers.push_back(each.op == Op::bind   ? Op::unbind
                          : each.op == Op::mark ? Op::restore
                                                : Op::end_pipeline);
      } else if (each.op == Op::unbind || each.op == Op::restore || each.op == Op::end_pipeline) {
        require(!closers.empty() && closers.pop_back_val() == each.op, "it undoes nothing");
      }
    }
    current_ = nullptr;
    require(closers.empty(), "a scope does not undo what it set");
    require(static_cast<bool>(region.yield) == yields, "only tests yield, and they must");
    if (region.yield)
      use(region.yield, Type::Bool, region);
    if (problem_)
      return;
    for (const Instruction& each : region.body) {
      if (!each.result)
        continue;
      require(!module_.ownershipSettled || typeOf(each.result) != Type::Out, "a list is leaked");
      states_[each.result.index].phase = State::Gone;
    }
  }

  const Module& module_;
  const Function& function_;
  std::vector<State> states_;
  std::vector<bool> slotsInUse_;
  const Instruction* current_ = nullptr;
  std::optional<std::string> problem_;
};

} // namespace

std::optional<std::string> verify(const Module& module) {
  for (const Function& function : module.functions)
    if (std::optional problem = Verifier(module, function).run())
      return problem;
  return std::nullopt;
}

} // namespace rc::ir
