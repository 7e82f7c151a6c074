#include "runtime/regex/parser.h"

#include <utility>

namespace rc::regex {
namespace {

using Kind = Node::Kind;

/// These bound every walk of a tree, and the program that it becomes.
constexpr int deepest = 50;
constexpr int mostRounds = 32767;
constexpr std::size_t mostInstructions = 100'000;

/// How many instructions the node needs at most, or some number that is too big.
std::size_t weight(const Node& node) {
  std::size_t sum = 2;
  for (const Node& child : node.children)
    sum += weight(child);
  return std::min(sum * std::max({node.least, node.most, 1}), 2 * mostInstructions);
}

Node between(std::uint32_t start, Node inner, std::uint32_t end) {
  Node row;
  row.children.push_back({Kind::Anchor, start});
  row.children.push_back(std::move(inner));
  row.children.push_back({Kind::Anchor, end});
  return row;
}

} // namespace

bool Node::matchesEmpty() const {
  if (kind == Kind::Character || kind == Kind::Set)
    return false;
  if (kind == Kind::Choice)
    return std::ranges::any_of(children, &Node::matchesEmpty);
  return least == 0 || std::ranges::all_of(children, &Node::matchesEmpty);
}

bool Node::isAnchored() const {
  if (kind == Kind::Anchor)
    return value == anchor::textStart;
  if (kind == Kind::Choice)
    return std::ranges::all_of(children, &Node::isAnchored);
  return least > 0 && !children.empty() && children[0].isAnchored();
}

std::optional<Tree> Tree::parse(std::string_view text, Options options) {
  return Parser(text, options).parse();
}

std::optional<Tree> Parser::parse() {
  Traits& traits = tree_.traits;
  if (!isPlan9(syntax_) && !isAscii(text_)) {
    const Locale strangest = isUtf8(text_) ? Locale::EnglishUtf8 : Locale::C;
    traits.tolerate(strangest);
    traits.imitate(strangest);
  }
  Node& root = tree_.root = alternatives(0);
  if (failed_ || !text_.empty() || weight(root) > mostInstructions)
    return std::nullopt;
  traits.matchesEmpty = root.matchesEmpty();
  // Only grep's own matcher is strict, and it leaves most brackets to the C library's.
  traits.needsValidText = traits.hasWildcard && (!isGrep() || tree_.brackets > 0);
  findDisputes(tree_);

  if (tree_.options.wholeLines) {
    root = between(anchor::textStart, std::move(root), anchor::textEnd);
  } else if (tree_.options.wholeWords) {
    needTables();
    dispute(traits.matchesEmpty);
    root = between(anchor::anywhere & ~anchor::afterWord, std::move(root),
                   anchor::anywhere & ~anchor::beforeWord);
  }
  return std::move(tree_);
}

// alternatives = branch {"|" branch}
Node Parser::alternatives(int depth) {
  const auto acceptBar = [&] {
    return acceptOperator('|') || (depth == 0 && atNewline() && take(text_));
  };
  Node first = branch(depth);
  if (!acceptBar())
    return first;
  Node choice{Kind::Choice};
  choice.children.push_back(std::move(first));
  do
    choice.children.push_back(branch(depth));
  while (acceptBar());
  return choice;
}

// branch = {piece}
Node Parser::branch(int depth) {
  Node row;
  row.children.reserve(std::min<std::size_t>(text_.size(), 8));
  while (!atBranchEnd(depth))
    row.children.push_back(piece(depth, row.children.empty()));
  return row;
}

// piece = (anchor | group | atom) {repeat}
Node Parser::piece(int depth, bool isFirst) {
  if (std::optional<Node> found = anchor(isFirst)) {
    const bool isRepeated =
        atRepeat() && (!isBasic() || !isFirst || found->value != anchor::textStart);
    if (isRepeated && !isAwk())
      fail();
    return std::move(*found);
  }
  // An operator with nothing to repeat is a character to some programs, and an error to most.
  if (atRepeat() && (!isBasic() || text_[0] != '*')) {
    dispute();
    if (syntax_ != Syntax::Awk)
      fail();
  }
  const bool startsHigh = !text_.empty() && isHigh(text_[0]);
  Node node = acceptOperator('(') ? group(depth) : atom();
  const bool isWide = node.kind == Kind::Set && !tree_.sets[node.value].isAscii();

  int repeats = 0;
  for (Node count{Kind::Repeat}; repeat(count); count = {Kind::Repeat}) {
    if (++repeats > (isBasic() ? 1 : 3))
      fail();
    // mawk counts only single characters right.
    dispute(syntax_ == Syntax::NewMawk && count.least == count.most && !node.children.empty());
    count.children.push_back(std::move(node));
    node = std::move(count);
  }
  // A starred wide set takes whole characters even when it is matched by bytes.
  const bool isStar = repeats == 1 && node.least == 0 && node.most == Node::unbounded;
  if (isWide)
    tree_.traits.need(isStar ? Traits::Needs::Utf8 : Traits::Needs::Ascii);
  // Plan 9's grep repeats only the last byte.
  dispute(syntax_ == Syntax::Plan9Grep && startsHigh && repeats > 0);
  if (startsHigh && repeats > 0 && tree_.options.encoding == Encoding::Bytes)
    tree_.traits.tolerate(Locale::C);
  return node;
}

// group = "(" alternatives ")"
Node Parser::group(int depth) {
  Node node{Kind::Group, static_cast<std::uint32_t>(++tree_.traits.groups)};
  if (depth == deepest)
    fail();
  node.children.push_back(alternatives(depth + 1));
  if (!acceptOperator(')'))
    fail();
  return node;
}

// repeat = "*" | "+" | "?" | "{" interval
bool Parser::repeat(Node& count) {
  if (acceptOperator('{'))
    return interval(count);
  const bool isPlus = acceptOperator('+');
  const bool isOption = !isPlus && acceptOperator('?');
  count.least = isPlus ? 1 : 0;
  count.most = isOption ? 1 : Node::unbounded;
  return isPlus || isOption || acceptOperator('*');
}

// interval = (number | [number] "," [number]) "}"
bool Parser::interval(Node& count) {
  const auto least = takeInteger(text_, 10, 6);
  const bool isRange = consume(text_, ",");
  count.least = static_cast<int>(least.value_or(0));
  count.most =
      isRange ? static_cast<int>(takeInteger(text_, 10, 6).value_or(Node::unbounded)) : count.least;
  dispute(isAwk() && !least);
  // mawk gets the other counts wrong, and may never finish with one.
  dispute(syntax_ == Syntax::NewMawk && (isRange || count.least < 2));
  if ((!least && !isRange) || !consume(text_, isBasic() ? "\\}" : "}") ||
      (count.most != Node::unbounded && count.most < count.least) ||
      std::max(count.least, count.most) > mostRounds)
    fail();
  return !failed_;
}

// anchor = "^" | "$" | "\<" | "\>" | "\b" | "\B" | "\`" | "\'"
std::optional<Node> Parser::anchor(bool isFirst) {
  if (syntax_ == Syntax::Fixed)
    return std::nullopt;
  if ((isFirst || !isBasic()) && consume(text_, "^"))
    return Node{Kind::Anchor, isPlan9(syntax_) ? anchor::lineStart : anchor::textStart};
  if (const std::string_view start = text_; consume(text_, "$")) {
    if (!isBasic() || atBranchEnd(1))
      return Node{Kind::Anchor, isPlan9(syntax_) ? anchor::lineEnd : anchor::textEnd};
    // One of GNU's two matchers takes this for an anchor.
    dispute(text_[0] == ')' || text_[0] == '|');
    text_ = start;
  }
  if (!hasGnuEscapes() || text_.size() < 2 || text_[0] != '\\')
    return std::nullopt;
  static constexpr std::uint32_t tables[] = {
      anchor::wordStart, anchor::wordEnd, anchor::wordEdge, anchor::anywhere & ~anchor::wordEdge,
      anchor::textStart, anchor::textEnd};
  const std::size_t index = std::string_view(isAwk() ? "<>yB`'" : "<>bB`'").find(text_[1]);
  if (index == nowhere)
    return std::nullopt;
  text_.remove_prefix(2);
  needTables();
  dispute(isAwk() || index >= 4);
  return Node{Kind::Anchor, tables[index]};
}

/// The length of the operator `name` if it comes next, or 0.
std::size_t Parser::operatorLength(char name) const {
  if (isBasic() && name != '*')
    return text_.size() > 1 && text_[0] == '\\' && text_[1] == name ? 2 : 0;
  if (!text_.starts_with(name) || syntax_ == Syntax::Fixed)
    return 0;
  if (name != '{' || syntax_ < Syntax::Awk)
    return 1;
  const std::size_t end = text_.find_first_not_of("0123456789,", 1);
  return syntax_ <= Syntax::NewMawk && end != nowhere && end > 1 && text_[end] == '}' ? 1 : 0;
}

bool Parser::acceptOperator(char name) {
  const std::size_t length = operatorLength(name);
  text_.remove_prefix(length);
  return length > 0;
}

bool Parser::atRepeat() const {
  return operatorLength('*') || operatorLength('+') || operatorLength('?') || operatorLength('{');
}

bool Parser::atBranchEnd(int depth) const {
  const bool closerIsOrdinary = depth == 0 && isAwk() && !isPlan9(syntax_);
  return text_.empty() || operatorLength('|') || (operatorLength(')') && !closerIsOrdinary) ||
         atNewline();
}

} // namespace rc::regex
