// Makes each step of some scripts go wrong in turn. The result must be the right output or a
// reported failure.
#include "runtime/process/subshell.h"
#include "test/robust/faulty_host.h"

#include <gtest/gtest.h>

#include <sys/stat.h>
#include <unistd.h>

#include <csignal>

namespace rc::testing {
namespace {

struct Case {
  std::string_view script;
  std::string_view output;
  bool hasNameSpace = false;
};

constexpr Case cases[] = {
    {"echo one >f; echo two >>f; cat <f; /bin/cat f", "one\ntwo\none\ntwo\n"},
    {"cat; x=here; cat <<E\n$x\nE", "input\nhere\n"},
    {"x=`{echo a; /bin/sh -c 'echo b'; cd /; pwd}; echo $x", "a b /\n"},
    {"echo abc | tr a-c x-z | /bin/sh -c cat | cat", "xyz\n"},
    {"{echo a; {echo b; cd /} | {cat; echo c}} | cat", "a\nb\nc\n"},
    {"echo a b | @{x=`{cd /; cat}; echo $x}", "a b\n"},
    {"echo a | tee f; echo b | tee -a f | cat; cat f", "a\nb\na\nb\n"},
    {"seq 20000 | wc -l", "20000\n"},
    {"cat <{echo a} <{echo b}; wait", "a\nb\n"},
    {"exit 3 & wait $apid; echo $status", "3\n"},
    {"mkdir -p d; echo >d/a; echo >d/b; echo d/* */a; rm d/a d/b", "d/a d/b d/a\n"},
    {"echo 'echo $1 $x' >lib; x=global; x=inner . ./lib dot", "dot global\n"},
    {"fn f {for(i) x=$i eval 'echo $x'}; f a b; whatis f",
     "a\nb\nfn f {for(i)x=$i eval 'echo $x'}\n"},
    {"x=a; @{x=b; echo $x; exec /bin/sh -c 'echo $x'}; echo $x", "b\nb\na\n"},
    {"{for(i in 1 2 3 4 5) echo $i} >f; awk '{n += $1} END {print n}' f", "15\n"},
    {"mkdir -p d; echo >d/a; du -a d | cut -f 2; rm d/a", "d/a\nd\n"},
    {"{echo b; echo a; echo a} >f; sort f | uniq -c | cut -c 7-; head -n 1 f; tail -n 1 f",
     "2 a\n1 b\nb\na\n"},
    {"{echo a; echo b} >f; echo b | comm -12 f -; fmt f; sha1sum f | cut -c 1-4", "b\na b\n05de\n"},
    {"mkdir -p d; ln -sf a d/b; readlink d/b; rm d/b; rmdir d", "a\n"},
    {"touch -d @60 f; date -u -r f +%M; date -d @0 +%Y; sleep 0.001; uname", "01\n1970\nLinux\n"},
    // awk leaves it to the program to report these failures.
    {R"(echo '{if ((getline x <"f") < 0) exit 1; print $0, x}' >lib; echo a >f
        mawk -f lib || echo failed >[1=2])",
     "input a\n"},
    {R"(mawk 'BEGIN {if (("echo a" | getline x) < 0) exit 1; print x | "cat"
                     exit close("cat") || system("echo b")}' || echo failed >[1=2])",
     "a\nb\n"},
    {"cat /embedded/f; /bin/sh -c 'cat $0' /embedded/f", "embedded\nembedded\n", true},
    {"echo a >/env/v; /bin/sh -c 'echo b >>$0' /env/v; cat /env/v", "a\nb\n", true},
    {"mkdir -p d; echo a >d/a; bind -b d /embedded; cat /embedded/?; rm d/a", "a\nembedded\n",
     true},
};

#ifdef RC_SANITIZE
// A fork costs several times as much there.
constexpr long stride = 5;
#else
constexpr long stride = 1;
#endif

class Faults : public ::testing::Test {
protected:
  void SetUp() override {
    ASSERT_TRUE(mkdtemp(folder_.data()));
    ASSERT_EQ(chdir(folder_.c_str()), 0);
    ASSERT_EQ(mkfifo("fifo", 0600), 0);
  }
  void TearDown() override {
    for (const char* name : {"d/a", "d/b", "d", "f", "fifo", "lib"})
      std::remove(name);
    EXPECT_EQ(rmdir(folder_.c_str()), 0);
  }

  /// Requires `isAcceptable` of each case, with the fault at each step.
  template <class Judge> void tryEachStep(Trial trial, Judge isAcceptable) {
    long struck = 0;
    for (const Case& each : cases) {
      trial.script = each.script;
      trial.hasNameSpace = each.hasNameSpace;
      for (trial.step = 0;; trial.step += stride, ++struck) {
        Result result = run(trial);
        bool right = result.code == 0 && result.output == each.output;
        ASSERT_TRUE(result.accident.empty() &&
                    (result.struck ? isAcceptable(result, right) : right))
            << each.script << "\nstep " << trial.step << ": " << result.accident << " code "
            << result.code << "\noutput:\n"
            << result.output << "errors:\n"
            << result.errors;
        if (!result.struck)
          break;
      }
    }
    EXPECT_GT(struck, std::ssize(cases));
  }

  void expectUnnoticed(Fault fault) {
    tryEachStep({.fault = fault},
                [](const Result& result, bool right) { return right && result.errors.empty(); });
  }
  void expectRightOrReported(Fault fault) {
    tryEachStep({.fault = fault},
                [](const Result& result, bool right) { return right || !result.errors.empty(); });
  }

private:
  std::string folder_ = ::testing::TempDir() + "rcc-faults-XXXXXX";
};

long occurrences(const std::string& text, std::string_view part) {
  long count = 0;
  for (std::size_t at = 0; (at = text.find(part, at)) != std::string::npos; ++at)
    ++count;
  return count;
}

TEST_F(Faults, InterruptedCallsAreRepeated) { expectUnnoticed(Fault::Interrupted); }
TEST_F(Faults, ShortTransfersAreCompleted) { expectUnnoticed(Fault::Short); }
TEST_F(Faults, DescriptorsThatAreNotReadyAreWaitedFor) { expectUnnoticed(Fault::NotReady); }
TEST_F(Faults, RefusalsAreReported) { expectRightOrReported(Fault::Refused); }
TEST_F(Faults, AFailedAllocationIsReported) { expectRightOrReported(Fault::NoMemory); }
TEST_F(Faults, TheEndOfMemoryIsReported) { expectRightOrReported(Fault::NoMoreMemory); }

TEST_F(Faults, AnUnhandledSignalEndsTheScriptAfterSigexit) {
  tryEachStep({.fault = Fault::Signal, .prologue = "fn sigexit {echo bye >[1=2]}"},
              [](const Result& result, bool) {
                return result.code == 128 + SIGTERM && occurrences(result.errors, "bye") == 1;
              });
}

TEST_F(Faults, AHandlerRunsOnce) {
  // Not `right`, since a handler leaves its own status and cuts `wait` short.
  tryEachStep({.fault = Fault::Signal, .prologue = "fn sigterm {echo caught >[1=2]}"},
              [](const Result& result, bool) {
                return result.code == 0 && occurrences(result.errors, "caught") == 1;
              });
}

TEST_F(Faults, ASignalJustBeforeAnEndlessCallBreaksIt) {
  constexpr std::pair<std::string_view, std::string_view> waits[] = {
      {"open", "true <fifo"},
      {"read", "cat <>fifo"},
      {"write", "whatis big <>[1]fifo"},
      {"poll", "x=`{/bin/sh -c cat <>fifo}"},
      {"waitpid", "/bin/sh -c cat <>fifo"},
      {"waitpid", "cat <>fifo & wait"},
  };
  for (auto [entry, script] : waits) {
    Result result = run({.script = script,
                         .fault = Fault::Signal,
                         .entry = entry,
                         .prologue = "fn sigexit {echo bye}; big=`{seq 20000}"});
    EXPECT_EQ(result.accident, "") << script;
    EXPECT_EQ(result.code, 128 + SIGTERM) << script;
    EXPECT_EQ(result.output, "bye\n") << script;
  }
}

TEST_F(Faults, AFailedForkEndsTheShellThatWantedIt) {
  for (std::string_view script : {"x=`{echo half; cd /}; echo $x", "true & echo $apid",
                                  "{cd /} | echo ran", "echo <{true}", "@{cd /}; echo ran"}) {
    Result result = run({.script = script, .fault = Fault::Refused, .entry = "fork"});
    EXPECT_EQ(result.code, 1) << script;
    EXPECT_EQ(result.output, "") << script;
    EXPECT_EQ(result.errors, "rc: can't fork: Resource temporarily unavailable\n") << script;
  }
}

TEST_F(Faults, NestedProcessesHaveALimit) {
  Result result =
      run({.script = "fn f {@{cd .; echo in; f}}; f", .generation = Subshell::maxGeneration - 2});
  EXPECT_EQ(result.output, "in\nin\n");
  EXPECT_TRUE(result.errors.ends_with("nested too deeply; the limit is 1024\n")) << result.errors;
  EXPECT_EQ(result.code, 1);
}

} // namespace
} // namespace rc::testing
