// Compares the tools with the real programs.
// Usage: tools_differential gnu|9base|plan9port [SCALE [SEED [TOOL]]]
// $RCC_TEST_LOCALE replaces C.UTF-8 as the locale that is tried besides C.
// $RCC_TEST_GNU replaces /usr/bin as the folder of GNU's programs, for trying another version.

#include "runtime/text/text.h"
#include "test/tools/scratch.h"

#include <fcntl.h>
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
              shown(effects.tree).c_str());
}

class Folder final : public ProgramFiles {
public:
  explicit Folder(std::string path) : path_(std::move(path)) {}
  Folder(const Folder&) = delete;
  ~Folder() { close(descriptor_); }

  bool open(std::string_view name) override {
    close(descriptor_);
    descriptor_ = ::open((path_ + std::string(name)).c_str(), O_RDONLY | O_CLOEXEC);
    return descriptor_ >= 0;
  }
  bool read(std::uint64_t offset, void* buffer, std::size_t size) override {
    return pread(descriptor_, buffer, size, static_cast<off_t>(offset)) == static_cast<long>(size);
  }

private:
  std::string path_;
  int descriptor_ = -1;
};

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
      if (choose(trial.command[0]) && !compare(trial) && isUsual(trial.command[0]))
        fail(trial, "a common form was declined");
    }
  }

  void tryGenerated(const Generator& generator, int scale, std::uint64_t seed) {
    if (!choose(generator.tool))
      return;
    const bool gnu = dialect_ == Dialect::Gnu;
    Random random(seed);
    const int count = generator.weight * trialsPerWeight * scale;
    int compared = 0;
    for (int index = 0; index < count; ++index) {
      Trial trial{{std::string(generator.tool)}, generator.makeInput(random)};
      generator.addArguments(random, gnu, trial.command);
      if (generator.makeVariables)
        trial.environment = generator.makeVariables(random);
      surround(random, trial);
      compared += compare(trial);
    }
    std::printf("%-10s compared %d of %d\n", std::string(generator.tool).c_str(), compared, count);
    failures += compared == 0 && isUsual(generator.tool);
  }

private:
  void surround(Random& random, Trial& trial) {
    constexpr Feed feeds[] = {Feed::Memory, Feed::Memory, Feed::Memory, Feed::File,
                              Feed::File,   Feed::Stream, Feed::Stream, Feed::Trickle};
    trial.feed = feeds[random.below(std::size(feeds))];
    // What grep prints before it meets a NUL depends on how the input arrives.
    if (trial.feed == Feed::Trickle && contains(trial.input, '\0'))
      trial.feed = Feed::Stream;
    // Enough to cross the buffers of the real programs, in which they leave input unread.
    if (const std::string unit = trial.input; !unit.empty() && random.oneIn(25))
      for (const std::size_t size = random.below(60'000); trial.input.size() + unit.size() < size;)
        trial.input += unit;
    constexpr mode_t masks[] = {0, 027, 077, 0222};
    if (random.oneIn(4))
      trial.creationMask = masks[random.below(std::size(masks))];
    trial.discardsErrors = random.oneIn(3);
    trial.standalone = random.oneIn(6) && mayStandAlone(trial);
    if (!trial.standalone && random.oneIn(2))
      trial.environment.insert(trial.environment.end(), utf8_.begin(), utf8_.end());
    if (random.oneIn(30))
      trial.environment.emplace_back("POSIXLY_CORRECT=1");
  }

  /// A standalone tool imitates one version, and does without the limits and the faults of Plan 9's
  /// programs. It declines most of those when it is not standalone. The file `g` lacks a newline.
  bool mayStandAlone(Trial trial) {
    trial.feed = Feed::Memory; // On a stream it is soon too late to decline.
    if (dialect_ == Dialect::Gnu)
      return isUsual(trial.command[0]);
    return isUtf8(trial.input, 3) && !contains(trial.input, '\0') &&
           longestLine(trial.input) < 4000 && trial.input.ends_with('\n') &&
           std::ranges::count(trial.command, "g") == 0 &&
           imitate(trial).value_or(Effects()).code.has_value();
  }

  /// Nothing if the tool seems endless.
  std::optional<Effects> imitate(const Trial& trial) {
    try {
      return scratch_.runTool(trial, dialect_, release_);
    } catch (const Interrupted&) {
      return std::nullopt;
    }
  }

  /// For any other version, a tool may decline everything.
  bool isUsual(std::string_view tool) const {
    return dialect_ != Dialect::Gnu || release_.version == usualRelease(tool).version;
  }

  std::string pathOf(std::string_view tool) const { return folder_ + std::string(tool); }

  /// Whether there is a program to compare with. If so, `release_` becomes what it is.
  bool choose(std::string_view tool) {
    if (!find(tool)->in(dialect_) || access(pathOf(tool).c_str(), X_OK) != 0)
      return false;
    Folder folder(folder_);
    const std::optional<Release> release = recognise(folder, tool, tool);
    if (!release) {
      std::printf("%s is not recognised\n", pathOf(tool).c_str());
      ++failures;
    }
    release_ = release.value_or(Release());
    return release.has_value();
  }

  /// False if the tool declined.
  bool compare(const Trial& trial) {
    const std::optional<Effects> imitation = imitate(trial);
    if (!imitation)
      return false;
    const Effects& ours = *imitation;
    Effects real = ours.code ? scratch_.runProgram(trial, pathOf(trial.command[0]))
                             : scratch_.untouched(trial);
    if (trial.standalone && !ours.errors.empty() && !real.errors.empty())
      real.errors = ours.errors; // It words its own messages.
    // The real program was given its input all at once, and takes more of it in one read.
    if (trial.feed == Feed::Trickle && ours.code && !ours.unread.empty())
      real.unread = ours.unread;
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
    constexpr const char* feeds[] = {"memory", "stream", "trickle", "file"};
    std::printf("%s\n  umask %o, from %s %s\n", trial.standalone ? " (standalone)" : "",
                trial.creationMask, feeds[static_cast<int>(trial.feed)],
                shown(trial.input).c_str());
  }

  Dialect dialect_;
  std::string folder_;
  Release release_;
  std::vector<std::string> utf8_;
  Scratch scratch_;
};

int run(const std::vector<std::string>& words) {
  const char* plan9port = std::getenv("RCC_PLAN9PORT");
  if (words[0] == "plan9port" && (!plan9port || !*plan9port))
    return skipped;
  const char* gnu = std::getenv("RCC_TEST_GNU");
  Comparison comparison =
      words[0] == "plan9port" ? Comparison(Dialect::Plan9port, std::string(plan9port) + "/bin/")
      : words[0] == "9base"   ? Comparison(Dialect::NineBase, "/usr/lib/plan9/bin/")
                              : Comparison(Dialect::Gnu, std::string(gnu ? gnu : "/usr/bin") + '/');
  comparison.tryCommonForms();
  for (const auto* family : {&generators, &searchGenerators, &textGenerators})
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
