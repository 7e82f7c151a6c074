// grep and sed in surroundings that the comparison with the real programs does not make.
#include "test/tools/memory_invocation.h"

#include <gtest/gtest.h>

namespace rc::tools::testing {
namespace {

using namespace std::string_literals;
using Words = std::vector<std::string>;

MemoryInvocation onStream(Dialect dialect, std::string input, std::size_t chunk = 5) {
  MemoryInvocation call;
  call.dialect = dialect;
  call.in.text = std::move(input);
  call.in.peekable = false;
  call.in.chunk = chunk;
  return call;
}

TEST(Search, HowAStreamIsCutIntoReadsDoesNotShow) {
  std::string input;
  for (int line = 0; line < 500; ++line)
    input += std::to_string(line * 7919 % 1000) + (line % 50 == 0 ? " é\303\n" : " ab\n");
  input += "é";
  const Words commands[] = {{"grep", "-n", "[0-9]7"}, {"grep", "-vc", "^1"},
                            {"sed", "s/77/x/;$="},    {"sed", "$!N;P;D"},
                            {"sed", "/^99/,/^1/d;n"}, {"sed", "-n", "400{x;p;};/é/h"}};
  for (const Dialect dialect : {Dialect::Gnu, Dialect::NineBase}) {
    for (const Words& words : commands) {
      MemoryInvocation whole = onStream(dialect, input, SIZE_MAX);
      ASSERT_EQ(whole.run(words), 0) << words.back();
      for (const std::size_t chunk : {1, 7, 600}) {
        MemoryInvocation call = onStream(dialect, input, chunk);
        EXPECT_EQ(call.run(words), 0);
        EXPECT_TRUE(call.out == whole.out) << words.back() << " by " << chunk;
      }
    }
  }
}

TEST(Search, GrepReadsOnWhereTheRealOneDoes) {
  const struct {
    Dialect dialect;
    const char* option;
    bool readsOn;
  } cases[] = {{Dialect::NineBase, "-s", true},  {Dialect::NineBase, "-l", true},
               {Dialect::Plan9port, "-q", true}, {Dialect::Gnu, "-h", true},
               {Dialect::Gnu, "-q", false},      {Dialect::Gnu, "-l", false}};
  for (const auto& [dialect, option, readsOn] : cases) {
    MemoryInvocation call = onStream(dialect, "a\0\nmore\nand more\n"s);
    EXPECT_EQ(call.run({"grep", option, "a"}), 0);
    EXPECT_EQ(call.in.rest().empty(), readsOn) << option;
  }
}

TEST(Search, AFailedReadGivesTheRealExitCode) {
  const struct {
    Dialect dialect;
    Words words;
    int code;
    bool complains;
  } cases[] = {{Dialect::Gnu, {"grep", "a"}, 2, true},
               {Dialect::Gnu, {"grep", "-s", "a"}, 2, false},
               {Dialect::Gnu, {"sed", "p"}, 4, true},
               {Dialect::NineBase, {"grep", "a"}, 1, true},
               {Dialect::NineBase, {"sed", "p"}, 0, false}};
  for (const auto& [dialect, words, code, complains] : cases) {
    MemoryInvocation call = onStream(dialect, "");
    call.standalone = true;
    call.in.status.st_mode = S_IFDIR;
    EXPECT_EQ(call.run(words), code) << words[0];
    EXPECT_EQ(!call.errors.empty(), complains) << words[0];
  }
}

TEST(Search, GrepDoesNotFeedOnItsOwnOutput) {
  struct WritesToF : MemoryInvocation {
    int describe(int, struct stat& result) override { return files().status("f", result); }
  } call;
  call.standalone = true;
  call.files().texts["f"] = "a\n";
  EXPECT_EQ(call.run({"grep", "a", "f"}), 2);
  EXPECT_EQ(call.out + call.errors, "grep: f: input file is also the output\n");
  EXPECT_EQ(call.run({"grep", "-c", "a", "f"}), 0);
}

TEST(Search, Plan9sSedKeepsALineThatWouldCrashTheRealOne) {
  const std::string line(5000, 'a');
  MemoryInvocation call = onStream(Dialect::NineBase, line + '\n', SIZE_MAX);
  EXPECT_EQ(call.run({"sed", "s/.*/&&/"}), 0);
  EXPECT_TRUE(call.out == line + line + '\n');
  EXPECT_EQ(call.errors, "sed: Output line too long.\n");

  call = onStream(Dialect::NineBase, line + '\n');
  call.in.peekable = true;
  EXPECT_EQ(call.run({"sed", "s/.*/&&/"}), declined);
}

/// The start of glibc's archive, with one name in its table.
std::string archiveOf(const std::string& name) {
  const std::uint32_t words[] = {0xde020109, 0, 28, 1, 2, 52, 16, 0, 0, 0, 1, 52, 100};
  return std::string(reinterpret_cast<const char*>(words), sizeof words) + name + '\0';
}

TEST(Search, AStreamIsMatchedByCharactersOnlyInAnInstalledLocale) {
  const auto run = [](const Words& words, const char* installed, const char* time = "C") {
    MemoryInvocation call = onStream(Dialect::Gnu, "é\nſ\né\377\n", SIZE_MAX);
    call.variables = {{"LANG", "en_NZ.UTF-8"}, {"LC_TIME", time}};
    call.files().texts["/usr/lib/locale/locale-archive"] = archiveOf(installed);
    return call.run(words) ? call.out + call.errors : "declined";
  };
  EXPECT_EQ(run({"grep", "^.$"}, "en_IE.utf8"), "declined");
  EXPECT_EQ(run({"grep", "^.$"}, "en_NZ.utf8"), "é\nſ\n");
  EXPECT_EQ(run({"grep", "^.$"}, "en_NZ.utf8", "de_DE.UTF-8"), "declined");
  EXPECT_EQ(run({"grep", "-i", "S"}, "en_NZ.utf8"), "ſ\n");
  EXPECT_EQ(run({"grep", "é"}, "en_NZ.utf8"), "é\ngrep: (standard input): binary file matches\n");
  EXPECT_EQ(run({"sed", "s/[éx]/e/"}, "en_NZ.utf8"), "e\nſ\ne\377\n");
  EXPECT_EQ(run({"grep", "[[:alpha:]]"}, "en_NZ.utf8"), "declined");
}

} // namespace
} // namespace rc::tools::testing
