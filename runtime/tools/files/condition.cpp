#include "runtime/tools/files/condition.h"

#include "runtime/tools/support/output.h"

#include <cerrno>

namespace rc::tools {

// disjunction = conjunction {"-o" conjunction}
bool Condition::disjunction() {
  constexpr int deepest = 100;
  if (depth_ == deepest)
    return unsupported();
  ++depth_;
  bool value = conjunction();
  while (accept("-o") && !(value && stopsShort()))
    value |= conjunction();
  --depth_;
  return value;
}

// conjunction = negation {"-a" negation}
bool Condition::conjunction() {
  bool value = negation();
  while (accept("-a") && (value || !stopsShort()))
    value &= negation();
  return value;
}

// negation = {"!"} primary
bool Condition::negation() {
  bool negated = false;
  while (accept("!"))
    negated = !negated;
  return primary() != negated;
}

std::string_view Condition::next() {
  if (words_.empty()) {
    fault("argument expected");
    return "";
  }
  const std::string_view word = words_[0];
  words_ = words_.subspan(1);
  return word;
}

bool Condition::accept(std::string_view word) {
  if (words_.empty() || words_[0] != word)
    return false;
  words_ = words_.subspan(1);
  return true;
}

bool Condition::fault(std::string_view message, std::string_view word) {
  if (message_.empty()) {
    message_ = message;
    culprit_ = word;
  }
  words_ = {};
  return false;
}

bool Condition::unsupported() {
  unsupported_ = true;
  words_ = {};
  return false;
}

bool Condition::succeeded(int result) { return result == -ENOTSUP ? unsupported() : result == 0; }

Outcome Condition::outcome(bool value, int faultCode) {
  if (unsupported_)
    return declined;
  if (!message_.empty())
    return fail(call_, faultCode, {"test: ", message_, culprit_});
  return value ? 0 : 1;
}

unsigned Condition::comparison(std::string_view word) {
  if (word.size() != 3 || word[0] != '-')
    return 0;
  return word == "-eq"   ? Equal
         : word == "-ne" ? Less | Greater
         : word == "-lt" ? Less
         : word == "-le" ? Less | Equal
         : word == "-gt" ? Greater
         : word == "-ge" ? Greater | Equal
                         : 0;
}

} // namespace rc::tools
