#include "lower/analysis/shapes.h"

#include "runtime/value/words.h"

#include <llvm/ADT/STLExtras.h>

namespace rc::ir {
namespace {

/// The variables whose length is known, most recently learnt last.
class Facts {
public:
  Shape operator[](std::int64_t name) const {
    const auto* fact = llvm::find_if(known_, [&](const Fact& each) { return each.first == name; });
    return fact == known_.end() ? Shape() : fact->second;
  }
  void set(std::int64_t name, Shape shape) {
    llvm::erase_if(known_, [&](const Fact& each) { return each.first == name; });
    if (shape)
      known_.emplace_back(name, *shape);
    if (known_.size() > capacity)
      known_.erase(known_.begin());
  }
  void clear() { known_.clear(); }
  /// Keeps what holds on both paths.
  void meet(const Facts& other) {
    llvm::erase_if(known_, [&](const Fact& each) { return other[each.first] != each.second; });
  }

private:
  using Fact = std::pair<std::int64_t, std::size_t>;
  /// Facts are copied at each branch, so a bound keeps the analysis linear.
  static constexpr std::size_t capacity = 32;
  llvm::SmallVector<Fact, 8> known_;
};

Shape concatShape(llvm::ArrayRef<Shape> parts) {
  if (llvm::is_contained(parts, Shape()))
    return std::nullopt;
  std::size_t length = *parts.front();
  for (Shape part : parts.drop_front()) {
    if (checkConcat(length, *part) != ConcatError::None)
      return std::nullopt;
    length = std::max(length, *part);
  }
  return length;
}

Shape listShape(llvm::ArrayRef<Shape> parts) {
  std::size_t length = 0;
  for (Shape part : parts) {
    if (!part)
      return std::nullopt;
    length += *part;
  }
  return length;
}

class Inference {
public:
  Inference(const Module& module, const Function& function, Trust trust, ShapeObserver observe)
      : module_(module), trust_(trust), observe_(observe),
        temporaries_(function.temporaries.size()) {}

  void region(const Region& region) {
    for (const Instruction& each : region.body)
      instruction(each);
  }

private:
  Shape shapeOf(Operand operand) const {
    if (const Words* words = module_.constant(operand))
      return words->size();
    if (operand.is(Operand::Kind::Variable))
      return facts_[operand.index];
    return operand.is(Operand::Kind::Temporary) ? temporaries_[operand.index] : Shape();
  }

  static Shape resultShape(const Instruction& instruction, llvm::ArrayRef<Shape> shapes) {
    switch (instruction.op) {
    case Op::copy:
      return shapes[0];
    case Op::join:
    case Op::number:
    case Op::interpolate:
    case Op::concat_words:
      return 1;
    case Op::element:
      return shapes[0] ? Shape(instruction.operands[1].index <= static_cast<long>(*shapes[0]))
                       : Shape();
    case Op::list:
      return listShape(shapes);
    case Op::concat:
      return concatShape(shapes);
    case Op::substitute:
      return instruction.operands[1].index + instruction.operands[2].index;
    default:
      return std::nullopt;
    }
  }

  void learn(Operand name, Shape shape) {
    // The runtime writes these four behind the back of the IR.
    auto isVolatile = [&](llvm::StringRef spelling) { return module_.refersTo(name, spelling); };
    if (!name.is(Operand::Kind::Name))
      facts_.clear();
    else if (llvm::none_of(std::array{"status", "*", "path", "PATH"}, isVolatile))
      facts_.set(name.index, shape);
  }

  void forgetWritesOf(const Instruction& instruction) {
    unsigned effects = info(instruction.op).effects;
    if (effects & SetsName)
      learn(instruction.operands[0], std::nullopt);
    else if ((effects & Runs) && !trust_(instruction))
      facts_.clear();
  }

  void instruction(const Instruction& instruction) {
    llvm::SmallVector<Shape> shapes;
    for (Operand operand : instruction.operands)
      shapes.push_back(shapeOf(operand));
    observe_(instruction, shapes);
    if (instruction.result)
      temporaries_[instruction.result.index] = resultShape(instruction, shapes);
    forgetWritesOf(instruction);
    if (instruction.op == Op::assign || instruction.op == Op::bind)
      learn(instruction.operands[0], shapes[1]);
    else if (instruction.op == Op::Scope)
      region(instruction.regions[0]);
    else if (instruction.op == Op::Loop)
      loop(instruction.regions[0], instruction.regions[1]);
    else if (!instruction.regions.empty())
      branches(instruction);
  }

  /// Forgetting all that the loop writes gives the fixed point in one round.
  void loop(const Region& test, const Region& body) {
    for (const Region* part : {&test, &body})
      forEachInstruction(*part, [&](const Instruction& each) { forgetWritesOf(each); });
    region(test);
    Facts atExit = facts_;
    if (!test.body.empty() && test.body.back().op == Op::next)
      learn(test.body.back().operands[0], 1);
    region(body);
    facts_ = std::move(atExit);
  }

  /// The body of an `if`, or the tests and bodies of a `switch`.
  void branches(const Instruction& instruction) {
    Facts after = facts_;
    for (const Region& part : instruction.regions) {
      Facts before = facts_;
      region(part);
      after.meet(facts_);
      if (!part.yield)
        facts_ = std::move(before);
    }
    facts_ = std::move(after);
  }

  const Module& module_;
  Trust trust_;
  ShapeObserver observe_;
  std::vector<Shape> temporaries_;
  Facts facts_;
};

} // namespace

void inferShapes(const Module& module, const Function& function, Trust trust,
                 ShapeObserver observe) {
  Inference(module, function, trust, observe).region(function.body);
}

} // namespace rc::ir
