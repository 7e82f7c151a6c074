// Where a space goes within a line: first by the two tokens, then by what they are part of.
#include "driver/format/pieces.h"
#include "driver/support/text.h"

#include <unordered_set>

namespace rc::driver {
namespace {

using namespace ast;
using Kind = Token::Kind;

bool isOperator(Kind kind) {
  return kind == Kind::Pipe || kind == Kind::AndAnd || kind == Kind::OrOr ||
         kind == Kind::Ampersand;
}

/// `2>file`, `&>file` and `|&` stay as they are, so that `rcc check` still sees the mistake.
bool isShHabit(const Source& source, const Pieces& pieces, std::size_t i) {
  const std::string_view left = source.text(pieces[i - 1].range);
  const std::string_view right = source.text(pieces[i].range);
  // In `$2>file` and `a^2>file`, the number is only the end of a word.
  const Piece* before = i > 1 ? &pieces[i - 2] : nullptr;
  const bool endsWord =
      before && (before->token == Kind::Caret ||
                 (before->token >= Kind::Dollar && before->token <= Kind::DollarQuote) ||
                 (before->token >= Kind::Word && before->range.end == pieces[i - 1].range.begin));
  return ((left == "&" || (isOneOf(left, "1 2") && !endsWord)) && isOneOf(right, "> >>")) ||
         (left == "|" && right == "&");
}

Choice choiceByTokens(const Piece& left, const Piece& right) {
  if (left.takesWord)
    return Choice::Redirection;
  if (left.token == Kind::LeftParen || right.token == Kind::RightParen)
    return Choice::ListPadding;
  if (left.token == Kind::Caret || right.token == Kind::Caret)
    return Choice::Caret;
  return left.token == Kind::Pipe || right.token == Kind::Pipe ? Choice::Pipe : Choice::None;
}

bool spacedByTokens(const Source& source, const Piece& left, const Piece& right) {
  bool touching = left.range.end == right.range.begin;
  std::string_view text = source.text(right.range);
  if (left.takesWord)
    return text.starts_with('[') || right.token == Kind::Process;
  if (left.token == Kind::LeftParen || left.token == Kind::Caret || left.token == Kind::Process ||
      left.token == Kind::Backquote || right.token == Kind::RightParen ||
      right.token == Kind::Caret || right.token == Kind::Semicolon)
    return false;
  if (isOperator(left.token) || isOperator(right.token) || left.token == Kind::Semicolon ||
      left.token == Kind::Redirection || right.token == Kind::Redirection)
    return true;
  // Between words, a blank is what tells two from one.
  return !touching;
}

class Spacer {
public:
  Spacer(const Source& source, Pieces& pieces) : source_(source), pieces_(pieces) {}

  void operator()(const Node&) {}
  void operator()(const Capture& node) { hug(*node.body); }
  void operator()(const Process& node) { hug(*node.body); }

  void operator()(const Block& node) {
    if (node.braced && !hugged(node))
      pad(node.range, !node.commands.empty(), Choice::BlockPadding);
  }
  void operator()(const Assign& node) {
    for (const Binding& binding : node.bindings) {
      // `echo = x` and `banner == x` stay as they are too.
      if (isCommonCommand(source_.text(binding.name->range)) ||
          source_.text(binding.value->range).starts_with('='))
        continue;
      set(binding.name->range.end, false, Choice::Assignment);
      set(binding.value->range.begin, false, Choice::Assignment);
    }
    spaceBefore(node.body);
  }
  void operator()(const Redirect& node) {
    if (node.body && node.body->range.begin > node.range.begin)
      spaceBefore(node.body);
  }
  void operator()(const Not& node) { spaceBefore(node.body); }
  void operator()(const Subshell& node) { spaceUnlessBrace(node.body, Choice::None); }
  void operator()(const If& node) { control(node, node.body); }
  void operator()(const While& node) { control(node, node.body); }
  void operator()(const IfNot& node) { spaceBeforeBody(node.body); }
  void operator()(const For& node) {
    control(node, node.body);
    if (node.words && !node.words->items.empty())
      spaceBefore(node.words);
  }
  void operator()(const Switch& node) {
    bool parenthesised = node.subject->is<List>();
    set(node.subject->range.begin, !parenthesised,
        parenthesised ? Choice::KeywordParenthesis : Choice::None);
    std::size_t brace = indexAt(pieces_, node.subject->range.end);
    while (pieces_[brace].token != Kind::LeftBrace)
      ++brace;
    set(pieces_[brace].range.begin, !parenthesised,
        parenthesised ? Choice::ParenthesisBrace : Choice::WordBrace);
    pad({pieces_[brace].range.begin, node.range.end}, true, Choice::BlockPadding);
  }
  void operator()(const Match& node) { spaceBefore(node.subject); }
  void operator()(const Function& node) {
    if (!node.names->items.empty())
      spaceBefore(node.names);
    spaceBeforeBody(node.body);
  }

private:
  void set(std::uint32_t offset, bool spaced, Choice choice = Choice::None) {
    Piece& piece = pieces_[indexAt(pieces_, offset)];
    piece.spaced = spaced;
    piece.choice = choice;
  }
  bool isBraced(const Command& body) const { return source_.text()[body.range.begin] == '{'; }
  void spaceBeforeBody(const Command* body) {
    if (body)
      set(body->range.begin, true, isBraced(*body) ? Choice::WordBrace : Choice::None);
  }
  void spaceBefore(const Node* node) {
    if (node)
      set(node->range.begin, true);
  }
  void spaceUnlessBrace(const Command* body, Choice ofBrace) {
    if (body)
      set(body->range.begin, !isBraced(*body), isBraced(*body) ? ofBrace : Choice::None);
  }
  /// `if(a) b` and `if(a){`
  void control(const Command& node, const Command* body) {
    set(node.range.begin + 1, false, Choice::KeywordParenthesis);
    spaceUnlessBrace(body, Choice::ParenthesisBrace);
  }
  /// Braces that the author wrote together, as in `}}`, stay together.
  void pad(Range braces, bool spaced, Choice choice) {
    for (std::uint32_t at : {braces.begin + 1, braces.end - 1})
      if (source_.text()[at] == source_.text()[at - 1])
        set(at, false);
      else
        set(at, spaced, choice);
  }
  /// Braces that are part of a word hold no padding.
  void hug(const Block& body) {
    set(body.range.begin, false);
    pad(body.range, false, Choice::WordPadding);
    hugged_.insert(&body);
  }
  bool hugged(const Block& body) const { return hugged_.contains(&body); }

  const Source& source_;
  Pieces& pieces_;
  std::unordered_set<const Block*> hugged_;
};

} // namespace

void chooseSpacing(const Script& script, Pieces& pieces) {
  for (std::size_t i = 1; i < pieces.size(); ++i) {
    const bool touching = pieces[i - 1].range.end == pieces[i].range.begin;
    pieces[i].spaced = !(touching && isShHabit(script.source, pieces, i)) &&
                       spacedByTokens(script.source, pieces[i - 1], pieces[i]);
    pieces[i].choice = choiceByTokens(pieces[i - 1], pieces[i]);
  }
  Spacer spacer(script.source, pieces);
  forEachFormattedNode(script, [&](const Node& node) {
    if (node.kind < ast::Kind::Simple)
      visit(static_cast<const Word&>(node), spacer);
    else
      visit(static_cast<const Command&>(node), spacer);
  });
}

} // namespace rc::driver
