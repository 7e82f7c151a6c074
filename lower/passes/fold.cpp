// Constant folding, by the runtime's own operators. What would fail is left to fail at run time.
#include "lower/passes/passes.h"
#include "lower/passes/rewriter.h"
#include "runtime/value/wildcard.h"
#include "runtime/value/words.h"

#include <llvm/ADT/STLExtras.h>

namespace rc::ir {
namespace {

/// A constant above this size is cheaper to compute than to carry, and might never be needed.
constexpr std::size_t maxWords = 256;

List listOf(const Words& words) {
  ListBuilder list;
  for (const std::string& word : words)
    list.add(word);
  return list.finish();
}

Operand constantOf(Module& module, const Value& list) {
  Words words;
  for (const Word& word : list)
    words.emplace_back(textOf(word));
  return module.words(std::move(words));
}

std::optional<Operand> evaluate(const Instruction& instruction, Module& module) {
  std::vector<List> lists;
  for (Operand operand : instruction.operands)
    if (const Words* words = module.constant(operand))
      lists.push_back(listOf(*words));
  llvm::SmallVector<const Value*> parts;
  for (const List& list : lists)
    parts.push_back(&list);
  auto integer = [&](std::size_t i) { return instruction.operands[i].index; };

  switch (instruction.op) {
  case Op::number:
    return constantOf(module, numberWord(integer(0)));
  case Op::join:
    return module.word(joinText(lists[0]));
  case Op::list:
    return constantOf(module, flatten(parts));
  case Op::concat:
  case Op::concat_words:
    if (List result; concatenate(parts, result) == ConcatError::None)
      return constantOf(module, result);
    return std::nullopt;
  case Op::is_among:
  case Op::match:
    return Operand::integer(matchesAny(lists[0].word, lists[1]));
  case Op::negate:
    return Operand::integer(!integer(0));
  default:
    return std::nullopt;
  }
}

/// `a^b^$x` is `ab^$x`. One word goes with any list that is not empty, so errors stay the same.
void mergeNeighbours(Instruction& concat, Module& module) {
  Operands merged;
  auto oneWord = [&](Operand operand) {
    const Words* words = module.constant(operand);
    return words && words->size() == 1 ? &words->front() : nullptr;
  };
  for (Operand part : concat.operands)
    if (!merged.empty() && oneWord(merged.back()) && oneWord(part))
      merged.back() = module.word(*oneWord(merged.back()) + *oneWord(part));
    else
      merged.push_back(part);
  concat.operands = std::move(merged);
}

} // namespace

void foldConstants(Module& module) {
  Rewriter::run(
      module, [&](Instruction& instruction, Rewriter& rewriter) -> std::optional<Operand> {
        Operands& operands = instruction.operands;
        const Words* first = operands.empty() ? nullptr : module.constant(operands[0]);
        auto isSmallConstant = [&](Operand operand) {
          const Words* words = module.constant(operand);
          return operand.is(Operand::Kind::Integer) || (words && words->size() <= maxWords);
        };
        if (llvm::all_of(operands, isSmallConstant))
          if (std::optional result = evaluate(instruction, module))
            return result;

        if (instruction.op == Op::concat || instruction.op == Op::concat_words)
          mergeNeighbours(instruction, module);
        if (instruction.op == Op::intern && first && first->size() == 1)
          return module.name(first->front());
        // $x(2) needs no parsing at run time.
        if (const Words* subscripts =
                instruction.op == Op::subscript ? module.constant(operands[1]) : nullptr)
          if (std::int32_t position = 0;
              subscripts->size() == 1 &&
              !llvm::StringRef(subscripts->front()).getAsInteger(10, position))
            return rewriter.emit(Op::element, {operands[0], Operand::integer(position)});
        return std::nullopt;
      });
}

} // namespace rc::ir
