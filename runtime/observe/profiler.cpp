// --profile: reads the clock at each command, and gives the time since the last to that one's line.
#include "runtime/observe/observe.h"
#include "runtime/observe/report.h"
#include "runtime/process/shell.h"

#include <fcntl.h>

#include <algorithm>
#include <ctime>

namespace rc {
namespace {

using Node = CallTree::Node;
using Kind = Node::Kind;

class Profiler final : public Observer {
public:
  Profiler(Shell& shell, SharedMemory<CallTree> tree, std::string_view report,
           std::string_view stacks)
      : shell_(shell), tree_(std::move(tree)), report_(absolute(report)),
        stacks_(absolute(stacks)) {}

  void reach(Landmark) override {
    moveOn();
    ++line_->count;
  }
  void act(std::string_view name) override { actor_ = name; }

  void enterCall(Callee callee) override {
    moveOn();
    calls_.resize(shell_.callDepth);
    calls_.push_back(callee.kind == Callee::Kind::Eval ? innermostCall() : &callOf(callee));
  }
  void leaveCall() override { moveOn(); }
  void leaveSubshell() override { moveOn(); }

  void fork(ForkCause cause, bool isChild, bool isAwaited) override {
    if (!isChild) {
      moveOn();
      return countProcess("fork: " + reasonFor(cause));
    }
    isFirstProcess_ = false;
    since_ = now();
    parentsCounter_ = isAwaited ? timeOfChildren_ : nullptr;
    timeOfChildren_ = &tree_->newCounter();
  }

  void launch(const std::string& program, const Value& arguments, bool replacesShell) override {
    moveOn();
    if (!shell_.searchPath.findProgram(program))
      return;
    countProcess(program + ": " + reasonFor(program, arguments));
    if (replacesShell)
      end();
  }

  bool needsEnd() const override { return isFirstProcess_; }
  void end() override {
    chargeLine();
    if (!std::exchange(isFirstProcess_, false))
      return;
    if (report_ == toStandardError)
      complain(shell_, reportOf(*tree_, since_ - start_, /*isBrief=*/true));
    else if (!report_.empty())
      save(report_, reportOf(*tree_, since_ - start_, /*isBrief=*/false));
    if (!stacks_.empty())
      save(stacks_, foldedStacksOf(*tree_));
  }

private:
  Nanoseconds now() const {
    timespec time{};
    shell_.host.call(&rc_host::clock_gettime, CLOCK_MONOTONIC, &time);
    return time.tv_sec * 1'000'000'000 + time.tv_nsec;
  }

  void chargeLine() {
    const Nanoseconds before = std::exchange(since_, now());
    const Nanoseconds elapsed = since_ - before;
    if (parentsCounter_)
      *parentsCounter_ += elapsed;
    // A child that was waited for has given its time to its own lines.
    const Nanoseconds given = *timeOfChildren_ != 0 ? timeOfChildren_->exchange(0) : 0;
    if (line_)
      line_->time += std::max<Nanoseconds>(elapsed - given, 0);
  }

  /// From now on, time goes to the line that the shell is at.
  void moveOn() {
    chargeLine();
    const auto [line, file] = shell_.place;
    while (files_.size() < shell_.files.size())
      files_.push_back(&tree_->name(shell_.files[files_.size()]));
    line_ = &tree_->child(innermostCall(), Kind::Line,
                          file < files_.size() ? *files_[file] : tree_->name("rc"), line);
  }

  Node* innermostCall() const {
    const Size depth = std::min(shell_.callDepth, calls_.size());
    return depth > 0 ? calls_[depth - 1] : nullptr;
  }

  /// A recursive call counts as the outermost one, which keeps the tree small.
  Node& callOf(Callee callee) {
    const Node& name = callee.kind == Callee::Kind::DotFile
                           ? tree_->name(". " + std::string(callee.name))
                           : tree_->name(callee.name);
    Node* call = line_;
    while (call && (call->kind != Kind::Call || call->name != &name))
      call = call->parent;
    if (!call)
      call = &tree_->child(line_, Kind::Call, name);
    ++call->count;
    return *call;
  }

  void countProcess(const std::string& text) {
    ++tree_->child(line_, Kind::Process, tree_->name(text)).count;
  }

  std::string reasonFor(ForkCause cause) const {
    switch (cause) {
    case ForkCause::Option:
      return "--no-elide-forks";
    case ForkCause::Job:
      return actor_ + " runs beside the shell";
    case ForkCause::NeedsProcess:
      return actor_ + " needs a process of its own";
    case ForkCause::MayBlock:
      return "a stage, job or subshell had to wait for a program, a pipe or a device";
    case ForkCause::RanLong:
      return "a stage, job or subshell ran too long to keep others waiting";
    case ForkCause::Straggler:
      return actor_ + " left a process that still writes to the backquote";
    case ForkCause::InnerStage:
      return "a pipeline or job within the subshell needs a process";
    case ForkCause::ChildRc:
      return "a child rc reads $pid, or starts a process";
    }
    __builtin_unreachable();
  }

  std::string reasonFor(const std::string& program, const Value& arguments) const {
    if (shell_.toolMode == ToolMode::None)
      return "--tools=none";
    Symbol* symbol = shell_.symbols.find(program);
    if (!symbol || !symbol->tool)
      return "not built in";
    if (shell_.toolMode == ToolMode::Auto)
      if (const auto& known = shell_.searchPath.programOf(*symbol);
          !known || !symbol->tool->in(known->dialect))
        return "not a copy that the built-in tool imitates";
    std::string form = "the built-in tool declined this form or its input";
    const char* separator = ": ";
    for (const Word& argument : arguments)
      if (const std::string_view text = textOf(argument); text.starts_with('-'))
        form.append(std::exchange(separator, " "))
            .append(text.substr(0, text.find_first_of("=\n")));
    return form;
  }

  /// The script may change its directory.
  std::string absolute(std::string_view file) const {
    std::string folder;
    if (file.empty() || file.starts_with('/') || shell_.host.workingDirectory(folder) < 0)
      return std::string(file);
    return (folder += '/') += file;
  }

  void save(const std::string& file, std::string_view text) const {
    shell_.signals.guardWrites();
    const int fd =
        shell_.host.retry(&rc_host::open, file.c_str(), O_WRONLY | O_CREAT | O_TRUNC, 0666);
    long result = fd;
    while (result >= 0 && !text.empty()) {
      result = shell_.host.retry(&rc_host::write, fd, text.data(), text.size());
      text.remove_prefix(std::max(result, 0L));
    }
    if (fd >= 0)
      result = std::min<long>(result, shell_.host.call(&rc_host::close, fd));
    if (result < 0)
      complain(shell_, "rc: can't write the profile to " + file + ": " + errorText(result) + '\n');
  }

  Shell& shell_;
  const SharedMemory<CallTree> tree_;
  const std::string report_;
  const std::string stacks_;
  const Nanoseconds start_ = now();
  /// It has yet to write the results.
  bool isFirstProcess_ = true;

  /// By number, as in `Place`.
  std::vector<const Node*> files_;
  /// By depth. Those from `Core::callDepth` on are over.
  std::vector<Node*> calls_;
  Node* line_ = nullptr;
  Nanoseconds since_ = start_;
  std::string actor_;

  std::atomic<Nanoseconds>* timeOfChildren_ = &tree_->newCounter();
  /// The same counter of a parent that is waiting for this process.
  std::atomic<Nanoseconds>* parentsCounter_ = nullptr;
};

} // namespace

void addProfiler(Shell& shell, std::string_view report, std::string_view stacks) {
  SharedMemory<CallTree> tree = CallTree::create();
  if (!tree)
    return complain(shell, "rc: there is no memory for a profile\n");
  shell.observers.push_back(std::make_unique<Profiler>(shell, std::move(tree), report, stacks));
  shell.signals.update();
}

void abi::rc_profile(Context sh, Text report, Text stacks) {
  addProfiler(shellOf(sh), report, stacks);
}

} // namespace rc
