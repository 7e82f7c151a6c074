// A script's comments and blank lines, handed out as the translation reaches them.
#pragma once

#include "frontend/script.h"

#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/SmallVector.h>
#include <llvm/ADT/StringRef.h>

namespace rc::cpp {

class Comments {
public:
  explicit Comments(const Script& script);

  /// Those that open the script, if a blank line sets them apart from its code.
  std::string takeHeading();
  /// What goes before the code for this line, as whole lines of C++.
  std::string takeBefore(unsigned line);
  /// Those after the last command of a block or a case that starts on this line, once that is done.
  std::string takeTail(unsigned line);
  /// Those that are left in the function that starts on this line.
  std::string takeToEndOfFunction(unsigned line);
  std::string takeRest() { return takeThrough(lines_.size()); }

private:
  struct Comment {
    unsigned line;
    llvm::StringRef text;
    /// If it is in a tail, the lines on which the block and its last command start.
    unsigned opener = 0;
    unsigned lastCommand = 0;
  };

  /// The tail is what lies between `body` and `end`, indented by at least `depth` blanks.
  void markTail(const ast::Block& body, Range opener, std::uint32_t end, std::size_t depth = 0);
  void markTails(const ast::Switch& node);
  void countRedirections(const ast::Redirect& node);
  std::size_t depthOf(unsigned line) const { return lines_[line - 1].find_first_not_of(" \t"); }
  unsigned lineOf(std::uint32_t offset) const;
  bool followsBlankLine(unsigned line) const;
  std::string takeThrough(unsigned line);

  llvm::StringRef source_;
  llvm::SmallVector<llvm::StringRef, 0> lines_;
  std::vector<Comment> comments_;
  llvm::DenseMap<unsigned, unsigned> functionEnds_;
  /// By line, the redirections that stand below their commands and are yet to be translated.
  llvm::DenseMap<unsigned, unsigned> earlyRedirections_;
  std::size_t next_ = 0;
  unsigned reached_ = 0;
};

} // namespace rc::cpp
