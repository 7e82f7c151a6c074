#include "runtime/text/text.h"
#include "runtime/tools/files/condition.h"
#include "runtime/tools/support/plan9_file.h"
#include "runtime/tools/table.h"

#include <unistd.h>

#include <cstdlib>

namespace rc::tools {
namespace {

class Plan9Test final : Condition {
public:
  explicit Plan9Test(Invocation& call) : Condition(call, call.arguments) {}

  Outcome run() {
    // Words that are left over draw no complaint.
    return outcome(!words_.empty() && disjunction(), 1);
  }

private:
  // primary = "(" disjunction ")" | operator word | word operator word | last-word
  bool primary() override {
    const std::string_view word = next();
    if (word == "(") {
      const bool value = disjunction();
      return accept(")") ? value : fault(") expected");
    }
    if (word.size() == 2 && word[0] == '-') {
      if (contains("nzerwxfds", word[1]))
        return unary(word[1], next());
      if (contains("ALTbcghltu", word[1]))
        return unsupported();
    }
    return words_.empty() ? !word.empty() : binary(word);
  }

  bool unary(char letter, std::string_view operand) {
    if (letter == 'n' || letter == 'z')
      return operand.empty() == (letter == 'z');
    constexpr int modes[] = {F_OK, R_OK, W_OK, X_OK};
    if (const auto index = std::string_view("erwx").find(letter); index < std::size(modes))
      return succeeded(call_.files().access(cString(operand), modes[index]));
    Plan9File file;
    if (!succeeded(describePlan9File(call_, cString(operand), file)))
      return false;
    if (letter == 's')
      return file.isDevice ? unsupported() : file.length > 0;
    return file.isDirectory == (letter == 'd');
  }

  bool binary(std::string_view left) {
    const std::string_view name = next();
    if (name == "=" || name == "!=")
      return (left == next()) == (name == "=");
    if (name == "-nt" || name == "-ot" || name == "-older")
      return unsupported();
    const auto first = integer(left);
    if (!first)
      return fault("unexpected operator/operand: ", name);
    const unsigned orders = comparison(name);
    const std::string_view right = next();
    if (right == "-l")
      return unsupported();
    const auto second = integer(right);
    return orders && second ? satisfies(orders, *first, *second) : fault("unknown operator ", name);
  }

  /// Numbers are written as in C and wrap at 32 bits. The empty word is 0.
  static std::optional<std::int32_t> integer(std::string_view word) {
    char* end = nullptr;
    const long value = std::strtol(cString(word), &end, 0);
    return *end ? std::nullopt : std::optional(static_cast<std::int32_t>(value));
  }
};

} // namespace

Outcome plan9Test(Invocation& call) { return Plan9Test(call).run(); }

} // namespace rc::tools
