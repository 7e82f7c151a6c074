// The commands and input on which tools are compared with the real programs.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

namespace rc::tools::testing {

using Command = std::vector<std::string>;

/// SplitMix64, so that a seed means the same everywhere.
class Random {
public:
  explicit Random(std::uint64_t seed) : state_(seed) {}

  int below(std::size_t limit) {
    std::uint64_t bits = state_ += 0x9e3779b97f4a7c15;
    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ bits >> 27) * 0x94d049bb133111eb;
    return static_cast<int>((bits ^ bits >> 31) % limit);
  }
  bool oneIn(int odds) { return below(odds) == 0; }
  /// One of the choices, which are separated by spaces. In them `␣` is a space and `∅` is nothing.
  std::string pick(std::string_view choices);

private:
  std::uint64_t state_;
};

std::string generateInput(Random& random);

struct Generator {
  std::string_view tool;
  /// Its share of the sample.
  int weight;
  void (*addArguments)(Random&, bool gnu, Command&);
  std::string (*makeInput)(Random&) = generateInput;
  /// Each is NAME=value.
  std::vector<std::string> (*makeVariables)(Random&) = nullptr;
};

extern const std::vector<Generator> generators;
extern const std::vector<Generator> searchGenerators;
extern const std::vector<Generator> textGenerators;

/// Adds from `least` to `most` of the choices to a command, or joins them into one word.
void add(Random& random, Command& command, int least, int most, std::string_view choices);
std::string join(Random& random, int least, int most, std::string_view choices);
void addFiles(Random& random, Command& command);
std::string basicExpression(Random& random);

/// Forms that must never be declined on plain input, as words separated by backquotes.
extern const std::vector<std::string_view> commonGnuForms;
extern const std::vector<std::string_view> commonPlan9Forms;

std::vector<std::string> split(std::string_view text, char separator);

} // namespace rc::tools::testing
