#include "runtime/text/text.h"
#include "runtime/tools/files/condition.h"
#include "runtime/tools/support/output.h"
#include "runtime/tools/table.h"

#include <unistd.h>

#include <algorithm>
#include <utility>

namespace rc::tools {
namespace {

class GnuTest final : Condition {
public:
  GnuTest(Invocation& call, Words words) : Condition(call, words) {}

  Outcome run() {
    const bool value = !words_.empty() && byCount(words_.size());
    if (!words_.empty())
      fault("extra argument: ", words_[0]);
    return outcome(value, 2);
  }

private:
  static bool isUnary(std::string_view word) { return word.size() == 2 && word[0] == '-'; }
  static bool isBinary(std::string_view word) {
    return word == "=" || comparison(word) || word == "!=" || word == "==" || word == "-nt" ||
           word == "-ot" || word == "-ef";
  }

  /// POSIX reads up to four words by their number, so that operands may look like operators.
  bool byCount(std::size_t count) {
    if (count == 1)
      return !next().empty();
    if (count == 3 && isBinary(words_[1]))
      return binary();
    if (count <= 4 && accept("!"))
      return !byCount(count - 1);
    if (count == 2)
      return isUnary(words_[0]) ? unary() : fault("unary operator expected: ", words_[0]);
    if (count <= 4 && words_[count - 1] == ")" && accept("("))
      return closed(byCount(count - 2));
    if (count == 3 && words_[1] != "-a" && words_[1] != "-o")
      return fault("binary operator expected: ", words_[1]);
    return disjunction();
  }

  // primary = "(" disjunction ")" | word operator word | operator word | word
  bool primary() override {
    if (accept("(")) {
      if (words_.empty())
        return fault("argument expected");
      const std::size_t count = std::find(words_.begin() + 1, words_.end(), ")") - words_.begin();
      if (++groups_ > 100)
        return unsupported();
      return closed(byCount(count));
    }
    if (words_.size() >= 3 && isBinary(words_[1]))
      return binary();
    return !words_.empty() && isUnary(words_[0]) ? unary() : !next().empty();
  }

  bool closed(bool value) { return accept(")") ? value : fault("')' expected"); }

  bool unary() {
    const std::string_view name = next();
    const char letter = name[1];
    const std::string_view operand = next();
    switch (letter) {
    case 'n':
      return !operand.empty();
    case 'z':
      return operand.empty();
    case 'r':
      return succeeded(call_.files().access(cString(operand), R_OK));
    case 'w':
      return succeeded(call_.files().access(cString(operand), W_OK));
    case 'x':
      return succeeded(call_.files().access(cString(operand), X_OK));
    case 't': {
      const std::int64_t number = integer(operand);
      return number >= 0 && number <= 2 ? call_.isTerminal(static_cast<int>(number))
                                        : unsupported();
    }
    case 'h':
    case 'L': {
      struct stat status;
      return succeeded(call_.files().linkStatus(cString(operand), status)) &&
             S_ISLNK(status.st_mode);
    }
    default:
      if (contains("GNOl", letter))
        return unsupported();
      return contains("efdbcpSsugk", letter) ? fileIs(letter, operand)
                                             : fault("unary operator expected: ", name);
    }
  }

  bool fileIs(char letter, std::string_view path) {
    struct stat status;
    if (!succeeded(call_.files().status(cString(path), status)))
      return false;
    constexpr mode_t types[] = {S_IFREG, S_IFDIR, S_IFBLK, S_IFCHR, S_IFIFO, S_IFSOCK};
    constexpr mode_t bits[] = {S_ISUID, S_ISGID, S_ISVTX};
    if (const auto index = std::string_view("fdbcpS").find(letter); index < std::size(types))
      return (status.st_mode & S_IFMT) == types[index];
    if (const auto index = std::string_view("ugk").find(letter); index < std::size(bits))
      return (status.st_mode & bits[index]) != 0;
    return letter == 'e' || status.st_size > 0;
  }

  bool binary() {
    const std::string_view left = next();
    const std::string_view name = next();
    const std::string_view right = next();
    if (right == "-l" && !words_.empty())
      return unsupported();
    if (name[0] != '-')
      return (left == right) != (name == "!=");
    if (const unsigned orders = comparison(name)) {
      const std::int64_t first = integer(left);
      return satisfies(orders, first, integer(right));
    }
    return name == "-ot" ? compareFiles(right, left, false)
                         : compareFiles(left, right, name == "-ef");
  }

  /// Whether the first file is the same as the second, or else newer.
  bool compareFiles(std::string_view leftPath, std::string_view rightPath, bool same) {
    struct stat left;
    struct stat right;
    if (!succeeded(call_.files().status(cString(leftPath), left)))
      return false;
    if (!succeeded(call_.files().status(cString(rightPath), right)))
      return !same;
    if (same)
      return left.st_dev == right.st_dev && left.st_ino == right.st_ino;
    return std::pair(left.st_mtim.tv_sec, left.st_mtim.tv_nsec) >
           std::pair(right.st_mtim.tv_sec, right.st_mtim.tv_nsec);
  }

  std::int64_t integer(std::string_view word) {
    if (const auto value = parseInteger(word))
      return *value;
    std::string_view digits = word.substr(std::min(word.find_first_not_of(" \t"), word.size()));
    digits = digits.substr(0, digits.find_last_not_of(" \t") + 1);
    const bool negative = !consume(digits, "+") && consume(digits, "-");
    if (digits.empty() || !std::all_of(digits.begin(), digits.end(), isDigit))
      return fault("invalid integer: ", word);
    const auto value = parseInteger(digits);
    return !value ? unsupported() : negative ? -*value : *value;
  }

  int groups_ = 0;
};

} // namespace

Outcome gnuTest(Invocation& call) { return GnuTest(call, call.arguments).run(); }

Outcome gnuBracket(Invocation& call) {
  const Words words = call.arguments;
  if (asksForHelp(words))
    return declined;
  if (words.empty() || words.back() != "]")
    return fail(call, 2, {"[: missing ']'"});
  return GnuTest(call, words.first(words.size() - 1)).run();
}

} // namespace rc::tools
