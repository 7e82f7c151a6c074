// --backtrace: notes under a message, which say how the script came there.
#include "frontend/parser.h"
#include "frontend/printer.h"
#include "frontend/sensitive_words.h"
#include "frontend/walk.h"
#include "runtime/eval/evaluator_impl.h"
#include "runtime/observe/call_chain.h"
#include "runtime/observe/observe.h"
#include "runtime/value/words.h"

namespace rc {
namespace {

/// Whether evaluating it depends on the length of another list, and so may fail.
bool isComputed(const ast::Word& word) {
  bool computed = false;
  ast::forEachNode(word, [&](const ast::Node& node) {
    const auto* variable = node.as<ast::Variable>();
    computed |= node.is<ast::Concat>() || (variable && !variable->name->is<ast::Literal>());
  });
  return computed;
}

class Backtracer final : public Observer {
public:
  explicit Backtracer(Shell& shell) : shell_(shell) {}

  void reach(Landmark landmark) override { command_ = landmark; }
  void enterCall(Callee callee) override { calls_.enter(callee); }
  void leaveCall() override { command_ = {}; }
  void enterSubshell() override { aroundSubshells_.push_back(command_); }
  void leaveSubshell() override {
    command_ = aroundSubshells_.back();
    aroundSubshells_.pop_back();
  }

  /// The note goes where the message went, so a script that silences the one silences both.
  void failToLaunch() override { writeTo(shell_, 2, "\t" + calls_.where()); }
  void failInBuiltin() override { complain(shell_, "\t" + calls_.where()); }
  void warn(bool concernsLength) override {
    if (concernsLength)
      complain(shell_, lengths());
    complain(shell_, calls_.callers());
  }
  void exitByFlag() override {
    std::string message = "exit by flag e, with status ";
    appendQuoted(message, joinText(shell_.status->value));
    rc::warn(shell_, message);
  }

private:
  /// Compiled code has only values, so the variables of the failed command are read again.
  std::string lengths() {
    const Landmark command = std::exchange(command_, {});
    Source source = Source::verbatim(
        "words" + (command.tree ? lengthSensitiveWords(*command.tree) : command.sensitiveWords) +
        '\n');
    const auto tree = std::make_shared<Tree>();
    const ast::Block* line = Parser(source).parseLine(tree->arena).commands;
    const auto* simple = line ? line->commands.front()->as<ast::Simple>() : nullptr;
    if (!simple)
      return "";
    std::string text;
    for (const ast::Word* word : std::span(simple->words).subspan(1)) {
      if (!text.empty() && isComputed(*word))
        continue;
      const Size length = Evaluator(shell_, tree).lengthOf(*word);
      const std::string note =
          '\t' + print(*word) +
          (length == 0 ? " is empty\n" : " has " + std::to_string(length) + " words\n");
      if (length != 1 && text.find(note) == std::string::npos)
        text += note;
    }
    return text;
  }

  Shell& shell_;
  CallChain calls_{shell_};
  /// A command evaluates its own words before it runs any other, backquotes aside.
  Landmark command_;
  std::vector<Landmark> aroundSubshells_;
};

} // namespace

void addBacktraces(Shell& shell) { shell.observers.push_back(std::make_unique<Backtracer>(shell)); }

void abi::rc_backtrace(Context sh) { addBacktraces(shellOf(sh)); }

} // namespace rc
