// --backtrace: notes under a message, which say how the script came there.
#include "frontend/parser.h"
#include "frontend/printer.h"
#include "frontend/sensitive_words.h"
#include "frontend/walk.h"
#include "runtime/eval/evaluator_impl.h"
#include "runtime/observe/observe.h"
#include "runtime/value/words.h"

#include <algorithm>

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
  void enterCall(Callee callee) override {
    calls_.resize(shell_.callDepth);
    calls_.push_back({callee.kind, std::string(callee.name), shell_.place});
  }
  void leaveCall() override { command_ = {}; }
  void enterSubshell() override { aroundSubshells_.push_back(command_); }
  void leaveSubshell() override {
    command_ = aroundSubshells_.back();
    aroundSubshells_.pop_back();
  }

  /// The note goes where the message went, so a script that silences the one silences both.
  void failToLaunch() override {
    writeTo(shell_, 2, "\tat " + nameOf(shell_.place) + '\n' + chain());
  }
  void warn(bool concernsLength) override {
    if (concernsLength)
      complain(shell_, lengths());
    complain(shell_, chain());
  }
  void exitByFlag() override {
    std::string message = "exit by flag e, with status ";
    appendQuoted(message, joinText(shell_.status->value));
    rc::warn(shell_, message);
  }

private:
  struct Call {
    Callee::Kind kind;
    std::string name;
    Place from;
  };

  std::string nameOf(Place place) const {
    return (place.file < shell_.files.size() ? shell_.files[place.file] : "rc") +
           (place.line ? ":" + std::to_string(place.line) : "");
  }

  std::string describe(const Call& call) const {
    constexpr const char* kinds[] = {"function ", ". ", "", "a child "};
    return "\tin " + (kinds[static_cast<int>(call.kind)] + call.name) + ", called at " +
           nameOf(call.from) + '\n';
  }

  /// Innermost first. Of a deep recursion, only the two ends.
  std::string chain() const {
    constexpr Size atEachEnd = 10;
    const Size depth = std::min(shell_.callDepth, calls_.size());
    std::string text;
    for (Size left = depth; left > 0; --left) {
      if (depth - left == atEachEnd && left > atEachEnd + 1) {
        text += "\t... " + std::to_string(left - atEachEnd) + " more calls\n";
        left = atEachEnd;
      }
      text += describe(calls_[left - 1]);
    }
    return text;
  }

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
  /// By depth. Those from `Core::callDepth` on are over.
  std::vector<Call> calls_;
  /// A command evaluates its own words before it runs any other, backquotes aside.
  Landmark command_;
  std::vector<Landmark> aroundSubshells_;
};

} // namespace

void addBacktraces(Shell& shell) { shell.observers.push_back(std::make_unique<Backtracer>(shell)); }

void abi::rc_backtrace(Context sh) { addBacktraces(shellOf(sh)); }

} // namespace rc
