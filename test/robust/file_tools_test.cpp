// Makes each step of the tools that change files go wrong in turn. Nothing may be lost.
#include "test/robust/faulty_host.h"

#include <gtest/gtest.h>

#include <csignal>
#include <filesystem>
#include <fstream>
#include <sstream>

namespace rc::testing {
namespace {

namespace fs = std::filesystem;

/// More than one block of a copy.
const std::string precious(70'000, 'p');

struct Case {
  std::string_view script;
  /// The file that holds `precious` before, and the one that is to hold it after.
  const char* source;
  const char* destination;
  bool moves;
};

// `far` is on another file system, if there is one.
constexpr Case cases[] = {
    {"cp f new", "f", "new", false},
    {"cp -f f old", "f", "old", false},
    {"cp -a d new", "d/s/f", "new/s/f", false},
    {"mv f old", "f", "old", true},
    {"mv f far/old", "f", "far/old", true},
    {"mv old d far", "d/s/f", "far/d/s/f", true},
    {"ln -sf f link", "f", "link", false},
    {"t=`{mktemp -p .} && cp f $t && chmod 600 $t && touch $t && mv $t old", "f", "old", false},
    {"mkdir -p -m 777 a/b && cp f a/b && cmp -s f a/b/f && rm -r f", "f", "a/b/f", true},
    {"ln f new && rm f", "f", "new", true},
    {"cp -r d new && chmod -R go-r new && du -s new && rm -r d", "d/s/f", "new/s/f", true},
    {"cat f >new && mv new old && rm f", "f", "old", true},
    {"tee new <f >/dev/null && rm f", "f", "new", true},
    {"sed -n 'w new' f && rm f", "f", "new", true},
    // gawk takes no notice of a failure to close a file, and so neither does its tool.
    {R"(mawk '{printf "%s", $0 >"new"}' f && rm f)", "f", "new", true},
    {R"(gawk '{printf "%s", $0 >"new"} close("new") {print 1 >"/dev/stderr"; exit 1}' f && rm f)",
     "f", "new", true},
};

#ifdef RC_SANITIZE
constexpr long stride = 5;
#else
constexpr long stride = 1;
#endif

bool isPrecious(const char* path) {
  std::ostringstream text;
  text << std::ifstream(path).rdbuf();
  return text.view() == precious;
}

class FileTools : public ::testing::Test {
protected:
  void SetUp() override {
    ASSERT_TRUE(mkdtemp(far_.data()));
    if (!mkdtemp(near_.data()))
      near_ = far_;
  }
  void TearDown() override {
    fs::current_path("/");
    fs::remove_all(near_);
    fs::remove_all(far_);
  }

  void plant() const {
    fs::current_path(near_);
    for (const std::string& folder : {near_ + "/here", far_ + "/there"}) {
      fs::remove_all(folder);
      fs::create_directory(folder);
      std::ofstream(folder + "/old") << "old\n";
    }
    fs::current_path("here");
    fs::create_directories("d/s");
    fs::create_symlink(far_ + "/there", "far");
    fs::create_symlink("old", "link");
    fs::create_symlink("s/f", "d/link");
    for (const char* path : {"f", "d/s/f"})
      std::ofstream(path) << precious;
  }

  /// Requires `isAcceptable` of each run that has not done its work, or has failed.
  template <class Judge> void tryEachStep(Trial trial, Judge isAcceptable, long gap = stride) {
    for (const Case& each : cases) {
      trial.script = each.script;
      for (trial.step = 0;; trial.step += gap) {
        plant();
        const Result result = run(trial);
        SCOPED_TRACE(std::string(each.script) + ", step " + std::to_string(trial.step) + ": code " +
                     std::to_string(result.code) + ", " + result.errors);
        const bool arrived = isPrecious(each.destination);
        ASSERT_EQ(result.accident, "");
        ASSERT_TRUE(isPrecious(each.source) || (each.moves && arrived));
        ASSERT_TRUE(fs::is_symlink("link"));
        const bool isDone = result.code == 0 && arrived && fs::exists(each.source) != each.moves;
        ASSERT_TRUE(isDone || (result.struck && isAcceptable(result)));
        if (!result.struck)
          break;
      }
      EXPECT_GT(trial.step, 0) << each.script;
    }
  }

private:
  std::string near_ = "/dev/shm/rcc-faults-XXXXXX";
  std::string far_ = ::testing::TempDir() + "rcc-faults-XXXXXX";
};

bool isReported(const Result& result) { return result.code != 0 && !result.errors.empty(); }

TEST_F(FileTools, RefusalsAreReported) { tryEachStep({.fault = Fault::Refused}, isReported); }

TEST_F(FileTools, RefusalsAreReportedWithNoRealProgram) {
  tryEachStep({.fault = Fault::Refused, .tools = ToolMode::Gnu},
              [](const Result& result) { return result.code != 0; });
}

TEST_F(FileTools, InterruptedCallsAreRepeated) {
  tryEachStep({.fault = Fault::Interrupted}, [](const Result&) { return false; }, 3 * stride);
}

TEST_F(FileTools, ASignalEndsTheScript) {
  tryEachStep({.fault = Fault::Signal, .prologue = "fn sigexit {}"},
              [](const Result& result) { return result.code == 128 + SIGTERM; });
}

} // namespace
} // namespace rc::testing
