// Compares the engine with glibc's on generated expressions: regex_against_glibc [COUNT [SEED]]
#include "test/regex/oracle.h"

#include <cstdio>
#include <random>

namespace {

using namespace rc::regex;

class Generator {
public:
  explicit Generator(unsigned seed) : random_(seed) {}

  Options options() {
    options_ = {below(3) == 0 ? Syntax::SedBasic : Syntax::SedExtended,
                below(4) == 0 ? Encoding::Utf8 : Encoding::Bytes, below(8) == 0};
    return options_;
  }

  std::string expression(int depth = 0) {
    std::string text;
    for (unsigned count = below(16) == 0 ? 0 : 1 + below(4 - depth); count > 0; --count) {
      if (below(10) == 0) {
        text += pick({"^", "$", "^", "$", "\\<", "\\>", "\\b", "\\B"});
        continue;
      }
      text += depth < 3 && below(4) == 0 ? spell("(") + expression(depth + 1) + spell(")")
                                         : pick({"a", "a", "b", "b", "c", "ab", " ", "я", ".", ".",
                                                 "[ab]", "[^a]", "[^bя]", "[a-c]", "\\w", "\\S"});
      if (below(3) == 0)
        text += spell(pick({"*", "*", "*", "+", "+", "?", "?", "{2}", "{0,2}", "{1,3}", "{2,}"}));
    }
    return below(5) == 0 ? text + spell("|") + expression(std::min(depth + 1, 3)) : text;
  }

  std::string subject(bool isAscii) {
    std::string text;
    for (unsigned count = below(below(8) == 0 ? 40 : 9); count > 0; --count)
      text += pick({"a", "a", "a", "b", "b", "ab", "c", "B", " ", "\n", isAscii ? "-" : "я",
                    isAscii ? "_" : "€"});
    return text;
  }

private:
  unsigned below(unsigned limit) { return random_() % limit; }
  std::string pick(std::initializer_list<const char*> choices) {
    return choices.begin()[below(choices.size())];
  }
  std::string spell(const std::string& operators) const {
    std::string text;
    for (const char c : operators) {
      if (options_.syntax == Syntax::SedBasic && rc::contains("()|+?{}", c))
        text += '\\';
      text += c;
    }
    return text;
  }

  std::mt19937 random_;
  Options options_{};
};

} // namespace

int main(int argc, char** argv) {
  const int count = argc > 1 ? std::stoi(argv[1]) : 3000;
  Generator generator(argc > 2 ? std::stoi(argv[2]) : 1);
  std::setvbuf(stdout, nullptr, _IOLBF, 0);
  int compared = 0;
  int faults = 0;
  for (int round = 0; round < count && faults < 20; ++round) {
    const Options options = generator.options();
    const std::string text = generator.expression();
    const auto regex = Regex::parse(text, options);
    if (!regex || regex->traits().isDisputed)
      continue;
    ++compared;
    const bool wantsAscii =
        options.encoding == Encoding::Utf8 && regex->traits().imitates == rc::Locale::C;
    rc::testing::Oracle oracle(text, options);
    for (int tries = 0; tries < 8; ++tries) {
      const std::string subject = generator.subject(wantsAscii);
      if (const std::string fault = oracle.faultOf(*regex, subject); !fault.empty()) {
        std::printf("/%s/ (options %u) on \"%s\": %s\n", text.c_str(), options.key(),
                    subject.c_str(), fault.c_str());
        ++faults;
        break;
      }
    }
  }
  std::printf("%d expressions compared, %d faults\n", compared, faults);
  return faults > 0 || compared < count / 2;
}
