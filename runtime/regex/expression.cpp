#include "runtime/regex/expression.h"

#include "runtime/regex/expression_sets.h"
#include "runtime/text/text.h"

#include <algorithm>

namespace rc::tools {
namespace {

// Past these, glibc takes too long and Plan 9's library overflows.
constexpr int deepest = 5;
constexpr int mostAtoms = 1000;
constexpr int mostRepeats = 100;
constexpr int mostChoices = 100;
constexpr int mostPlan9Choices = 12;
constexpr int mostPlan9States = 44;

/// What is known of part of an expression.
struct Shape {
  bool matchesEmpty = true;
  bool hasStartAnchor = false;
  bool hasEndAnchor = false;
};

struct Repeat {
  std::int64_t least = 1;
  std::int64_t most = 1; ///< Negative for no limit.

  bool isOnce() const { return least == 1 && most == 1; }
};

struct Piece {
  ByteSet set;
  Repeat count;

  std::optional<char> literal() const { return count.isOnce() ? set.only() : std::nullopt; }
};

/// A repeated group, as a range of the expression's pieces.
struct Loop {
  std::size_t begin;
  std::size_t end;
  Repeat count;
};

/// Whether literals mark off each round of a loop, as in `(<[^>]+>)*[^<]`. The two libraries
/// were found to divide a match alike then, and whenever only single sets are repeated.
bool isDelimited(const std::vector<Piece>& pieces, const Loop& loop) {
  const auto opener = pieces[loop.begin].literal();
  const auto closer = pieces[loop.end - 1].literal();
  if (!opener)
    return false;
  const auto avoidsOpener = [&](auto neighbour, const auto& end) {
    for (; neighbour != end && !neighbour->set.has(*opener); ++neighbour)
      if (neighbour->count.least > 0)
        return true;
    return neighbour == end;
  };
  if (!avoidsOpener(pieces.rend() - loop.begin, pieces.rend()) ||
      !avoidsOpener(pieces.begin() + loop.end, pieces.end()))
    return false;
  if (loop.count.most == 1)
    return loop.end == pieces.size();
  return loop.begin == 0 && closer &&
         std::none_of(&pieces[loop.begin], &pieces[loop.end - 1],
                      [&](const Piece& piece) { return piece.set.has(*closer); });
}

class Parser : SetParser {
public:
  Parser(std::string_view text, Syntax syntax, bool ignoreCase)
      : SetParser(text, syntax, ignoreCase) {}

  std::optional<Pattern> parse() {
    Traits& traits = pattern_.traits;
    if (!isPlan9(syntax_) && !isAscii(text_))
      traits.tolerate(isUtf8(text_) ? Locale::EnglishUtf8 : Locale::C);

    const auto shape = alternatives(0);
    if (!shape || !text_.empty() || isTooComplex())
      return std::nullopt;
    traits.matchesEmpty = shape->matchesEmpty;
    if (loops_.size() > 1 || (!loops_.empty() && !isDelimited(pieces_, loops_[0])))
      traits.dividesAsPosix = false;
    if (choices_ == 0 && traits.groups == 0) {
      pattern_.row.emplace();
      for (const Piece& piece : pieces_)
        pattern_.row->push_back(piece.set);
    }
    return std::move(pattern_);
  }

private:
  /// Plan 9's sed misses matches when it has some 50 states to follow at once. Only the pieces that
  /// hold the current byte, and the choices that they lead to, can be among them.
  bool isTooComplex() const {
    if (syntax_ != Syntax::Plan9Sed)
      return choices_ > mostChoices;
    const int room = mostPlan9States - 2 * choices_;
    for (unsigned byte = 0; byte < 256 && std::ssize(pieces_) > room; ++byte)
      if (std::count_if(pieces_.begin(), pieces_.end(),
                        [&](const Piece& piece) { return piece.set.has(byte); }) > room)
        return true;
    return choices_ > mostPlan9Choices;
  }

  // alternatives = branch {"|" branch}
  std::optional<Shape> alternatives(int depth) {
    auto shape = branch(depth);
    while (shape && (acceptOperator('|') || (depth == 0 && atNewline() && take(text_)))) {
      pattern_.posix += '|';
      const auto other = branch(depth);
      if (!other || syntax_ == Syntax::Expr)
        return std::nullopt;
      shape = {shape->matchesEmpty || other->matchesEmpty,
               shape->hasStartAnchor || other->hasStartAnchor,
               shape->hasEndAnchor || other->hasEndAnchor};
      ++choices_;
      pattern_.traits.dividesAsPosix = false;
      if (depth == 0)
        pattern_.required.clear();
    }
    return shape;
  }

  // branch = ["^"] {piece} ["$"]. Anchors anywhere else are where implementations part ways.
  std::optional<Shape> branch(int depth) {
    Shape shape;
    if (atBranchEnd()) // Only an empty expression is safe.
      return pattern_.posix.empty() && text_.empty() && !isPlan9(syntax_) ? std::optional(shape)
                                                                          : std::nullopt;
    const bool anchors = syntax_ != Syntax::Fixed;
    if (anchors && consume(text_, "^")) {
      pattern_.posix += '^';
      pattern_.anchoredAtStart = shape.hasStartAnchor = true;
    }
    std::string literal;
    for (bool first = !shape.hasStartAnchor; !atBranchEnd(); first = false) {
      if (shape.hasEndAnchor)
        return std::nullopt;
      if (anchors && consume(text_, "$")) {
        pattern_.posix += '$';
        pattern_.anchoredAtEnd = shape.hasEndAnchor = true;
        continue;
      }
      const auto next = acceptOperator('(') ? group(depth, literal) : simplePiece(literal);
      if (!next || (next->hasStartAnchor && !first))
        return std::nullopt;
      shape = {shape.matchesEmpty && next->matchesEmpty,
               shape.hasStartAnchor || next->hasStartAnchor, next->hasEndAnchor};
      if (depth == 0 && literal.size() > pattern_.required.size())
        pattern_.required = literal;
    }
    return shape;
  }

  // piece = "(" alternatives ")" [repeat]
  std::optional<Shape> group(int depth, std::string& literal) {
    literal.clear();
    if (depth == deepest || ++pattern_.traits.groups > 9)
      return std::nullopt;
    pattern_.posix += '(';
    const std::size_t begin = pieces_.size();
    auto shape = alternatives(depth + 1);
    if (!shape || !acceptOperator(')'))
      return std::nullopt;
    pattern_.posix += ')';
    const auto count = repeat();
    if (!count)
      return std::nullopt;
    if (count->isOnce())
      return shape;
    if (shape->matchesEmpty || shape->hasStartAnchor || shape->hasEndAnchor ||
        std::max(count->least, count->most) > 4 || (depth > 0 && count->most > 1))
      return std::nullopt;
    loops_.push_back({begin, pieces_.size(), *count});
    return Shape{count->least == 0};
  }

  // piece = set [repeat]. `literal` is the run of plain bytes that ends here.
  std::optional<Shape> simplePiece(std::string& literal) {
    if (atOperator())
      return std::nullopt;
    const bool isByteOfCharacter = syntax_ != Syntax::Plan9Sed && isHigh(text_[0]);
    const auto atom = characterSet();
    if (!atom)
      return std::nullopt;
    appendPosix(atom->set, pattern_.posix);

    const auto count = repeat();
    if (!count)
      return std::nullopt;
    atoms_ += std::max({count->least, count->most, std::int64_t{1}});
    if (atoms_ > mostAtoms)
      return std::nullopt;
    pieces_.push_back({atom->set, *count});
    // A starred wide set takes whole characters even when it is matched by bytes.
    const bool isStar = count->least == 0 && count->most < 0;
    if (atom->isWide)
      pattern_.traits.need(isStar || isPlan9(syntax_) ? Traits::Needs::Utf8 : Traits::Needs::Ascii);
    if (isByteOfCharacter && !count->isOnce()) {
      if (syntax_ == Syntax::Plan9Grep)
        return std::nullopt;
      pattern_.traits.tolerate(Locale::C);
    }
    if (const auto byte = pieces_.back().literal())
      literal += *byte;
    else
      literal.clear();
    return Shape{count->least == 0};
  }

  // repeat = "*" | "+" | "?" | "{" number ["," [number]] "}"
  std::optional<Repeat> repeat() {
    Repeat count;
    if (acceptOperator('*')) {
      count = {0, -1};
    } else if (acceptOperator('+')) {
      count = {1, -1};
    } else if (acceptOperator('?')) {
      count = {0, 1};
    } else if (acceptOperator('{')) {
      count.least = takeInteger(text_).value_or(-1);
      count.most = consume(text_, ",") ? takeInteger(text_).value_or(-1) : count.least;
      if (!consume(text_, isBasic() ? "\\}" : "}") || count.least < 0 || count.most == 0 ||
          (count.most > 0 && count.most < count.least) ||
          std::max(count.least, count.most) > mostRepeats)
        return std::nullopt;
    } else {
      return count;
    }
    ++choices_;
    pattern_.posix.append("{").append(Decimal(count.least).text()) += ',';
    pattern_.posix.append(count.most < 0 ? "" : Decimal(count.most).text()) += '}';
    return count;
  }

  /// The length of the operator `name` if it comes next, or 0.
  std::size_t operatorLength(char name) const {
    if (syntax_ == Syntax::Fixed || (name == '{' && isPlan9(syntax_)))
      return 0;
    if (isBasic() && name != '*')
      return text_.size() > 1 && text_[0] == '\\' && text_[1] == name ? 2 : 0;
    return text_.starts_with(name) ? 1 : 0;
  }

  bool acceptOperator(char name) {
    const std::size_t length = operatorLength(name);
    text_.remove_prefix(length);
    return length > 0;
  }

  /// Whether something other than a character comes next, where it has no sure meaning.
  bool atOperator() const {
    if (syntax_ == Syntax::Fixed)
      return false;
    return text_[0] == '^' || operatorLength('*') || operatorLength('+') || operatorLength('?') ||
           operatorLength('{');
  }

  bool atNewline() const {
    return text_.starts_with('\n') &&
           (syntax_ <= Syntax::GrepExtended || syntax_ == Syntax::Plan9Grep);
  }

  bool atBranchEnd() const {
    return text_.empty() || operatorLength('|') || operatorLength(')') || atNewline();
  }

  std::vector<Piece> pieces_;
  std::vector<Loop> loops_;
  std::int64_t atoms_ = 0;
  int choices_ = 0;
};

} // namespace

std::optional<Pattern> Pattern::parse(std::string_view text, Syntax syntax, bool ignoreCase) {
  return Parser(text, syntax, ignoreCase).parse();
}

char Pattern::narrow(std::string_view character) const {
  const auto found = std::find(characters.begin(), characters.end(), character);
  return static_cast<char>(found == characters.end() ? 0xff : 0x80 + (found - characters.begin()));
}

} // namespace rc::tools
