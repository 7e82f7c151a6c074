#include "runtime/observe/attach/stand_in.h"

#include "runtime/eval/builtins/builtin.h"
#include "runtime/eval/reader.h"
#include "runtime/observe/attach/changes.h"
#include "runtime/process/plan9/plan9.h"
#include "runtime/process/shell.h"
#include "runtime/value/words.h"

#include <fcntl.h>
#include <sys/prctl.h>
#include <unistd.h>

#include <climits>

namespace rc::visit {
namespace {

/// It takes the place of the program's own observers.
class StandIn final : public Observer {
public:
  StandIn(Shell& shell, Errand errand) : shell_(shell), errand_(std::move(errand)) {}

  [[noreturn]] void run() {
    const OwnProcess process = leaveProgram();
    const int failure = takeStreams(process);
    takeIn(shell_, errand_.pending);
    const Report report =
        failure ? Report{{Reply::Kind::Failed, {errorText(failure)}}} : serve(errand_.request);
    Channel pipe(std::move(errand_.report));
    writeAll(shell_, pipe, encode(report));
    endProcess(shell_, {});
  }

  /// The program reads until the pipe closes, and must not wait for a visitor's jobs.
  void fork(ForkCause, bool isChild, bool) override {
    if (isChild)
      errand_.report = {};
  }
  void exitByFlag() override { shell_.lineage.hasFailed |= !shell_.subshell; }

private:
  /// Keeps the names as the program itself has them, whether or not its subshells have forked.
  OwnProcess leaveProgram() {
    // The program can now kill all that the visitor starts, and no terminal stops or signals it.
    setsid();
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    shell_.space.leaveTidyingToParent();
    const Subshell* outermost = shell_.subshell;
    while (outermost && outermost->outer)
      outermost = outermost->outer;
    if (outermost)
      outermost->checkpoint.rollBack(shell_);
    shell_.setSubshell(nullptr);
    shell_.timeSlice = {};
    shell_.pipelines = {};
    shell_.frame = nullptr;
    shell_.strict = false;
    shell_.becomeChild(Subshell::Role::Awaited, shell_.lineage.generation + 1);
    // `exit`, `exec` and errors are to come back here.
    shell_.lineage.isGuest = true;

    const OwnProcess process = needProcess(shell_);
    for (char letter : std::string_view("esvVx"))
      shell_.setFlag(letter, false, process);
    if (shell_.plan9) {
      shell_.plan9->separateEnvironment(/*empties=*/false, process);
      shell_.space.binds.separate(process);
    }
    return process;
  }

  /// Closes every descriptor of the program's.
  int takeStreams(OwnProcess process) {
    Descriptors& table = shell_.descriptors;
    table.closeAboveStandard(process);
    int number = 0;
    for (OwnedFd& stream : errand_.streams)
      table.set(number++, std::make_shared<Channel>(std::move(stream)));
    table.set(number, std::make_shared<Channel>(std::move(errand_.report)));
    if (const int failure = table.commit(process)) {
      errand_.report = std::move(table.get(number)->owner);
      return failure;
    }
    fcntl(number, F_SETFD, FD_CLOEXEC);
    errand_.report = OwnedFd(table, number);
    return 0;
  }

  Report serve(const Request& request) {
    if (request.kind == Request::Kind::Describe) {
      const Reply done{Reply::Kind::Done, request.memory};
      writeTo(shell_, 1, encode(Report{done, Meanings().changesIn(shell_)}));
      return {done};
    }
    addWhere();
    shell_.place = {.file = shell_.numberOfFile("attached")};
    const Meanings before(shell_);
    const Reply::Kind kind = attempt(request);
    const Memory memory{joinText(shell_.status->value), shell_.ifNot, ownFolder()};
    return {{kind, memory}, before.changesIn(shell_)};
  }

  /// Empty unless `cd` has run.
  std::string ownFolder() const {
    std::string path;
    if (shell_.lineage.startingDirectory && shell_.space.workingDirectory(path) != 0) {
      // This still names a folder that has been removed.
      path.resize(PATH_MAX);
      path.resize(std::max(readlink("/proc/self/cwd", path.data(), path.size()), 0L));
    }
    return path;
  }

  bool returnsTo(const std::string& folder) {
    builtins::cd(shell_, List(folder), 0);
    if (firstOf(shell_.status->value).empty())
      return true;
    complain(shell_, "rc (attached): nothing has run, and you are back in the program's folder\n");
    shell_.lineage.startingDirectory = {};
    return false;
  }

  void runCommands(const Request& request) {
    // What was meant for one folder must not run in another.
    if (!request.memory.folder.empty() && !returnsTo(request.memory.folder))
      return;
    // The parser takes an `if not` only after an `if`, which may have been the last request.
    Source source = Source::verbatim("if(){}\n" + request.commands + '\n');
    Reader reader(shell_, source, std::nullopt);
    reader.runLine();
    shell_.setStatus(request.memory.status);
    shell_.ifNot = request.memory.ifNot;
    reader.runAll();
  }

  Reply::Kind attempt(const Request& request) {
    const Checkpoint start(shell_);
    try {
      guardMemory(shell_, [&] { shell_.stack.withRoom([&] { runCommands(request); }); });
      return Reply::Kind::Done;
    } catch (const EndShell& end) {
      start.restore(shell_);
      if (shell_.lineage.hasFailed)
        return Reply::Kind::Done;
      shell_.setStatus(end.ending.status());
      return Reply::Kind::Left;
    }
  }

  void addWhere() {
    Symbol& name = shell_.symbols["where"];
    name.classified = true;
    name.builtin = [](Shell& shell, List&&, long) {
      const auto& self = static_cast<StandIn&>(*shell.observers.front());
      if (builtins::print(shell, "where", self.errand_.where))
        shell.setStatus("");
    };
  }

  Shell& shell_;
  Errand errand_;
};

} // namespace

void standIn(Shell& shell, Errand errand) {
  // The caller is one of these, so they are put aside and not destroyed.
  const auto programsObservers = std::exchange(shell.observers, {});
  auto own = std::make_unique<StandIn>(shell, std::move(errand));
  StandIn& self = *own;
  shell.observers.push_back(std::move(own));
  self.run();
}

} // namespace rc::visit
