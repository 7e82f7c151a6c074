// What the comparison with glibc cannot show: other syntaxes, traits, and big subjects.
#include "runtime/regex/regex.h"
#include "test/tools/memory_invocation.h"

#include <gtest/gtest.h>

#include <random>

namespace rc::regex {
namespace {

/// The match and each group in brackets, or "none" or "faulty".
std::string outcome(std::string_view text, Options options, std::string_view subject) {
  const auto regex = Regex::parse(text, options);
  if (!regex)
    return "faulty";
  std::vector<Span> spans(regex->traits().groups + 1);
  spans[0] = regex->search(subject);
  if (!spans[0])
    return "none";
  regex->divide(subject, spans);
  std::string shown;
  for (const Span span : spans)
    shown += span ? '[' + std::string(span.in(subject)) + ']' : "-";
  return shown;
}

const Options extended{Syntax::SedExtended};
const Options gawk{Syntax::Awk};
const Options mawk{Syntax::OldMawk};
const Options plan9Awk{Syntax::Plan9Awk, Encoding::Utf8};
const Options plan9Sed{Syntax::Plan9Sed, Encoding::Utf8};

TEST(Regex, EachSyntaxMatchesAsItsProgramDoes) {
  const struct {
    const char* text;
    Options options;
    const char* subject;
    const char* expected;
  } cases[] = {
      {"a{2}", gawk, "aa{2}", "[aa]"},
      {"a{2}", mawk, "aa{2}", "[a{2}]"},
      {"a{", gawk, "a{", "[a{]"},
      {R"([a\]\t]+\101\/)", mawk, "x]a\tA/", "[]a\tA/]"},
      {R"(\w\y)", gawk, "wy", "[y]"},
      {R"(\w\y)", mawk, "wy", "[wy]"},
      {"a.b", mawk, "a\nb", "[a\nb]"},
      {"a.b", plan9Awk, "a\nb", "none"},
      {"^b$", plan9Awk, "a\nb\nc", "[b]"},
      {"[^a-zа-я]+", plan9Sed, "мирЯ€z", "[Я€]"},
      {"a.b", plan9Awk, "a\377b", "[a\377b]"},
      {"a.b", {Syntax::SedBasic, Encoding::Utf8}, "a\377b", "none"},
      {"a....b", {Syntax::Plan9Awk, Encoding::ShortUtf8}, "a😀b", "[a😀b]"},
      {"(a|ab)(c|bcd)(d*)", extended, "abcd", "[abcd][a][bcd][]"},
      {"(a|ab)(c|bcd)(d*)", plan9Sed, "abcd", "[abcd][a][bcd][]"},
      {"(a|ab)(b*)", extended, "abb", "[abb][a][bb]"},
      {"(a|ab)(b*)", plan9Sed, "abb", "[abb][ab][b]"},
      {"([^b]+.[^a]+|.)([^a]?.*)", plan9Sed, "abbbbaab", "[abbbbaab][abbb][baab]"},
      {"(a)|b", extended, "b", "[b]-"},
      {R"((a)\1)", extended, "aa", "faulty"},
      {"(a{999}){999}", extended, "a", "faulty"},
      {"[b-a]", extended, "a", "faulty"},
  };
  for (const auto& [text, options, subject, expected] : cases)
    EXPECT_EQ(outcome(text, options, subject), expected) << text;
  EXPECT_EQ(outcome(std::string(100'000, '('), extended, ""), "faulty");
}

TEST(Regex, FormsOnWhichAwksDisagreeAreMarked) {
  for (const char* text :
       {"a|", "()", "*a", "a{,2}", R"(\w)", R"(\<a)", R"(\056)", "a)", "(^a|b)+"})
    EXPECT_TRUE(Regex::parse(text, gawk)->traits().isDisputed) << text;
  for (const char* text : {"", "^[ \t]*#", R"(\.(c|h)$)", "[[:alpha:]_]+", R"(\/\n)", "a{"})
    EXPECT_FALSE(Regex::parse(text, gawk)->traits().isDisputed) << text;
}

TEST(Regex, MatchesThatMawkMayMissAreMarked) {
  const auto isMarked = [](const std::string& text, Syntax syntax) {
    return Regex::parse(text, {syntax})->traits().hasDisputedExtent;
  };
  for (const Syntax syntax : {Syntax::OldMawk, Syntax::NewMawk}) {
    for (const char* text : {"a|a|ab", "a|a.?", ".*a+", "(b+|a+)*", "(.c|.c)?", "a*|b*", "(a*)*",
                             "^a*|^ac?", "a|a$|^b*c", "(c+|a).*", ".*a+.*"})
      EXPECT_TRUE(isMarked(text, syntax)) << text;
    for (const char* text : {"a|ab|abc", "^ *| *$", "(^ +)|( +$)", "(ab|ac)+", "^.*a+$", ".*a.*",
                             "[0-9]+.*", " *#.*$", "(^|,) *", R"(-?[0-9]+(\.[0-9]+)?)"})
      EXPECT_FALSE(isMarked(text, syntax)) << text;
    std::string doubling;
    for (int count = 0; count < 60; ++count)
      doubling += "(a?|b?)";
    EXPECT_TRUE(isMarked(doubling, syntax));
  }
  EXPECT_TRUE(isMarked("b|b.+$", Syntax::NewMawk));
  EXPECT_FALSE(isMarked("b|b.+$", Syntax::OldMawk));
  EXPECT_TRUE(Regex::parse("(a*b+)*", mawk)->traits().isDisputed);
  EXPECT_FALSE(Regex::parse("(a+b*)*", mawk)->traits().isDisputed);
}

TEST(Regex, ALongMatchIsDividedAsAShortOneIs) {
  const std::string filler(100'000, 'x');
  const std::string divided = '[' + filler + "=1=1;][" + filler + "=1][1][]-";
  for (const Options options : {extended, plan9Sed})
    EXPECT_TRUE(outcome("^(.*)=(1|12)(2*)(y)?;$", options, filler + "=1=1;") == divided);
}

TEST(Regex, ALiteralIsFoundAmongNearMisses) {
  std::string subject(5000, 'z');
  for (const std::size_t at : {0, 15, 16, 17, 2500, 4994}) {
    subject.replace(at, 6, "zzzez ");
    EXPECT_EQ(Regex::parse("zzzez ", extended)->search({subject}).begin, at);
    EXPECT_EQ(Regex::parse("[ey]z ", extended)->search({subject}).begin, at + 3);
    subject.replace(at, 6, "zzzzzz");
  }
}

struct Patience {
  void poll() {
    if (--left == 0)
      throw tools::testing::Interrupted();
  }
  int left;
};

// Half a million states could be reached here, of which few fit.
TEST(Regex, AnExplosiveExpressionKeepsToItsRoomAndCanBeInterrupted) {
  std::minstd_rand random;
  std::string subject;
  while (subject.size() < 60'000)
    subject += "ab"[random() / 7 % 2];
  subject += "abbbbbbbbbbbbbbbbbbc";
  const auto regex = Regex::parse("[ab]*a[ab]{18}[cd]", extended);
  Patience patience{3};
  EXPECT_THROW(regex->matches(subject, patience), tools::testing::Interrupted);

  tools::testing::allocationLimit = 2 << 20;
  EXPECT_EQ(regex->search({subject}), (Span{0, subject.size()}));
  EXPECT_FALSE(regex->matches(std::string_view(subject).substr(0, 60'000)));
  tools::testing::allocationLimit = SIZE_MAX;
}

// A search polls for each MiB that it reads, so the polls count its passes over the subject.
TEST(Regex, FailedStartsDoNotMakeASearchQuadratic) {
  const std::string subject = std::string(3 << 19, 'a') + "-ab";
  Patience patience{10};
  EXPECT_EQ(Regex::parse("a*[bc]", extended)->search({subject}, patience).size(), 2U);
  EXPECT_LT(patience.left, 10);
}

} // namespace
} // namespace rc::regex
