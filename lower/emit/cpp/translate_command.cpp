#include "lower/emit/cpp/text.h"
#include "lower/emit/cpp/translator.h"

#include <rcc/abi/layout.h>

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/ErrorHandling.h>

namespace rc::cpp {
namespace {

using Kind = Statement::Kind;

constexpr std::size_t mostFormattedStages = 16;

/// `x=$x^rest` may be `x ^= rest` if joining the rest first could not fail in another way.
std::optional<Expression> suffixFor(const Expression& variable, const Expression& value) {
  if (value.form != Expression::Form::Concatenation || value.items.front().text != variable.text)
    return std::nullopt;
  auto varies = [](const Expression& item) { return item.mayBeEmpty || item.mayBeLong; };
  auto isLong = [](const Expression& item) { return item.mayBeLong; };
  std::vector<Expression> rest(value.items.begin() + 1, value.items.end());
  if (llvm::count_if(rest, varies) > 1 && llvm::any_of(rest, isLong))
    return std::nullopt;
  return Expression::concatenation(std::move(rest), false);
}

/// The `rest` of `x=rest^$x`, or of `x=rest^$x^literal`, whose last step cannot fail.
std::optional<Expression> prefixFor(const Expression& variable, const Expression& value) {
  llvm::ArrayRef<Expression> items = value.items;
  // Each write of `$path` splits its words at their colons.
  if (value.form != Expression::Form::Concatenation || variable.name == "path")
    return std::nullopt;
  items = items.drop_back(items.back().word.has_value());
  if (items.size() < 2 || items.back().text != variable.text)
    return std::nullopt;
  return Expression::concatenation(items.drop_back().vec(), false);
}

/// Steps and one command, with nothing between them.
bool fitsOneExpression(const Statements& inner) {
  return !inner.empty() && inner.back().kind == Kind::Run &&
         llvm::all_of(inner, [&](const Statement& each) {
           return (each.kind == Kind::Step || &each == &inner.back()) && each.before.empty() &&
                  each.comments.empty();
         });
}

} // namespace

void Translator::command(const Instruction& instruction) {
  const ir::Operands& operands = instruction.operands;
  switch (instruction.op) {
  case Op::at:
    context_.where.line = Place::unpacked(operands[0].index).line;
    comments_ += unit_.comments[context_.where.script].takeBefore(context_.where.line);
    return;
  case Op::settle_pid:
    // The header sees to it.
    return;
  case Op::reach:
    addExpression("rc::abi::rc_reach(reinterpret_cast<rc::Core*>(&" + sh() + "), " +
                  llvm::itostr(operands[0].index) + ", " +
                  stringLiteral(unit_.module.texts[operands[1].index]) + ")");
    return;
  case Op::read_line:
    return readLine(instruction);
  case Op::run:
    return run(
        Expression::list({Expression::constant({unit_.module.names[operands[0].index]}, false),
                          take(operands[1])}),
        operands[2].index);
  case Op::run_words:
    return run(take(operands[0]), operands[1].index);
  case Op::assign:
    return assign(instruction);
  case Op::bind: {
    if (const Instruction* loop = upcoming(Op::Loop)) {
      ++next_;
      return forLoop(*loop);
    }
    const Expression value = take(operands[1]);
    return step("set(" + take(operands[0]).text + ", " + value.asArgument() + ")");
  }
  case Op::redirect:
    return redirect(instruction);
  case Op::duplicate:
    return step("duplicate(" + llvm::itostr(operands[0].index) + ", " +
                llvm::itostr(operands[1].index) + ")");
  case Op::close:
    return step("close(" + llvm::itostr(operands[0].index) + ")");
  case Op::define:
    return define(instruction);
  case Op::undefine:
    addExpression(sh() + ".undefine(" + take(operands[0]).asArgument() + ")");
    return;
  case Op::fail:
    addExpression(sh() + ".fail(" + stringLiteral(unit_.module.texts[operands[0].index]) + ")");
    return;
  case Op::subshell:
    return subshell(instruction);
  case Op::background:
    addExpression(sh() + ".background(" + lambda(operands[0], false) + ")");
    return;
  case Op::match:
  case Op::is_among:
    return match(instruction);
  case Op::set_status:
    return setStatus(instruction);
  case Op::succeeded:
    condition_ = lastStatus();
    return;
  case Op::if_not:
    condition_ = {.isIfNot = true};
    return;
  case Op::negate:
    condition_.negated = true;
    return;
  case Op::If:
    return conditional(instruction);
  case Op::Loop:
    return whileLoop(instruction);
  case Op::Switch:
    return switchOn(instruction);
  case Op::Scope:
    return scope(instruction.regions[0]);
  // C++'s scopes and the library's loops do these.
  case Op::mark:
  case Op::restore:
  case Op::unbind:
  case Op::poll:
    return;
  default:
    llvm::report_fatal_error("no C++ for the operation " + info(instruction.op).name);
  }
}

/// The table of lines tells the runtime where a command begins, unless more than that is needed.
void Translator::readLine(const Instruction& instruction) {
  const std::string& text = unit_.module.texts[instruction.operands[0].index];
  const bool isExplicit = !text.empty() || unit_.forDebugger;
  const bool opensEmbedded = context_.where.script > 0 && statements_.empty();
  context_.where.line = instruction.origin.line;
  context_.where.command = isExplicit ? 0 : instruction.origin.line;
  if (isExplicit || opensEmbedded)
    addExpression(sh() + ".readLine(" + (text.empty() ? "" : stringLiteral(text)) + ")");
}

void Translator::run(const Expression& words, long flags) {
  const std::string arguments = "(" + words.asBraces() + ")";
  const bool tested = !(flags & (Checked | LastAct));
  Statement statement{.kind = Kind::Run, .polls = true, .where = context_.where};
  statement.call = (flags & LastAct              ? "runLast"
                    : tested && !context_.spared ? "succeeds"
                                                 : "run") +
                   arguments;
  statement.testingCall = tested ? "succeeds" + arguments : statement.call;
  statement.failingCall = tested ? "fails" + arguments : "";
  statement.text = located(sh() + "." + statement.call);
  statement.test = {located(sh() + "." + statement.testingCall),
                    tested ? located(sh() + "." + statement.failingCall) : ""};
  add(std::move(statement));
}

void Translator::assign(const Instruction& instruction) {
  const Expression value = take(instruction.operands[1]);
  const Expression variable = take(instruction.operands[0]);
  if (std::optional suffix = suffixFor(variable, value)) {
    addExpression(variable.text + " ^= " + suffix->asArgument());
  } else if (std::optional prefix = prefixFor(variable, value)) {
    addExpression(variable.text + ".addPrefix(" + prefix->asArgument() + ")");
    if (value.items.back().word)
      addExpression(variable.text + " ^= " + value.items.back().text);
  } else {
    // Compilers warn of `x = x`.
    addExpression(variable.text + " = " +
                  (value.text == variable.text ? value.asBraces() : value.asArgument()));
  }
}

Statement& Translator::addStatus(const std::string& text) {
  Statement& statement = addExpression(text);
  statement.test = {statement.text};
  return statement;
}

void Translator::match(const Instruction& instruction) {
  const Expression subject = take(instruction.operands[0]);
  const Expression patterns = take(instruction.operands[1]);
  skip(Op::set_status);
  const Instruction* poll = upcoming(Op::poll);
  const bool checked = poll && poll->operands[0].index;
  addStatus(sh() + (checked ? ".match(" : ".matches(") + subject.unjoined().asArgument() + ", " +
            patterns.asArgument() + ")");
}

/// That of `!`, or of a `while` with no condition.
void Translator::setStatus(const Instruction& instruction) {
  if (instruction.operands[0].is(Operand::Kind::Integer)) {
    addExpression(unit_.variables["status"] + " = \"\"");
    return;
  }
  Condition condition = std::exchange(condition_, {});
  if (condition.test.kind != Test::Kind::Status) {
    statements_.push_back(std::move(*condition.command));
    condition = {.test = {located(sh() + ".succeeded()")}};
  }
  Statement statement = startWith(condition);
  statement.text = "!" + condition.test.text;
  statement.test = {statement.text};
  add(std::move(statement));
}

void Translator::define(const Instruction& instruction) {
  const std::size_t function = instruction.operands[1].index;
  unit_.define(function, std::exchange(comments_, {}));
  unit_.sources.emplace_back(function, instruction.operands[2]);
  const char* member = instruction.operands[3].index ? ".define(" : ".defineUnchecked(";
  addExpression(sh() + member + take(instruction.operands[0]).asArgument() + ", " +
                unit_.functionNames[function] + ")");
}

void Translator::step(const std::string& call) {
  add({.kind = Kind::Step,
       .text = located("scope." + call),
       .call = call,
       .where = context_.where});
}

void Translator::redirect(const Instruction& instruction) {
  struct Member {
    const char* name;
    int descriptor;
  };
  // In the order of `ast::Redirection::Operation`.
  constexpr Member members[] = {
      {"read", 0}, {"write", 1}, {"append", 1}, {"readWrite", 0}, {"here", 0}};
  const auto [name, usual] = members[instruction.operands[0].index];
  const std::int64_t descriptor = instruction.operands[1].index;
  step(name + ("(" + take(instruction.operands[2]).asArgument()) +
       (descriptor == usual ? "" : ", " + llvm::itostr(descriptor)) + ")");
}

void Translator::scope(const ir::Region& region) {
  if (region.body.front().op == Op::begin_pipeline)
    return pipeline(region);
  const bool isLoop = llvm::any_of(region.body, [](const Instruction& each) {
    return each.op == Op::Loop && each.regions[0].body.front().op == Op::next;
  });
  Statements inner = nested(*function_, region, isLoop ? context_ : deeper());
  if (isLoop) {
    add(std::move(inner.front()));
    return;
  }

  // Scopes that end together are one.
  auto isStep = [](const Statement& each) { return each.kind == Kind::Step; };
  if (!inner.empty() && inner.back().kind == Kind::Scoped && inner.back().comments.empty() &&
      llvm::all_of(llvm::drop_end(inner), isStep)) {
    Statements rest = std::move(inner.back().inner);
    inner.pop_back();
    llvm::move(rest, std::back_inserter(inner));
  }
  Statement statement{.kind = Kind::Scoped, .polls = !inner.empty() && inner.back().polls};
  constexpr std::size_t longestChain = 8;
  if (!unit_.forDebugger && inner.size() <= longestChain && fitsOneExpression(inner)) {
    std::string start = inner.front().where.mark() + "Scope(" + sh() + ")";
    for (const Statement& each : inner)
      start += each.where.mark() + "." + (isStep(each) ? each.call : "");
    const Statement& last = inner.back();
    statement.text = start + last.call;
    statement.test = {start + last.testingCall,
                      last.failingCall.empty() ? "" : start + last.failingCall};
  }
  statement.inner = std::move(inner);
  add(std::move(statement));
}

Context Translator::inLambda(bool spared) const {
  Context context = deeper();
  context.spared |= spared;
  ++context.lambdas;
  return context;
}

std::string Translator::lambda(const Statements& statements) {
  return "[&] {\n" + lines(statements).text + "}";
}

std::string Translator::hiddenIfOnLine(std::string lambda, const ir::Region& body,
                                       std::uint32_t line) const {
  if (unit_.forDebugger && staysOnLine(body, line))
    lambda.insert(lambda.find('{'), "() __attribute__((nodebug)) ");
  return lambda;
}

std::string Translator::lambda(Operand code, bool spared) {
  const ir::Function& function = unit_.module.functions[code.index];
  return hiddenIfOnLine(lambda(nested(function, function.body, inLambda(spared))), function.body,
                        function.line);
}

void Translator::pipeline(const ir::Region& region) {
  const bool tested = !context_.spared && !unit_.isChecked(region);
  Translator all(unit_, inLambda(tested));
  all.flatten(*function_, region);
  all.skip(Op::begin_pipeline);
  std::vector<std::string> stages;
  while (const Instruction* stage = all.upcoming(Op::stage)) {
    ++all.next_;
    const std::int64_t output = stage->operands[1].index;
    const std::int64_t input = stage->operands[2].index;
    const std::string code = lambda(stage->operands[0], tested);
    stages.push_back(output == 1 && input == 0 ? code
                                               : "{" + code + ", " + llvm::itostr(output) + ", " +
                                                     llvm::itostr(input) + "}");
  }
  all.items_.pop_back();
  stages.push_back(hiddenIfOnLine(lambda(all.finish()), region, region.body.front().origin.line));
  // A stage that has a line of its own in the script gets one here, brackets and all.
  for (std::string& stage : llvm::drop_begin(stages))
    stage.insert(0, firstMarkIn(stage));
  addStatus(sh() + (tested ? ".succeeds({" : ".pipeline({") + llvm::join(stages, ", ") + "})" +
            std::string(stages.size() > mostFormattedStages, note::unwieldy))
      .polls = true;
}

void Translator::subshell(const Instruction& instruction) {
  const bool tested = !context_.spared && !upcoming(Op::poll)->operands[0].index;
  const std::string call = sh() + ".subshell(" + lambda(instruction.operands[0], tested) + ")";
  addStatus(tested ? sh() + ".succeeds({[&] {\n" + call + ";\n}})" : call).polls = true;
}

} // namespace rc::cpp
