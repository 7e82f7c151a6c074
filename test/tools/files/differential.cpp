// Compares the tools that change files with the real programs, the resulting tree included.
// Usage: tools_files_differential gnu|9base|plan9port [SCALE [SEED [TOOL]]]
// $RCC_TEST_GNU names the folder of another version of coreutils.
// Root runs it all again as a user without rights.

#include "runtime/text/text.h"
#include "runtime/tools/files/paths.h"
#include "test/tools/disk_files.h"
#include "test/tools/files/generators.h"
#include "test/tools/files/tree.h"
#include "test/tools/memory_invocation.h"

#include <grp.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/random.h>
#include <sys/wait.h>

#include <cstdlib>

namespace rc::tools::testing {
namespace {

constexpr int skipped = 77;
constexpr int trialsPerWeight = 5;
constexpr uid_t nobody = 65534;
constexpr std::string_view input = "ab\ncd\n";

struct Trial {
  Command command;
  mode_t mask = 022;
  bool discardsErrors = false;
  bool standalone = false;
  std::string locale = "C";
};

struct Effects {
  Outcome code;
  std::string out;
  std::string errors;
  std::string unread{input};
  std::string tree;

  bool operator==(const Effects&) const = default;
};

class RealInvocation final : public MemoryInvocation, NoMachine {
  Machine& machine() override { return *this; }
  timespec now() override { return {time(nullptr), 0}; }
  int describe(utsname& names) override { return errorOf(uname(&names)); }
  using MemoryInvocation::describe;
  int fillRandomly(std::span<unsigned char> bytes) override {
    return errorOf(getrandom(bytes.data(), bytes.size(), 0));
  }
  uid_t user() override { return geteuid(); }
  gid_t group() override { return getegid(); }
};

Effects runTool(const Trial& trial, Dialect dialect) {
  RealInvocation call;
  call.store = std::make_shared<DiskFiles>();
  call.dialect = dialect;
  call.standalone = trial.standalone;
  call.discardsErrors = trial.discardsErrors;
  call.variables = {{"LANG", trial.locale}, {"TMPDIR", "e"}};
  call.in.text = input;
  const Outcome code = call.run(trial.command);
  return {code, call.out, trial.discardsErrors ? "" : call.errors, std::string(call.in.rest())};
}

Effects runProgram(const Trial& trial, const std::string& path) {
  int in[2];
  require(pipe2(in, O_CLOEXEC));
  require({::write(in[1], input.data(), input.size()), close(in[1])});
  const int streams[] = {in[0], memfd_create("out", MFD_CLOEXEC),
                         trial.discardsErrors ? open("/dev/null", O_RDWR | O_CLOEXEC)
                                              : memfd_create("errors", MFD_CLOEXEC)};
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  for (int number = 0; number < 3; ++number)
    posix_spawn_file_actions_adddup2(&actions, streams[number], number);
  Command words = trial.command;
  std::vector<char*> arguments(words.size() + 1);
  std::transform(words.begin(), words.end(), arguments.begin(),
                 [](std::string& word) { return word.data(); });
  std::string locale = "LANG=" + trial.locale, temporaries = "TMPDIR=e";
  char* environment[] = {locale.data(), temporaries.data(), nullptr};
  pid_t child = 0;
  require(-(
      errno = posix_spawn(&child, path.c_str(), &actions, nullptr, arguments.data(), environment)));
  posix_spawn_file_actions_destroy(&actions);
  int status = 0;
  require(
      {waitpid(child, &status, 0), lseek(streams[1], 0, SEEK_SET), lseek(streams[2], 0, SEEK_SET)});
  return {WEXITSTATUS(status), readToEnd(streams[1]), readToEnd(streams[2]), readToEnd(in[0])};
}

/// Gives mktemp's file a name of the same shape that is not random.
void hideRandomName(Effects& effects) {
  const std::string path = effects.out.substr(0, effects.out.size() - 1);
  std::string name(lastComponent(path));
  std::replace_if(name.begin(), name.end(), isAlphanumeric, '0');
  const std::string plain = joinPath(parentOf(path), name);
  std::rename(path.c_str(), plain.c_str());
  effects.out.replace(path.size() - name.size(), name.size(), name);
}

void showDifferences(const char* who, const Effects& effects, const Effects& other) {
  std::printf("  %s: code %d, %zu unread\n%s%s", who, effects.code.value_or(-999),
              effects.unread.size(), effects.out.c_str(), effects.errors.c_str());
  for (const std::string& line : split(effects.tree, '\n'))
    if (other.tree.find(line) == std::string::npos)
      std::printf("    %s\n", line.c_str());
}

class Comparison {
public:
  Comparison(Dialect dialect, std::string folder) : dialect_(dialect), folder_(std::move(folder)) {
    untouched_ = observe({{""}}, [] { return Effects(); });
  }

  int failures = 0;

  void tryCommonForms() {
    for (const std::string_view form :
         dialect_ == Dialect::Gnu ? commonGnuFileForms : commonPlan9FileForms)
      if (const Trial trial{.command = split(form, ' '), .locale = "C.UTF-8"};
          exists(trial.command[0]) && !compare(trial))
        fail(trial, "a common form was declined");
  }

  void tryGenerated(const Generator& generator, int scale, std::uint64_t seed) {
    if (!exists(generator.tool))
      return;
    Random random(seed);
    const int count = generator.weight * trialsPerWeight * scale;
    int compared = 0;
    for (int index = 0; index < count; ++index) {
      Trial trial{{std::string(generator.tool)}};
      generator.addArguments(random, dialect_ == Dialect::Gnu, trial.command);
      trial.mask = std::stoi(random.pick("022 022 022 022 077 002 0 0277"), nullptr, 8);
      trial.discardsErrors = random.oneIn(3);
      trial.standalone = dialect_ == Dialect::Gnu && random.oneIn(4);
      trial.locale = trial.standalone || random.oneIn(2) ? "C" : "C.UTF-8";
      compared += compare(trial);
    }
    std::printf("%-10s compared %d of %d\n", std::string(generator.tool).c_str(), compared, count);
    failures += compared == 0;
  }

private:
  bool exists(std::string_view tool) const {
    return find(tool)->in(dialect_) && access(joinPath(folder_, tool).c_str(), X_OK) == 0;
  }

  template <class Run> Effects observe(const Trial& trial, Run run) {
    tree_.plant();
    umask(trial.mask);
    Effects effects = run();
    umask(022);
    if (trial.command[0] == "mktemp" && effects.code == 0)
      hideRandomName(effects);
    effects.tree = tree_.fell();
    return effects;
  }

  /// False if the tool declined.
  bool compare(const Trial& trial) {
    const Effects ours = observe(trial, [&] { return runTool(trial, dialect_); });
    Effects real = !ours.code ? untouched_ : observe(trial, [&] {
      return runProgram(trial, joinPath(folder_, trial.command[0]));
    });
    if (trial.standalone && !ours.errors.empty() && !real.errors.empty())
      real.errors = ours.errors; // It words its own messages.
    // GNU's cp notices only midway that it copies a tree into itself, and leaves a part there.
    if (trial.standalone && trial.command[0] == "cp" && ours.code == 1 && copiesIntoItself(trial))
      real.tree = ours.tree;
    if (ours != real) {
      fail(trial, ours.code ? "the results differ" : "the tool declined too late");
      showDifferences("ours", ours, real);
      showDifferences("real", real, ours);
    }
    return ours.code.has_value();
  }

  bool copiesIntoItself(Trial trial) {
    trial.discardsErrors = false;
    const Effects effects = observe(trial, [&] { return runTool(trial, dialect_); });
    return effects.errors.find("into itself") != std::string::npos;
  }

  void fail(const Trial& trial, const char* why) {
    ++failures;
    std::printf("%s: user %d, umask %o, %s%s%s:", why, geteuid(), trial.mask, trial.locale.c_str(),
                trial.standalone ? ", standalone" : "", trial.discardsErrors ? ", no errors" : "");
    for (const std::string& word : trial.command)
      std::printf(" '%s'", word.c_str());
    std::printf("\n");
  }

  Dialect dialect_;
  std::string folder_;
  Tree tree_;
  Effects untouched_;
};

int compareAll(Dialect dialect, const std::string& folder, const Command& words) {
  Comparison comparison(dialect, folder);
  comparison.tryCommonForms();
  for (const Generator& generator : fileGenerators)
    if (words.size() < 4 || words[3] == generator.tool)
      comparison.tryGenerated(generator, words.size() > 1 ? std::stoi(words[1]) : 1,
                              (words.size() > 2 ? std::stoull(words[2]) : 1) + geteuid());
  std::printf("%d failures as user %d\n", comparison.failures, geteuid());
  return comparison.failures;
}

int run(const Command& words) {
  const char* plan9port = std::getenv("RCC_PLAN9PORT");
  const char* other = std::getenv("RCC_TEST_GNU");
  if (words[0] == "plan9port" && (!plan9port || !*plan9port))
    return skipped;
  const auto [dialect, usual] =
      words[0] == "plan9port" ? std::pair(Dialect::Plan9port, joinPath(plan9port, "bin"))
      : words[0] == "9base"   ? std::pair(Dialect::NineBase, std::string("/usr/lib/plan9/bin"))
                              : std::pair(Dialect::Gnu, std::string("/usr/bin"));
  const std::string folder = other && dialect == Dialect::Gnu ? other : usual;
  int failures = compareAll(dialect, folder, words);
  // The saved id stays, so that a sanitizer can still look at the process when it ends.
  if (setgroups(0, nullptr) == 0 && setresgid(nobody, nobody, 0) == 0 &&
      setresuid(nobody, nobody, 0) == 0) {
    if (access(folder.c_str(), X_OK) == 0)
      failures += compareAll(dialect, folder, words);
    require({setresuid(0, 0, 0), setresgid(0, 0, 0)});
  }
  return failures == 0 ? 0 : 1;
}

} // namespace
} // namespace rc::tools::testing

int main(int argc, char** argv) {
  return argc < 2 ? 2 : rc::tools::testing::run({argv + 1, argv + argc});
}
