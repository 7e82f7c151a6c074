// Lists and patterns against naive versions, on seeded random operations.
#include "runtime/eval/expansion.h"
#include "runtime/process/shell.h"
#include "runtime/value/wildcard.h"
#include "runtime/value/words.h"
#include "test/unit/naive_pattern.h"

#include <gtest/gtest.h>

namespace rc::testing {
namespace {

using Strings = std::vector<std::string>;

class Random {
public:
  explicit Random(std::uint64_t seed) : state_(seed) {}

  Size below(Size bound) {
    state_ = state_ * 6364136223846793005U + 1442695040888963407U;
    return (state_ >> 33) % bound;
  }
  std::string text(std::initializer_list<std::string_view> pieces, Size longest) {
    std::string result;
    for (Size n = below(longest + 1); n > 0; --n)
      result += pieces.begin()[below(pieces.size())];
    return result;
  }
  /// On both sides of the size that is held inline.
  std::string word() { return text({"a", "b", "\xff", "\001"}, 24); }

private:
  std::uint64_t state_;
};

Strings stringsOf(const Value& list) {
  Strings words;
  for (const Word& word : list) {
    EXPECT_EQ(word.data()[word.size()], '\0');
    EXPECT_TRUE(word == List(textOf(word)).word);
    words.emplace_back(textOf(word));
  }
  return words;
}

Strings operator+(Strings left, const Strings& right) {
  left.insert(left.end(), right.begin(), right.end());
  return left;
}

std::optional<Strings> naiveConcat(const Strings& left, const Strings& right) {
  if (left.size() != right.size() && std::min(left.size(), right.size()) != 1)
    return std::nullopt;
  Strings result;
  for (Size i = 0; i < std::max(left.size(), right.size()); ++i)
    result.push_back(left[i % left.size()] + right[i % right.size()]);
  return result;
}

Strings naiveRange(const Strings& words, Size first, Size last) {
  Strings result;
  for (Size i = first; first > 0 && i <= std::min(last, words.size()); ++i)
    result.push_back(words[i - 1]);
  return result;
}

/// A few variables that share storage in every way, each beside a plain copy of what it should be.
class Model {
public:
  explicit Model(std::uint64_t seed) : random_(seed) {}

  void step() {
    const Size to = random_.below(count), a = random_.below(count), b = random_.below(count);
    const std::string text = random_.word();
    const List word(text);
    Strings& expected = expected_[to];
    Variables& variables = shell_.variables;
    switch (isLarge(to) || isLarge(a) || isLarge(b) ? 0 : random_.below(12)) {
    case 0:
      return set(to, word, {text});
    case 1:
      return set(to, value(a), expected_[a]);
    case 2: {
      const Value* parts[] = {&value(a), &word, &value(b)};
      return set(to, flatten(parts), expected_[a] + Strings{text} + expected_[b]);
    }
    case 3:
    case 4:
      expected = expected + Strings{text};
      return variables.append(variable(to), word);
    case 5:
      expected = Strings{text} + expected;
      return variables.prepend(variable(to), word);
    case 6:
      expected = expected + expected_[a];
      return variables.append(variable(to), value(a));
    case 7:
      expected = naiveRange(expected, a + 1, expected.size());
      return dropFront(variable(to).value, a);
    case 8: {
      Size first = random_.below(6), last = random_.below(12);
      List range(std::to_string(first) + "-" + std::to_string(last));
      return set(to, subscript(value(a), range), naiveRange(expected_[a], first, last));
    }
    case 9:
      return concatInPlace(to, b);
    case 10: {
      std::string joined;
      for (const std::string& each : expected_[a])
        joined += (&each == expected_[a].data() ? "" : " ") + each;
      List result;
      abi::rc_join(&result, &value(a));
      return set(to, result, {joined});
    }
    default:
      // Leaves one word, which `concatInPlace` may then grow.
      return set(to, subscript(value(a), List("1")), naiveRange(expected_[a], 1, 1));
    }
  }

  /// A subshell with no process must leave no trace.
  void stepInSubshell() {
    auto saved = expected_;
    runSubshell(shell_, [&] {
      const Size to = random_.below(count);
      expected_[to].emplace_back("inner");
      shell_.variables.append(variable(to), List("inner"));
      concatInPlace(random_.below(count), random_.below(count));
      check();
    });
    expected_ = saved;
  }

  void check() {
    for (Size i = 0; i < count; ++i)
      ASSERT_EQ(stringsOf(value(i)), expected_[i]) << "variable " << i;
  }

private:
  static constexpr Size count = 4;

  Symbol& variable(Size index) { return shell_.symbols[std::string(1, 'a' + index)]; }
  const Value& value(Size index) { return variable(index).value; }
  bool isLarge(Size index) { return joinText(value(index)).size() > 600; }

  void set(Size index, List list, Strings expected) {
    shell_.variables.assign(variable(index), std::move(list));
    expected_[index] = std::move(expected);
  }

  void concatInPlace(Size to, Size other) {
    const Value* parts[] = {&value(to), &value(other)};
    std::optional<Strings> expected = naiveConcat(expected_[to], expected_[other]);
    if (List unused; !expected) {
      EXPECT_NE(concatenate(parts, unused), ConcatError::None);
      return;
    }
    assignConcat(shell_, variable(to), parts);
    expected_[to] = *expected;
  }

  Random random_;
  Shell shell_{nullptr};
  std::array<Strings, count> expected_;
};

TEST(Lists, SharingIsNeverSeen) {
  for (std::uint64_t seed = 0; seed < 20; ++seed) {
    Model model(seed);
    for (int step = 1; step <= 1000; ++step) {
      step % 16 == 0 ? model.stepInSubshell() : model.step();
      ASSERT_NO_FATAL_FAILURE(model.check()) << "seed " << seed << ", step " << step;
    }
  }
}

TEST(Lists, OutputIsSplitAtCharacters) {
  Random random(1);
  // The two-byte characters share their first byte, so splitting at bytes would show.
  const std::string_view characters[] = {"a", " ", "\n", "é", "è", {"\0", 1}};
  for (int round = 0; round < 5000; ++round) {
    std::string separators = random.text({" ", "\n", "é"}, 3);
    std::string output;
    Strings expected(1);
    for (Size n = random.below(30); n > 0; --n) {
      std::string_view c = characters[random.below(std::size(characters))];
      output += c;
      if (separators.find(c) != std::string::npos)
        expected.emplace_back();
      else if (c[0] != '\0')
        expected.back() += c;
    }
    std::erase(expected, "");
    ASSERT_EQ(stringsOf(splitOutput(output, separators)), expected) << output;
  }
}

TEST(Patterns, AgreeWithTheNaiveMatcher) {
  Random random(2);
  constexpr int rounds = 50000;
  int matched = 0;
  for (int round = 0; round < rounds; ++round) {
    auto active = [&] {
      return markWildcards(random.text(
          {"*", "*", "*", "?", "a", "b", "é", "\xc3", "[a-b]", "[~a]", "[é-a]", "[", "]", "-"}, 3));
    };
    std::string pattern = active();
    pattern += random.text({"*", "a"}, 1);
    pattern += active();
    std::string subject = random.text({"a", "a", "b", "é", "\xc3", "\xa9", "*", "]", "-"}, 6);
    bool expected = NaivePattern(pattern).matches(subject);
    ASSERT_EQ(matches(subject, pattern), expected) << subject << " ~ " << unmarkWildcards(pattern);
    matched += expected;
  }
  EXPECT_GT(matched, rounds / 50);
}

} // namespace
} // namespace rc::testing
