// Reads every syntax. parser.cpp has the operators, and parser_atoms.cpp what they work on.
#pragma once

#include "runtime/regex/tree.h"

namespace rc::regex {

class Parser {
public:
  Parser(std::string_view text, Options options) : text_(text), syntax_(options.syntax) {
    tree_.options = options;
  }

  std::optional<Tree> parse();

private:
  Node alternatives(int depth);
  Node branch(int depth);
  Node piece(int depth, bool isFirst);
  Node group(int depth);
  bool repeat(Node& count);
  bool interval(Node& count);
  std::optional<Node> anchor(bool isFirst);
  std::size_t operatorLength(char name) const;
  bool acceptOperator(char name);
  bool atRepeat() const;
  bool atBranchEnd(int depth) const;
  bool atNewline() const { return isGrep() && text_.starts_with('\n'); }

  Node atom();
  Node eitherCase(char32_t code);
  Node bracket();
  void range(char32_t first, CharacterSet& set);
  void namedClass(std::string_view name, CharacterSet& set);
  Node complement(CharacterSet set);
  Node nodeFor(CharacterSet set);
  char32_t character();
  char32_t member();
  char32_t escaped();
  char32_t escapedInAwk();
  void needTables();

  /// Drops the rest of the text, so that every loop ends.
  void fail() {
    failed_ = true;
    text_ = {};
  }
  void dispute(bool applies = true) { tree_.traits.isDisputed |= applies; }

  bool isBasic() const {
    return syntax_ == Syntax::GrepBasic || syntax_ == Syntax::SedBasic || syntax_ == Syntax::Expr;
  }
  bool isGrep() const { return syntax_ <= Syntax::GrepExtended || syntax_ == Syntax::Plan9Grep; }
  bool isGnuSed() const { return syntax_ == Syntax::SedBasic || syntax_ == Syntax::SedExtended; }
  bool isAwk() const { return syntax_ >= Syntax::Awk && syntax_ <= Syntax::Plan9Awk; }
  /// Whether `\w`, `\b` and their kin mean something.
  bool hasGnuEscapes() const { return syntax_ != Syntax::Fixed && syntax_ <= Syntax::Awk; }

  std::string_view text_;
  Syntax syntax_;
  Tree tree_;
  bool failed_ = false;
};

} // namespace rc::regex
