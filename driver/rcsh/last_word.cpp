#include "driver/rcsh/last_word.h"

#include "frontend/characters.h"

#include <utility>
#include <vector>

namespace rc {
namespace {

using Role = LastWord::Role;

/// What is expected after a command's first word.
Role roleAfter(std::string_view name) {
  for (std::string_view prefix :
       {"!", "@", "if", "not", "while", "for", "builtin", "exec", "whatis", "fn"})
    if (name == prefix)
      return Role::Command;
  return name == "cd" ? Role::Directory : Role::File;
}

class WordScanner {
public:
  explicit WordScanner(std::string_view command) : command_(command) {}

  LastWord scan() {
    while (next_ < command_.size()) {
      char c = command_[next_++];
      if (c == '\'')
        quoted();
      else if (c == '$' && variable())
        return word_;
      else if (c == '#' && !skipComment())
        return {Role::Comment};
      else if (c == '\\' && skip('\n'))
        separator(' ');
      else if (isWordByte(c))
        word_.text += c;
      else if (c == '=' && (expected_ != Role::Command || isOperand_))
        equalsInWord();
      else if (c == '^' && word_.text.empty())
        start_ = next_;
      else if (c != '$' && c != '^')
        separator(c);
    }
    word_.role = isOperand_ ? Role::File : expected_;
    word_.spelling = command_.substr(start_);
    return word_;
  }

private:
  bool skip(char c) {
    bool found = command_.substr(next_).starts_with(c);
    next_ += found;
    return found;
  }

  /// Returns false if the command ends in it.
  bool skipComment() {
    next_ = command_.find('\n', next_);
    return next_ != std::string_view::npos;
  }

  void quoted() {
    while (next_ < command_.size()) {
      if (skip('\'') && !command_.substr(next_).starts_with('\''))
        return;
      word_.text += command_[next_++];
    }
    word_.hasOpenQuote = true;
  }

  void equalsInWord() {
    word_.text += '=';
    word_.splits.push_back({next_ - start_, word_.text.size()});
  }

  /// Returns whether its name is the last word.
  bool variable() {
    if (!skip('#'))
      skip('"');
    std::size_t first = next_;
    while (next_ < command_.size() && isNameByte(command_[next_]))
      ++next_;
    std::string_view name = command_.substr(first, next_ - first);
    bool isLast = next_ == command_.size();
    word_ = isLast ? LastWord{Role::Variable, {}, name, std::string(name)} : LastWord{{}, name};
    start_ = next_;
    return isLast;
  }

  void separator(char c) {
    bool hadWord = start_ + 1 < next_ || !word_.variable.empty();
    // The name in an assignment, its value and the file of a redirection leave the role open.
    if (hadWord && c != '=' && !std::exchange(isOperand_, false) && expected_ == Role::Command)
      expected_ = roleAfter(word_.text);

    if (c == '=') {
      isOperand_ = true;
    } else if (c == '<' || c == '>') {
      isOperand_ = true;
    } else if (c == '(' || c == '{') {
      outer_.push_back(expected_);
      bool isCondition = expected_ == Role::Command && !isOperand_;
      expected_ = c == '{' || isCondition ? Role::Command : Role::File;
      isOperand_ = false;
    } else if ((c == ')' || c == '}') && !outer_.empty()) {
      expected_ = outer_.back();
      outer_.pop_back();
    } else if (c == ';' || c == '&' || c == '|' || c == '\n') {
      expected_ = Role::Command;
      isOperand_ = false;
    }
    if ((c == '<' || c == '>' || c == '|') && skip('[')) {
      std::size_t close = std::min(command_.find(']', next_), command_.size() - 1);
      // >[2=1] names no file.
      isOperand_ &= command_.substr(0, close).find('=', next_) == std::string_view::npos;
      next_ = close + 1;
    }
    word_ = {};
    start_ = next_;
  }

  std::string_view command_;
  std::size_t next_ = 0;
  std::size_t start_ = 0;
  LastWord word_;
  Role expected_ = Role::Command;
  bool isOperand_ = false;
  /// What was expected outside each open bracket.
  std::vector<Role> outer_;
};

} // namespace

LastWord lastWordOf(std::string_view command) { return WordScanner(command).scan(); }

} // namespace rc
