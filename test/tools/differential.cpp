// Compares the tools with the real programs.
// Usage: tools_differential gnu|9base|plan9port [SCALE [SEED [TOOL]]]
// $RCC_TEST_LOCALE replaces C.UTF-8 as the locale that is tried besides C.

#include "test/tools/scratch.h"

#include <unistd.h>

#include <cstdio>
#include <cstdlib>

namespace rc::tools::testing {
namespace {

constexpr int skipped = 77;
constexpr int trialsPerWeight = 24;

std::string shown(std::string_view text) {
  std::string result = "'";
  for (const unsigned char byte : text.substr(0, 200)) {
    char escape[8];
    std::snprintf(escape, sizeof escape, byte >= ' ' && byte <= '~' ? "%c" : "\\%03o", byte);
    result += byte == '\n' ? "\\n" : escape;
  }
  return result + (text.size() > 200 ? "'... (" + std::to_string(text.size()) + " bytes)" : "'");
}

void show(const char* who, const Effects& effects) {
  std::printf("  %s: code %d, out %s, errors %s, %zu unread %s\n", who, effects.code.value_or(-999),
              shown(effects.out).c_str(), shown(effects.errors).c_str(), effects.unread.size(),
              effects.tree.c_str());
}

class Comparison {
public:
  Comparison(Dialect dialect, std::string folder) : dialect_(dialect), folder_(std::move(folder)) {
    const char* locale = std::getenv("RCC_TEST_LOCALE");
    utf8_ = {std::string("LANG=") + (locale ? locale : "C.UTF-8")};
    if (const char* path = std::getenv("LOCPATH"))
      utf8_.push_back(std::string("LOCPATH=") + path);
  }

  int failures = 0;

  void tryCommonForms() {
    const bool gnu = dialect_ == Dialect::Gnu;
    Trial trial{.environment = {"LANG=C.UTF-8"}};
    trial.input = "Title\n====\n\n<p><title> A b </title>\n/Docs/a_5/index.html?x\nb|1\n"
                  "sites/blog/2026/12/25/a-b/\n./a.md*\n[x] y\n";
    trial.input += gnu ? "" : "sites/café/1.txt\n";
    for (const std::string_view form : gnu ? commonGnuForms : commonPlan9Forms) {
      trial.command = split(form, '`');
      if (exists(trial.command[0]) && !compare(trial))
        fail(trial, "a common form was declined");
    }
  }

  void tryGenerated(const Generator& generator, int scale, std::uint64_t seed) {
    if (!exists(generator.tool))
      return;
    const bool gnu = dialect_ == Dialect::Gnu;
    Random random(seed);
    const int count = generator.weight * trialsPerWeight * scale;
    int compared = 0;
    for (int index = 0; index < count; ++index) {
      Trial trial{{std::string(generator.tool)}, generator.makeInput(random)};
      generator.addArguments(random, gnu, trial.command);
      trial.feed = random.oneIn(2) ? Feed::Memory : random.oneIn(2) ? Feed::Stream : Feed::File;
      trial.discardsErrors = random.oneIn(3);
      // A standalone Plan 9 tool does without the real one's limits, and so differs by design.
      trial.standalone = gnu && random.oneIn(6);
      if (!trial.standalone && random.oneIn(2))
        trial.environment = utf8_;
      if (random.oneIn(30))
        trial.environment.emplace_back("POSIXLY_CORRECT=1");
      compared += compare(trial);
    }
    std::printf("%-10s compared %d of %d\n", std::string(generator.tool).c_str(), compared, count);
    failures += compared == 0;
  }

private:
  std::string pathOf(std::string_view tool) const { return folder_ + std::string(tool); }
  bool exists(std::string_view tool) const {
    return find(tool)->in(dialect_) && access(pathOf(tool).c_str(), X_OK) == 0;
  }

  /// False if the tool declined.
  bool compare(const Trial& trial) {
    Effects ours;
    try {
      ours = scratch_.runTool(trial, dialect_);
    } catch (const Interrupted&) {
      return false;
    }
    Effects real = ours.code ? scratch_.runProgram(trial, pathOf(trial.command[0]))
                             : scratch_.untouched(trial);
    if (trial.standalone && !ours.errors.empty() && !real.errors.empty())
      real.errors = ours.errors; // It words its own messages.
    if (ours != real) {
      fail(trial, ours.code ? "the results differ" : "the tool declined too late");
      show("ours", ours);
      show("real", real);
    }
    return ours.code.has_value();
  }

  void fail(const Trial& trial, const char* why) {
    ++failures;
    std::printf("%s:", why);
    for (const std::string& entry : trial.environment)
      std::printf(" %s", entry.c_str());
    for (const std::string& word : trial.command)
      std::printf(" %s", shown(word).c_str());
    constexpr const char* feeds[] = {"memory", "stream", "file"};
    std::printf("%s\n  from %s %s\n", trial.standalone ? " (standalone)" : "",
                feeds[static_cast<int>(trial.feed)], shown(trial.input).c_str());
  }

  Dialect dialect_;
  std::string folder_;
  std::vector<std::string> utf8_;
  Scratch scratch_;
};

int run(const std::vector<std::string>& words) {
  const char* plan9port = std::getenv("RCC_PLAN9PORT");
  if (words[0] == "plan9port" && !plan9port)
    return skipped;
  Comparison comparison =
      words[0] == "plan9port" ? Comparison(Dialect::Plan9port, std::string(plan9port) + "/bin/")
      : words[0] == "9base"   ? Comparison(Dialect::NineBase, "/usr/lib/plan9/bin/")
                              : Comparison(Dialect::Gnu, "/usr/bin/");
  comparison.tryCommonForms();
  for (const auto* family : {&generators, &searchGenerators})
    for (const Generator& generator : *family)
      if (words.size() < 4 || words[3] == generator.tool)
        comparison.tryGenerated(generator, words.size() > 1 ? std::stoi(words[1]) : 1,
                                words.size() > 2 ? std::stoull(words[2]) : 1);
  std::printf("%d failures\n", comparison.failures);
  return comparison.failures == 0 ? 0 : 1;
}

} // namespace
} // namespace rc::tools::testing

int main(int argc, char** argv) {
  return argc < 2 ? 2 : rc::tools::testing::run({argv + 1, argv + argc});
}
