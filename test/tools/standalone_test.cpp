// What the comparison with real programs cannot show: errors that a tool words itself, input that
// is too big to peek at, the locales that are not installed, and `supports`.

#include "runtime/tools/supports.h"
#include "test/tools/memory_invocation.h"

#include <gtest/gtest.h>

namespace rc::tools::testing {
namespace {

using Words = std::vector<std::string>;
constexpr Dialect gnu = Dialect::Gnu;
constexpr Dialect plan9 = Dialect::Plan9port;

MemoryInvocation prepare(Dialect dialect, bool standalone, std::string_view input = "") {
  MemoryInvocation call;
  call.dialect = dialect;
  call.standalone = standalone;
  call.files().texts["f"] = "a\n";
  call.in.text = input;
  return call;
}

TEST(Tools, ErrorsAreDeclinedUnlessStandalone) {
  const std::string missing = ": No such file or directory\n";
  const struct {
    Dialect dialect;
    Words words;
    int code;
    std::string out;
    std::string errors;
  } cases[] = {
      {gnu, {"cat", "f", "x", "f"}, 1, "a\na\n", "cat: x" + missing},
      {gnu, {"cat", "."}, 1, "", "cat: .: Is a directory\n"},
      {plan9, {"cat", "f", "x", "f"}, 1, "a\n", "cat: can't open x" + missing},
      {gnu, {"test", "a", "-lt", "1"}, 2, "", "test: invalid integer: a\n"},
      {gnu, {"[", "a"}, 2, "", "[: missing ']'\n"},
      {plan9, {"test", "-f"}, 1, "", "test: argument expected\n"},
      {gnu, {"expr", "1", "/", "0"}, 2, "", "expr: division by zero\n"},
      {gnu, {"expr", "a", "+", "1"}, 2, "", "expr: non-integer argument\n"},
      {gnu, {"basename"}, 1, "", "basename: missing operand\n"},
      {gnu, {"printf", "%d", "1x"}, 1, "1", "printf: '1x': expected a number that is in range\n"},
      {plan9, {"seq", "1", "0", "2"}, 1, "", "seq: zero increment\n"},
      {gnu, {"tr", "a"}, 1, "", "tr: wrong number of operands\n"},
      {gnu, {"grep", "a", "x", "f"}, 2, "f:a\n", "grep: x" + missing},
      {plan9, {"grep", "a", "x", "f"}, 0, "f:a\n", "grep: can't open x" + missing},
      {gnu, {"sed", "p", "x", "f"}, 2, "a\na\n", "sed: x" + missing},
      {plan9, {"sed", "p", "f", "x"}, 1, "a\na\n", "sed: can't open x" + missing},
      {plan9, {"read", "x"}, 1, "", "read: can't open x" + missing},
      {plan9, {"mtime", "x"}, 1, "", "stat x" + missing},
      {gnu, {"rm", "x"}, 1, "", "rm: cannot remove 'x'" + missing},
      {plan9, {"mkdir", "-p", "x"}, 1, "", "mkdir: can't create x: Read-only file system\n"},
  };
  for (const auto& [dialect, words, code, out, errors] : cases) {
    SCOPED_TRACE(::testing::PrintToString(words));
    MemoryInvocation alone = prepare(dialect, true);
    EXPECT_EQ(alone.run(words), code);
    EXPECT_EQ(alone.out, out);
    EXPECT_EQ(alone.errors, errors);
    MemoryInvocation imitating = prepare(dialect, false);
    EXPECT_EQ(imitating.run(words), declined);
    EXPECT_TRUE(imitating.mayDecline());
  }
}

TEST(Tools, StandaloneStreamsAreReadInBoundedMemory) {
  std::string input;
  for (int line = 0; line < 30'000; ++line)
    input += "caf\xc3\xa9 \xff line\n";
  input += "end";
  const struct {
    Words words;
    std::string out;
  } cases[] = {
      {{"sed", "-n", "1s/(..) ./\\1/p; $="}, "caf\xc3\xa9 line\n30001\n"},
      {{"grep", "-c", "^caf. "}, "30000\n"},
      {{"tr", "-cd", "d"}, "d"},
      {{"wc", "-lw"}, "  30000   90001\n"},
      {{"tail", "-1"}, "end"},
  };
  for (const auto& [words, out] : cases) {
    MemoryInvocation call = prepare(plan9, true, input);
    call.in.peekable = false;
    call.in.chunk = 1001;
    call.allocationBudget = input.size() / 2;
    EXPECT_EQ(call.run(words), 0) << words[0];
    EXPECT_EQ(call.out, out);
  }
}

TEST(Tools, NothingCopiesAFileOntoItself) {
  struct AppendsToF : MemoryInvocation {
    int describe(int, struct stat& result) override { return files().status("f", result); }
  } call;
  call.files().texts["f"] = "a\n";
  EXPECT_EQ(call.run({"cat", "f"}), declined);
  EXPECT_EQ(call.run({"sed", "p", "f", "f"}), declined);
  call.standalone = true;
  EXPECT_EQ(call.run({"cat", "f"}), 1);
  EXPECT_EQ(call.out + call.errors, "cat: f: input file is output file\n");
}

TEST(Tools, TheLocaleLimitsWhatIsImitated) {
  const struct {
    const char* locale;
    Words words;
    const char* input;
    bool runs;
  } cases[] = {
      {"en_US.UTF-8", {"sed", "s/[a-z]/x/"}, "a\n", true},
      {"en_US.UTF-8", {"sed", "s/[A-z]/x/"}, "a\n", false},
      {"en_US.UTF-8", {"sed", "s/./x/"}, "é\n", false},
      {"en_US.UTF-8", {"sed", "s,.*/,,"}, "é/é\n", true},
      {"en_US.UTF-8", {"sed", "s,.*/,,"}, "\xff/\n", false},
      {"en_US.UTF-8", {"sort"}, "a\n", false},
      {"en_US.UTF-8", {"expr", "a", "<", "B"}, "", false},
      {"C.UTF-8", {"sort"}, "a\n", true},
      {"C.UTF-8", {"wc", "-w"}, "é\n", false},
      {"cs_CZ.UTF-8", {"grep", "^[^a]$"}, "ch\n", false},
      {"tr_TR.UTF-8", {"grep", "-i", "I"}, "i\n", false},
      {"tr_TR.UTF-8", {"grep", "I"}, "i\n", true},
      {"de_DE.UTF-8", {"printf", "%f", "1"}, "", false},
      {"ja_JP.SJIS",
       {"grep", "A"},
       "\x83"
       "A\n",
       false},
  };
  for (const auto& [locale, words, input, runs] : cases) {
    MemoryInvocation call = prepare(gnu, false, input);
    call.variables["LANG"] = locale;
    EXPECT_EQ(call.run(words) != declined, runs) << locale << ' ' << words.back();
    call = prepare(gnu, false, input);
    call.variables = {{"LANG", locale}, {"LC_ALL", "C"}};
    EXPECT_NE(call.run(words), declined) << words.back();
  }
}

TEST(Tools, DateNeedsAZoneThatItKnows) {
  MemoryInvocation call = prepare(plan9, false);
  EXPECT_EQ(call.run({"date"}), 0);
  EXPECT_EQ(call.out, "Sun Sep  9 01:46:40 GMT 2001\n");
  call.files().texts["/etc/localtime"] = "TZif2 cut short";
  EXPECT_EQ(call.run({"date"}), declined);
}

TEST(Tools, AnEndlessSedLoopCanBeInterrupted) {
  MemoryInvocation call = prepare(gnu, false, "a\n");
  call.writeBudget = 100;
  EXPECT_THROW(call.run({"sed", ":a;ba"}), Interrupted);
}

TEST(Tools, SupportsTellsTheForms) {
  const struct {
    Dialect dialect;
    std::vector<std::string_view> words;
    bool supported;
  } cases[] = {
      {gnu, {"cat", "x"}, true},
      {gnu, {"cat", "-n", "x"}, false},
      {plan9, {"cat", "-n"}, true},
      {gnu, {"sed", "s/a/b/", "x"}, true},
      {gnu, {"sed", "-i", "s/a/b/", "x"}, false},
      {plan9, {"sed", "l"}, false},
      {gnu, {"seq", "999999999999"}, true},
      {gnu, {"seq", "-f%g", "1"}, false},
      {gnu, {"printf", "a%q"}, false},
      {gnu, {"test", "-f", "x", "-a", "-O", "x"}, false},
      {gnu, {"expr", "1", "/", "0"}, true},
      {plan9, {"expr", "1"}, false},
      {plan9, {"ls", "-l"}, false},
      {plan9, {"mkdir", "-p", "a/b"}, true},
  };
  for (const auto& [dialect, words, supported] : cases)
    EXPECT_EQ(supports(*find(words[0]), dialect, std::span(words).subspan(1)), supported)
        << words[0] << ' ' << words[1];
}

} // namespace
} // namespace rc::tools::testing
