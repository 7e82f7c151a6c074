// A value is written where it is used. rc evaluates words from right to left and C++ promises no
// order, so where the order could show, the value that comes first gets a variable.
#include "lower/emit/cpp/text.h"
#include "lower/emit/cpp/translator.h"

#include <rcc/abi/layout.h>

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>

namespace rc::cpp {
namespace {

constexpr unsigned deepestExpression = 24;

bool isPosition(const Expression& subscripts) {
  unsigned position = 0;
  return subscripts.word && !subscripts.word->starts_with('0') &&
         !llvm::StringRef(*subscripts.word).getAsInteger(10, position);
}

Expression oneWord(Expression value) {
  value.mayBeEmpty = value.mayBeLong = false;
  return value;
}

} // namespace

Expression Translator::take(Operand operand) {
  const ir::Module& module = unit_.module;
  if (const ir::Words* words = module.constant(operand))
    return Expression::constant(*words, !unit_.forDebugger);
  if (!operand.is(Operand::Kind::Temporary)) {
    const std::string& name = unit_.variables[module.names[operand.index]];
    return Expression::object(name, name);
  }
  auto found = llvm::find_if(values_, [&](const auto& each) { return each.first == operand; });
  Expression value = std::move(found->second);
  values_.erase(found);
  return value;
}

std::vector<Expression> Translator::takeAll(const Instruction& instruction) {
  std::vector<Expression> parts;
  for (Operand operand : instruction.operands)
    parts.push_back(take(operand));
  return parts;
}

void Translator::hoist(Expression& value) {
  const std::string name = context_.locals->make(value.name);
  before_ +=
      std::string(value.isName ? "ComputedVariable "
                  : value.wild ? "Pattern "
                               : "List ") +
      name + " = " +
      located(value.form == Expression::Form::Concatenation ? value.text : value.asObject()) +
      ";\n";
  value = {.text = name,
           .name = name,
           .wild = value.wild,
           .mayBeEmpty = value.mayBeEmpty,
           .mayBeLong = value.mayBeLong};
}

void Translator::give(const Instruction& instruction, Expression value, unsigned ownEffects) {
  value.effects |= ownEffects;
  for (auto& [operand, earlier] : values_)
    if (conflict(earlier.effects, value.effects))
      hoist(earlier);
  if (value.depth > deepestExpression)
    hoist(value);
  values_.emplace_back(instruction.result, std::move(value));
}

Expression Translator::member(const Expression& object, const std::string& access) {
  Expression result = Expression::object(object.asObject() + access, object.name);
  result.absorb(object);
  return result;
}

void Translator::concatenate(const Instruction& instruction) {
  std::vector<Expression> parts = takeAll(instruction);
  // rc has all the parts before it joins any.
  Expression left{.mayBeEmpty = parts.front().mayBeEmpty, .mayBeLong = parts.front().mayBeLong};
  for (Expression& part : llvm::drop_begin(parts)) {
    if (conflict(left.effects, part.effects))
      hoist(part);
    left.effects |= left.joinShape(part);
  }
  give(instruction, Expression::concatenation(std::move(parts), !unit_.forDebugger));
}

void Translator::glob(const Instruction& instruction) {
  auto expanded = [](const Expression& patterns) {
    Expression files = Expression::object("glob(" + patterns.asArgument() + ")", "files");
    files.absorb(patterns);
    files.wild = false;
    files.mayBeEmpty = patterns.mayBeEmpty;
    return files;
  };
  Expression words = take(instruction.operands[0]);
  // A command among the words may make files that the patterns are to see.
  if (words.form != Expression::Form::Braces || (words.effects & RunsCommands))
    return give(instruction, expanded(words), ReadsFolders);
  for (Expression& item : words.items)
    if (item.wild)
      item = expanded(item);
  words.wild = false;
  give(instruction, std::move(words), ReadsFolders);
}

std::string Translator::firstCommandOf(Operand code) const {
  std::string name;
  forEachInstruction(unit_.module.functions[code.index].body, [&](const Instruction& each) {
    if (name.empty() && each.op == Op::run)
      name = llvm::StringRef(unit_.module.names[each.operands[0].index]).take_back(32).str();
  });
  return name.substr(name.rfind('/') + 1);
}

void Translator::substitute(const Instruction& instruction) {
  const ir::Operands& operands = instruction.operands;
  Expression result;
  std::string call;
  if (instruction.op == Op::substitute) {
    call = !operands[2].index ? "readFrom(" : !operands[1].index ? "writeTo(" : "talkTo(";
    const ir::Region& body = unit_.module.functions[operands[0].index].body;
    const std::string code = lambda(operands[0], !unit_.isChecked(body));
    call += context_.spared || unit_.isChecked(body)
                ? code
                : "[&] {\n" + sh() + ".succeeds({" + code + "});\n}";
    result.name = firstCommandOf(operands[0]) + "_pipe";
  } else {
    call = "capture(";
    if (!unit_.module.refersTo(operands[1], "ifs")) {
      const Expression separators = take(operands[1]);
      result.absorb(separators);
      call += separators.asArgument() + ", ";
    }
    call += lambda(operands[0], true);
    result.name = firstCommandOf(operands[0]) + "_output";
  }
  // The rest of the command is back on its own line.
  call.insert(call.size() - 1, context_.where.mark());
  result.text = sh() + "." + call + ")";
  give(instruction, std::move(result), RunsCommands);
}

bool Translator::word(const Instruction& instruction) {
  const ir::Operands& operands = instruction.operands;
  auto computed = [&](const char* call) {
    const Expression name = take(operands[0]);
    Expression result =
        Expression::object(sh() + call + name.asArgument() + ")", name.name + "_value");
    result.absorb(name);
    return result;
  };
  switch (instruction.op) {
  case Op::copy: {
    Expression value = take(operands[0]);
    const bool isStatus = unit_.module.refersTo(operands[0], "status");
    if (isStatus)
      value.name = "old_status";
    give(instruction, std::move(value), isStatus ? ReadsStatus : Effect{});
    break;
  }
  case Op::count:
    give(instruction, take(operands[0]));
    break;
  case Op::number: {
    Expression count = oneWord(member(take(operands[0]), ".count()"));
    count.name += "_count";
    give(instruction, std::move(count));
    break;
  }
  case Op::join: {
    const Expression list = take(operands[0]);
    Expression joined = oneWord(member(list, ".join()"));
    joined.items = {list};
    give(instruction, std::move(joined));
    break;
  }
  case Op::element: {
    Expression element = member(take(operands[0]), "[" + llvm::itostr(operands[1].index) + "]");
    element.mayBeLong = false;
    give(instruction, std::move(element));
    break;
  }
  case Op::subscript: {
    const Expression subscripts = take(operands[1]);
    const bool single = isPosition(subscripts);
    Expression elements = member(take(operands[0]),
                                 "[" + (single ? *subscripts.word : subscripts.asArgument()) + "]");
    elements.absorb(subscripts);
    elements.mayBeLong = !single;
    give(instruction, std::move(elements));
    break;
  }
  case Op::list:
    give(instruction, Expression::list(takeAll(instruction)));
    break;
  case Op::concat:
    concatenate(instruction);
    break;
  case Op::glob:
    glob(instruction);
    break;
  case Op::interpolate: {
    const std::string text = literal(unit_.module.texts[operands[0].index], !unit_.forDebugger);
    give(instruction, Expression::object(sh() + ".interpolate(" + text + ")", "text"), ReadsStatus);
    break;
  }
  case Op::lookup: {
    const bool readsArguments = operands[1] == Operand::enumerator(NameUse::ReadArgument);
    give(instruction, computed(readsArguments ? ".value(" : ".variable("),
         ReadsStatus | FailsAsName);
    break;
  }
  case Op::intern: {
    const bool binds = operands[1] == Operand::enumerator(NameUse::Bind);
    Expression variable = computed(binds ? ".local(" : ".variable(");
    variable.isName = true;
    // C++ too evaluates the right side of `=` first.
    if (!binds && !(variable.effects & RunsCommands))
      values_.emplace_back(instruction.result, std::move(variable));
    else
      give(instruction, std::move(variable), binds ? FailsAsLocal : FailsAsName);
    break;
  }
  case Op::capture:
  case Op::substitute:
    substitute(instruction);
    break;
  default:
    return false;
  }
  return true;
}

} // namespace rc::cpp
