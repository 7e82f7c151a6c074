// The commands, subshells and scopes of <rcc/script.h>.
#include "runtime/entry/script/session.h"
#include "runtime/eval/command.h"
#include "runtime/eval/functions.h"
#include "runtime/process/redirect.h"
#include "runtime/value/words.h"

namespace rc::script {
namespace {

using Position = rcc::detail::Position;
static_assert(long{Position::Checked} == Checked &&
              long{Position::CheckedLast} == (Checked | LastAct));

/// Gives a flag a value for as long as it lives.
class Setting {
public:
  Setting(bool& flag, bool value) : flag_(flag), old_(std::exchange(flag, value)) {}
  Setting(const Setting&) = delete;
  ~Setting() { flag_ = old_; }

private:
  bool& flag_;
  bool old_;
};

/// Flag e spares the commands of `body`, though not those of the functions that they call.
void spare(Body body) {
  const Setting spared(session().spared, true);
  // On an error, whoever catches it restores flag e.
  const bool strict = std::exchange(shell().strict, false);
  body();
  shell().strict = strict;
}

auto asSubshell(const rcc::Body& body, bool isJob = false) {
  return [&body, isJob] {
    const Setting inJob(session().inJob, isJob);
    Access::call(body);
  };
}

rcc::Status status() { return rcc::Status(abi::rc_succeeded(&shell())); }

/// Takes the name of a command from its words.
Symbol& nameOf(List& words, unsigned line) {
  session().at(line);
  if (words.count == 0)
    failOnLength(shell(), "empty argument list");
  return takeName(shell(), words);
}

long flagsOf(Position position) {
  return position == Position::CheckedLast && session().inJob ? long{LastAct} : long{position};
}

void runPipeline(std::initializer_list<rcc::Stage> stages) {
  if (stages.size() == 1)
    return Access::call(Access::bodyOf(*stages.begin()));
  const rcc::Stage* last = stages.end() - 1;
  beginPipeline(shell(), /*endsInProgram=*/false);
  for (const rcc::Stage& stage : std::span(stages.begin(), last))
    runStage(shell(), asSubshell(Access::bodyOf(stage)), Access::outputOf(stage),
             Access::inputOf(stage));
  Access::call(Access::bodyOf(*last));
  endPipeline(shell());
}

rcc::List substitute(const rcc::Body& body, bool readable, bool writable) {
  session().at(Access::lineOf(body));
  return publish(substituteProcess(shell(), asSubshell(body), readable, writable));
}

rcc::List captureWith(const List& separators, const rcc::Body& body) {
  session().at(Access::lineOf(body));
  return publish(capture(shell(), [&] { spare(asSubshell(body)); }, separators));
}

void open(ast::Redirection::Operation operation, const Operand& target, int descriptor) {
  session().at(target.line);
  redirect(shell(), operation, descriptor, listOf(target));
}

/// Functions are mostly defined in the order of their sources, so the search starts at the last.
const char* sourceOf(rcc::Function& function) {
  const auto& sources = session().sources;
  for (Size tried = 0; tried < sources.size(); ++tried) {
    if (sources[session().lastSource].first == &function)
      return sources[session().lastSource].second;
    session().lastSource = (session().lastSource + 1) % sources.size();
  }
  return "{echo 'this function exists only as C++' >[1=2];status='no source'}";
}

void defineFunction(const rcc::Words& names, rcc::Function& function, bool checked) {
  session().at(names.line);
  defineAll(shell(), listOf(names), {.code = codeOf(function), .text = sourceOf(function)},
            checked);
}

} // namespace
} // namespace rc::script

namespace rcc {

using namespace rc::script;
using Operation = rc::ast::Redirection::Operation;

bool detail::runNamed(rc::Slot* name, rc::Value* arguments, Position position, unsigned line) {
  rc::run(shell(), static_cast<rc::Symbol&>(*name), rc::List::adopt(*arguments), flagsOf(position));
  session().returnTo(line);
  return bool(status());
}

bool detail::slowCommand(Operand words, Position position) {
  rc::List arguments = listOf(words);
  return runNamed(&nameOf(arguments, words.line), &arguments, position, words.line);
}

detail::Call::Call(const Operand& words, Position position)
    : position_(position), line_(words.line) {
  rc::List arguments = listOf(words);
  rc::Shell& sh = shell();
  rc::Symbol& name = nameOf(arguments, words.line);
  if (!name.code || sh.attention || sh.callDepth == rc::Core::maxCallDepth ||
      __builtin_frame_address(0) < sh.stackLimit) {
    rc::run(sh, name, std::exchange(arguments, {}), flagsOf(position));
  } else {
    function = std::bit_cast<Function*>(name.code);
    rc::swapValues(sh.star.value, arguments);
    callerIsStrict_ = std::exchange(sh.strict, name.strict);
    ++sh.callDepth;
  }
  arguments_ = cellsOf(std::move(arguments));
}

detail::Call::~Call() { release(arguments_.first, arguments_.count); }

bool detail::Call::finish() {
  if (function) {
    --shell().callDepth;
    shell().strict = callerIsStrict_;
    rc::swapValues(shell().star.value, Access::valueOf(arguments_));
    rc::abi::rc_poll(&shell(), flagsOf(position_) & rc::Checked);
  }
  session().returnTo(line_);
  return bool(status());
}

Status Shell::match(const Words& subject, const Patterns& patterns) {
  session().at(subject.line);
  matches(subject, patterns);
  rc::abi::rc_poll(&shell(), true);
  return status();
}

Status Shell::pipeline(std::initializer_list<Stage> stages) {
  if (stages.size() > 0) {
    session().at(Access::lineOf(Access::bodyOf(*stages.begin())));
    runPipeline(stages);
  }
  return status();
}

Status Shell::succeeds(std::initializer_list<Stage> stages) {
  if (stages.size() > 0) {
    session().at(Access::lineOf(Access::bodyOf(*stages.begin())));
    spare([&] { runPipeline(stages); });
  }
  return status();
}

Status Shell::subshell(const Body& body) {
  session().at(Access::lineOf(body));
  rc::runSubshell(shell(), asSubshell(body));
  rc::abi::rc_poll(&shell(), true);
  return status();
}

void Shell::background(const Body& body) {
  session().at(Access::lineOf(body));
  rc::runBackground(shell(), asSubshell(body, /*isJob=*/true));
}

List Shell::capture(const Body& body) {
  return captureWith(session().slotNamed(rc::word("ifs"))->value, body);
}
List Shell::capture(const Words& separators, const Body& body) {
  return captureWith(listOf(separators), body);
}

List Shell::readFrom(const Body& body) { return substitute(body, true, false); }
List Shell::writeTo(const Body& body) { return substitute(body, false, true); }
List Shell::talkTo(const Body& body) { return substitute(body, true, true); }

void Shell::define(const Words& names, Function& function) {
  defineFunction(names, function, /*checked=*/true);
}

void Shell::defineUnchecked(const Words& names, Function& function) {
  defineFunction(names, function, /*checked=*/false);
}

void Shell::undefine(const Words& names) {
  session().at(names.line);
  rc::undefineAll(shell(), listOf(names));
}

void Shell::fail(const Words& message) {
  session().at(message.line);
  rc::fail(shell(), rc::joinText(listOf(message)));
}

bool& Shell::ifNot() { return shell().ifNot; }

Each::Each(const Variable& variable, const Words& words)
    : rest_(publish(listOf(words))), slot_(Access::slotOf(variable)) {
  shell().variables.bind(symbolOf(variable), {});
}

// Under an exception the top temporary may be another's. Whoever catches it ends them all.
Each::~Each() { shell().variables.unbind(); }

bool Each::takeFirst() {
  return rc::abi::rc_next(&shell(), static_cast<rc::Slot*>(slot_), &Access::valueOf(rest_));
}

Scope::Scope(Shell& sh) : shell_(sh), mark_(shell().descriptors.mark()) {}

void Scope::end() noexcept {
  rc::Shell& sh = shell();
  for (rc::Size left = std::exchange(temporaries_, 0); left > 0; --left)
    rc::abi::rc_unbind(&sh, sh.nextBinding[-1].variable);
  if (sh.descriptors.mark() > mark_)
    sh.descriptors.restore(mark_);
}

Scope& Scope::read(const Words& file, int descriptor) {
  open(Operation::Read, file, descriptor);
  return *this;
}

Scope& Scope::write(const Words& file, int descriptor) {
  open(Operation::Write, file, descriptor);
  return *this;
}

Scope& Scope::append(const Words& file, int descriptor) {
  open(Operation::Append, file, descriptor);
  return *this;
}

Scope& Scope::readWrite(const Words& file, int descriptor) {
  open(Operation::ReadWrite, file, descriptor);
  return *this;
}

Scope& Scope::here(const Words& text, int descriptor) {
  open(Operation::Here, Words(List{text}.join(), text.line), descriptor);
  return *this;
}

Scope& Scope::duplicate(int descriptor, int original) {
  rc::duplicate(shell(), descriptor, original);
  return *this;
}

Scope& Scope::close(int descriptor) {
  shell().descriptors.set(descriptor, nullptr);
  return *this;
}

} // namespace rcc
