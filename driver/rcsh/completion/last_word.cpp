#include "driver/rcsh/completion/last_word.h"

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
  WordScanner(std::string_view command, const ValueOf& valueOf)
      : command_(command), valueOf_(valueOf) {}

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
        separator(' ', 2);
      else if (isWordByte(c))
        append(c);
      else if (c == '=' && (expected_ != Role::Command || isOperand_))
        equalsInWord();
      else if (c == '^' && word_.text.empty())
        start_ = next_;
      else if (c != '$' && c != '^')
        separator(c);
    }
    word_.role = isOperand_ ? Role::File : expected_;
    word_.spelling = command_.substr(start_);
    if (expected_ != Role::Command && !isOperand_ && !words_.empty()) {
      word_.command = std::move(words_);
      word_.command.push_back(expanded_);
    }
    return word_;
  }

private:
  void append(char c) {
    word_.text += c;
    expanded_ += c;
  }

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
      append(command_[next_++]);
    }
    word_.hasOpenQuote = true;
  }

  void equalsInWord() {
    append('=');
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
    expanded_ += valueOf_(name);
    bool isLast = next_ == command_.size();
    word_ = isLast ? LastWord{Role::Variable, {}, name, std::string(name)} : LastWord{{}, name};
    start_ = next_;
    return isLast;
  }

  void separator(char c, std::size_t size = 1) {
    bool hadWord = start_ + size < next_ || !word_.variable.empty();
    // The name in an assignment, its value and the file of a redirection leave the role open.
    if (expected_ == Role::Command)
      words_.clear();
    if (hadWord && c != '=' && !std::exchange(isOperand_, false)) {
      words_.push_back(expanded_);
      if (expected_ == Role::Command)
        expected_ = roleAfter(word_.text);
    }

    if (c == '=' || c == '<' || c == '>') {
      isOperand_ = true;
    } else if (c == '(' || c == '{') {
      outer_.push_back({expected_, words_});
      bool isCondition = expected_ == Role::Command && !isOperand_;
      expected_ = c == '{' || isCondition ? Role::Command : Role::File;
      isOperand_ = false;
    } else if ((c == ')' || c == '}') && !outer_.empty()) {
      expected_ = outer_.back().expected;
      if (c == '}')
        words_ = std::move(outer_.back().words);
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
    expanded_.clear();
    start_ = next_;
  }

  std::string_view command_;
  const ValueOf& valueOf_;
  std::size_t next_ = 0;
  std::size_t start_ = 0;
  LastWord word_;
  Role expected_ = Role::Command;
  bool isOperand_ = false;
  /// As in `LastWord::command`: the finished words, and the one that is being read.
  std::vector<std::string> words_;
  std::string expanded_;

  /// How things stood outside an open bracket.
  struct Outer {
    Role expected;
    std::vector<std::string> words;
  };
  std::vector<Outer> outer_;
};

} // namespace

LastWord lastWordOf(std::string_view command, const ValueOf& valueOf) {
  return WordScanner(command, valueOf).scan();
}

std::string_view lastWholeWordOf(std::string_view commands) {
  constexpr ByteTable separators(" \t\n;&|<>{})");
  std::string_view word;
  std::size_t start = 0;
  // Counts the brackets that are part of a word: lists, subscripts and substitutions.
  int depth = 0;
  for (std::size_t i = 0; i < commands.size(); ++i) {
    const std::string_view rest = commands.substr(i);
    auto skipTo = [&](char end) { i = std::min(commands.find(end, i + 1), commands.size() - 1); };
    const char c = rest[0];
    bool separates = false;
    if (c == '\'') {
      skipTo('\'');
    } else if (c == '#' && (i == 0 || commands[i - 1] != '$')) {
      skipTo('\n');
      separates = true;
    } else if (rest.starts_with("`{") || rest.starts_with("<{") || rest.starts_with(">{")) {
      ++depth;
      ++i;
    } else if (c == '(' || (c == '{' && depth > 0)) {
      ++depth;
    } else if ((c == ')' || c == '}') && depth > 0) {
      --depth;
    } else {
      separates = separators.contains(c) || rest.starts_with("\\\n");
      if (rest.starts_with(">[") || rest.starts_with("<[") || rest.starts_with("|["))
        skipTo(']');
    }
    if (separates && depth == 0)
      start = i + 1;
    else
      word = commands.substr(start, i + 1 - start);
  }
  return word;
}

} // namespace rc
