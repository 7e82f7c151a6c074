#include "runtime/tools/support/arguments.h"

#include "runtime/text/text.h"

#include <algorithm>
#include <utility>

namespace rc::tools {

Options::Options(const Invocation& call, Words words, std::string_view letters)
    : rest_(words), letters_(letters), permutes_(!consume(letters_, "+") && isGnu(call)) {}

char Options::next() {
  if (cluster_.empty()) {
    if (rest_.empty() || !isOption(rest_[0]))
      return permutes_ && std::any_of(rest_.begin(), rest_.end(), isOption) ? unknown : '\0';
    cluster_ = rest_[0].substr(1);
    rest_ = rest_.subspan(1);
    if (cluster_ == "-")
      return '\0';
  }
  const char letter = take(cluster_);
  const std::size_t index = letters_.find(letter);
  if (letter == ':' || index == std::string_view::npos)
    return unknown;
  seen_ |= bit(letter);
  if (!letters_.substr(index + 1).starts_with(':'))
    return letter;
  value_ = std::exchange(cluster_, {});
  attached_ = !value_.empty();
  if (!attached_) {
    if (rest_.empty())
      return unknown;
    value_ = rest_[0];
    rest_ = rest_.subspan(1);
  }
  return letter;
}

bool Options::scan() {
  while (const char letter = next())
    if (letter == unknown)
      return false;
  return true;
}

} // namespace rc::tools
