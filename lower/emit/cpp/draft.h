// A draft is C++ that is yet to be laid out. Notes for the layout stand in it as control
// characters, which script text never brings along unescaped.
#pragma once

#include "lower/emit/emit_cpp.h"

#include <string>
#include <vector>

namespace rc::cpp {

namespace note {
/// Around the numbers of a `Where`.
inline constexpr char where = '\1';
/// The function uses its parameter.
inline constexpr char shell = '\2';
/// The function has a command so long that the formatter would take too long over it.
inline constexpr char unwieldy = '\3';
/// A newline in a raw string, which is no place to indent.
inline constexpr char rawNewline = '\4';
} // namespace note

/// The parameter of every function.
inline std::string sh() { return {note::shell, 's', 'h'}; }

/// What a piece of C++ stands for.
struct Where {
  unsigned script = 0;
  unsigned line = 0;
  /// The line of the top-level command, if the runtime is to notice where that begins.
  unsigned command = 0;

  bool operator==(const Where&) const = default;
  /// Says so of the code that follows it in a draft.
  std::string mark() const;
  /// Tells the runtime so.
  std::string call() const;
};

/// Empty if there is none.
std::string firstMarkIn(llvm::StringRef draft);

/// Finished text, and what its lines stand for.
class Page {
public:
  struct Entry {
    unsigned line;
    Where where;
  };

  /// Lays out whole declarations. Code for different lines of rc never shares a line.
  void add(llvm::StringRef draft, CppFormatter formatter);
  /// The same with a `#line` before each line, which names one of `files`.
  void addForDebugger(llvm::StringRef draft, llvm::ArrayRef<std::string> files);

  const std::string& text() const { return text_; }
  /// The number of the line that comes next.
  unsigned line() const { return line_; }
  /// Each holds from its line until the next entry's.
  const std::vector<Entry>& entries() const { return entries_; }

private:
  void write(llvm::StringRef text);
  void mark(const Where& where);

  std::string text_;
  unsigned line_ = 1;
  std::size_t lineStart_ = 0;
  bool lineIsMarked_ = false;
  std::vector<Entry> entries_;
};

} // namespace rc::cpp
