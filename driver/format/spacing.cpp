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
bool isShHabit(std::string_view left, std::string_view right) {
  return (isOneOf(left, "1 2 &") && isOneOf(right, "> >>")) || (left == "|" && right == "&");
}

bool spacedByTokens(const Source& source, const Piece& left, const Piece& right) {
  bool touching = left.range.end == right.range.begin;
  std::string_view text = source.text(right.range);
  if (touching && isShHabit(source.text(left.range), text))
    return false;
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
      pad(node.range, !node.commands.empty());
  }
  void operator()(const Assign& node) {
    for (const Binding& binding : node.bindings) {
      // `echo = x` and `banner == x` stay as they are too.
      if (isCommonCommand(source_.text(binding.name->range)) ||
          source_.text(binding.value->range).starts_with('='))
        continue;
      set(binding.name->range.end, false);
      set(binding.value->range.begin, false);
    }
    spaceBefore(node.body);
  }
  void operator()(const Redirect& node) {
    if (node.body && node.body->range.begin > node.range.begin)
      spaceBefore(node.body);
  }
  void operator()(const Not& node) { spaceBefore(node.body); }
  void operator()(const Subshell& node) { spaceUnlessBrace(node.body); }
  void operator()(const If& node) { control(node, node.body); }
  void operator()(const While& node) { control(node, node.body); }
  void operator()(const IfNot& node) { spaceBefore(node.body); }
  void operator()(const For& node) {
    control(node, node.body);
    if (node.words && !node.words->items.empty())
      spaceBefore(node.words);
  }
  void operator()(const Switch& node) {
    bool parenthesised = node.subject->is<List>();
    set(node.subject->range.begin, !parenthesised);
    std::size_t brace = indexAt(pieces_, node.subject->range.end);
    while (pieces_[brace].token != Kind::LeftBrace)
      ++brace;
    pieces_[brace].spaced = !parenthesised;
    pad({pieces_[brace].range.begin, node.range.end}, true);
  }
  void operator()(const Match& node) { spaceBefore(node.subject); }
  void operator()(const Function& node) {
    if (!node.names->items.empty())
      spaceBefore(node.names);
    spaceBefore(node.body);
  }

private:
  void set(std::uint32_t offset, bool spaced) { pieces_[indexAt(pieces_, offset)].spaced = spaced; }
  void spaceBefore(const Node* node) {
    if (node)
      set(node->range.begin, true);
  }
  void spaceUnlessBrace(const Command* body) {
    if (body)
      set(body->range.begin, source_.text()[body->range.begin] != '{');
  }
  /// `if(a) b` and `if(a){`
  void control(const Command& node, const Command* body) {
    set(node.range.begin + 1, false);
    spaceUnlessBrace(body);
  }
  void pad(Range braces, bool spaced) {
    set(braces.begin + 1, spaced);
    set(braces.end - 1, spaced);
  }
  /// Braces that are part of a word hold no padding.
  void hug(const Block& body) {
    set(body.range.begin, false);
    pad(body.range, false);
    hugged_.insert(&body);
  }
  bool hugged(const Block& body) const { return hugged_.contains(&body); }

  const Source& source_;
  Pieces& pieces_;
  std::unordered_set<const Block*> hugged_;
};

} // namespace

void chooseSpacing(const Script& script, Pieces& pieces) {
  for (std::size_t i = 1; i < pieces.size(); ++i)
    pieces[i].spaced = spacedByTokens(script.source, pieces[i - 1], pieces[i]);
  Spacer spacer(script.source, pieces);
  forEachFormattedNode(script, [&](const Node& node) {
    if (node.kind < ast::Kind::Simple)
      visit(static_cast<const Word&>(node), spacer);
    else
      visit(static_cast<const Command&>(node), spacer);
  });
}

} // namespace rc::driver
