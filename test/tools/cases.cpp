#include "test/tools/cases.h"

namespace rc::tools::testing {

void add(Random& random, Command& command, int least, int most, std::string_view choices) {
  for (int count = least + random.below(most - least + 1); count > 0; --count)
    command.push_back(random.pick(choices));
}

std::string join(Random& random, int least, int most, std::string_view choices) {
  std::string text;
  for (int count = least + random.below(most - least + 1); count > 0; --count)
    text += random.pick(choices);
  return text;
}

std::string generateInput(Random& random) {
  using namespace std::string_view_literals;
  const std::string_view alphabet = random.oneIn(2)   ? "a a b b c"
                                    : random.oneIn(2) ? "a a b b c A B ␣ \t . / - * ] ^ \\ 1 ,"
                                    : random.oneIn(2) ? "a a b b c é é € É ␣ 😀 \u00a0 \u2003 \r \v"
                                                      : "a a a b b b c ␣ \0 \1 \377 \303 \200 é"sv;
  std::string text;
  for (int lines = random.below(random.oneIn(40) ? 4000 : 8); lines > 0; --lines)
    text += join(random, 0, 8, alphabet) + '\n';
  if (random.oneIn(10))
    text += std::string(random.below(random.oneIn(10) ? 10'000 : 100), 'c') + '\n';
  return random.oneIn(4) ? text + join(random, 1, 4, alphabet) : text;
}

std::string Random::pick(std::string_view choices) {
  const std::vector<std::string> all = split(choices, ' ');
  std::string choice = all[below(all.size())];
  constexpr std::string_view space = "␣";
  if (const std::size_t at = choice.find(space); at != std::string::npos)
    choice.replace(at, space.size(), " ");
  return choice == "∅" ? "" : choice;
}

std::vector<std::string> split(std::string_view text, char separator) {
  std::vector<std::string> parts(1);
  for (const char c : text) {
    if (c == separator)
      parts.emplace_back();
    else
      parts.back() += c;
  }
  return parts;
}

} // namespace rc::tools::testing
