// Regions, and the commands that choose among them.
#include "lower/emit/cpp/translator.h"

#include <llvm/ADT/STLExtras.h>

namespace rc::cpp {
namespace {

using Kind = Statement::Kind;

// Deeper code goes on in a function of its own. The formatter's time grows fast with lambdas.
constexpr unsigned deepestBlock = 12;
constexpr unsigned deepestLambda = 5;
constexpr unsigned mostCommandsInTest = 16;

bool isOneTest(const Statements& statements) {
  return statements.size() == 1 && statements.front().test && statements.front().before.empty();
}

/// `case *`
bool matchesAnything(const Expression& patterns) { return patterns.text == "\"*\"_pattern"; }

} // namespace

void Translator::flatten(const ir::Function& function, const ir::Region& region) {
  for (const Instruction& instruction : region.body) {
    if (instruction.op == Op::Invoke) {
      const ir::Function& piece = unit_.module.functions[instruction.operands[0].index];
      flatten(piece, piece.body);
    } else {
      items_.push_back({&function, &instruction});
    }
  }
}

const ir::Instruction* Translator::upcoming(Op op) const {
  return next_ < items_.size() && items_[next_].instruction->op == op ? items_[next_].instruction
                                                                      : nullptr;
}

bool Translator::skip(Op op) { return upcoming(op) && ++next_; }

void Translator::translate() {
  while (next_ < items_.size()) {
    const auto [function, instruction] = items_[next_++];
    function_ = function;
    if (!word(*instruction))
      command(*instruction);
  }
}

Statements Translator::finish() {
  const bool tooDeep = context_.blocks > deepestBlock || context_.lambdas > deepestLambda;
  if (tooDeep)
    context_.blocks = context_.lambdas = 0;
  const Where opener = context_.where;
  translate();
  comments_ += unit_.comments[opener.script].takeTail(opener.line);
  if (!comments_.empty())
    add({.kind = Kind::Compound});
  auto rest =
      llvm::find_if(statements_, [](const Statement& each) { return each.kind != Kind::Step; });
  if (tooDeep && rest != statements_.end()) {
    const Statements moved(std::make_move_iterator(rest),
                           std::make_move_iterator(statements_.end()));
    statements_.erase(rest, statements_.end());
    add({.text = outline(lines(moved).text, "")});
  }
  return std::move(statements_);
}

Lines Translator::body(const ir::Function& function) {
  flatten(function, function.body);
  return lines(finish());
}

Context Translator::deeper() const {
  Context context = context_;
  ++context.blocks;
  return context;
}

Statements Translator::nested(const ir::Function& function, const ir::Region& region,
                              Context context) {
  Translator inner(unit_, std::move(context));
  inner.flatten(function, region);
  return inner.finish();
}

std::string Translator::outline(const std::string& code, llvm::StringRef subject) {
  const std::string name = unit_.globals.make("part_of_" + context_.name);
  unit_.addFunction(name, subject.empty() ? "" : ", const List& " + subject.str(), code, "");
  return name + "(" + sh() + (subject.empty() ? "" : ", " + subject.str()) + ")";
}

Lines Translator::lines(const Statements& statements) {
  return write(statements, [this](const std::string& code, llvm::StringRef subject) {
    return outline(code, subject);
  });
}

std::string Translator::leading(const Statements& statements) {
  return writeLeading(statements, [this](const std::string& code, llvm::StringRef subject) {
    return outline(code, subject);
  });
}

std::string Translator::located(const std::string& expression) const {
  const Where& where = context_.where;
  return where.mark() +
         (unit_.forDebugger ? "(" + where.call() + ", " + expression + ")" : expression);
}

Statement& Translator::add(Statement statement) {
  statement.comments.insert(0, std::exchange(comments_, {}));
  statement.before.insert(0, std::exchange(before_, {}));
  return statements_.emplace_back(std::move(statement));
}

Statement& Translator::addExpression(const std::string& text) {
  return add({.text = located(text)});
}

Translator::Condition Translator::lastStatus() {
  if (statements_.empty() || !statements_.back().test ||
      statements_.back().test->commands >= mostCommandsInTest)
    return {.test = {located(sh() + ".succeeded()"), located(sh() + ".failed()")}};
  Condition condition{.command = std::move(statements_.back())};
  statements_.pop_back();
  condition.test = *condition.command->test;
  return condition;
}

/// A statement that begins as the condition's command did.
Statement Translator::startWith(Condition& condition) {
  Statement statement;
  if (condition.command) {
    statement.comments = std::move(condition.command->comments);
    statement.before = std::move(condition.command->before);
    statement.polls = condition.command->polls;
  }
  statement.comments += std::exchange(comments_, {});
  return statement;
}

void Translator::conditional(const Instruction& instruction) {
  Condition condition = std::exchange(condition_, {});
  Statements body = nested(*function_, instruction.regions[0], deeper());
  if (condition.isIfNot)
    return ifNot(std::move(body));
  if (!skip(Op::end_if))
    return link(std::move(condition), std::move(body));

  Statement statement = startWith(condition);
  statement.kind = Kind::Choice;
  statement.polls = false;
  statement.endsInIf = !unit_.keepsIfNot;
  if (unit_.keepsIfNot) {
    body.push_back({.text = sh() + ".ifNot() = false"});
    statement.otherwise = {sh() + ".ifNot() = true;\n", true};
  }
  statement.arms.push_back({.condition = condition.test.text, .body = lines(body)});
  add(std::move(statement));
}

/// `&& body` or `|| body`
void Translator::link(Condition condition, Statements body) {
  Statement statement = startWith(condition);
  if (isOneTest(body)) {
    statement.comments += body.front().comments;
    statement.test = condition.test.join(condition.negated ? Test::Kind::Or : Test::Kind::And,
                                         *body.front().test);
    statement.text = statement.test->text;
  } else {
    statement.kind = Kind::Choice;
    statement.arms.push_back(
        {.condition = condition.negated ? condition.test.failure() : condition.test.text,
         .body = lines(body)});
  }
  add(std::move(statement));
}

void Translator::ifNot(Statements body) {
  if (statements_.empty() || !statements_.back().endsInIf) {
    unit_.needsIfNot = true;
    add({.kind = Kind::Choice,
         .arms = {{.condition = located(sh() + ".ifNot()"), .body = lines(body)}}});
    return;
  }
  Statement& choice = statements_.back();
  if (!body.empty())
    body.front().comments.insert(0, llvm::StringRef(std::exchange(comments_, {})).ltrim('\n'));
  if (body.empty() || !body.back().endsInIf) {
    choice.endsInIf = false;
    choice.otherwise = lines(body);
    return;
  }
  Statement last = std::move(body.back());
  body.pop_back();
  Statement::Arm& first = last.arms.front();
  first.before = leading(body) + last.before;
  first.comments = std::move(last.comments);
  llvm::move(last.arms, std::back_inserter(choice.arms));
}

void Translator::whileLoop(const Instruction& instruction) {
  Translator head(unit_, deeper());
  head.flatten(*function_, instruction.regions[0]);
  const bool forever = head.upcoming(Op::set_status);
  head.translate();
  const Condition& condition = head.condition_;
  Statements before = std::move(head.statements_);
  Statements body = nested(*function_, instruction.regions[1], deeper());
  const bool pollsFirst = before.empty() && condition.command && condition.command->polls;
  if (!pollsFirst && (body.empty() || !body.back().polls || !body.back().arms.empty()))
    body.push_back({.text = sh() + ".poll()"});

  Statement start = head.startWith(head.condition_);
  comments_ += start.comments;
  std::string test = condition.test.text;
  if (!before.empty() || !start.before.empty()) {
    if (!forever)
      before.push_back(
          {.kind = Kind::Choice,
           .before = start.before,
           .arms = {{.condition = condition.test.failure(), .body = {"break;\n", true}}}});
    // Written apart, since a `break` cannot move to another function.
    std::string first = leading({before.begin(), before.end() - 1});
    first += leading({before.back()});
    add({.kind = Kind::Compound, .text = "while (true)" + asBody({first + lines(body).text})});
    return;
  }
  add({.kind = Kind::Compound, .text = "while (" + test + ")" + asBody(lines(body))});
}

void Translator::forLoop(const Instruction& loop) {
  const ir::Operands& operands = loop.regions[0].body.front().operands;
  const Expression words = take(operands[1]);
  const std::string range =
      located(sh() + ".each(" + take(operands[0]).text + ", " + words.asArgument() + ")");
  const Lines body = lines(nested(*function_, loop.regions[1], deeper()));
  add({.kind = Kind::Compound, .text = "for (auto _ : " + range + ")" + asBody(body)});
}

void Translator::switchOn(const Instruction& instruction) {
  // The subject is all that waits to be used.
  Expression subject = take(values_.back().first).unjoined();
  Statement statement{.kind = Kind::Choice};
  if (subject.form != Expression::Form::Object || subject.depth > 0 || subject.effects != 0) {
    subject.name = "subject";
    hoist(subject);
  }
  if (!before_.empty())
    statement.subject = subject.text;
  for (std::size_t i = 0; i < instruction.regions.size(); i += 2) {
    Translator head(unit_, context_);
    head.flatten(*function_, instruction.regions[i]);
    const Operand operand = head.items_.back().instruction->operands[1];
    head.items_.pop_back();
    head.translate();
    const Expression patterns = head.take(operand);
    Statements body = nested(*function_, instruction.regions[i + 1], head.deeper());
    if (i > 0 && i + 2 == instruction.regions.size() && matchesAnything(patterns) &&
        head.comments_.empty())
      statement.otherwise = lines(body);
    else
      statement.arms.push_back({head.before_, llvm::StringRef(head.comments_).ltrim('\n').str(),
                                head.located(subject.text + ".is(" + patterns.asArgument() + ")"),
                                lines(body)});
  }
  add(std::move(statement));
}

} // namespace rc::cpp
