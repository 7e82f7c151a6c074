#include "frontend/printer.h"

#include "frontend/characters.h"

#include <algorithm>
#include <utility>

namespace rc {
namespace {

using namespace ast;
using Operation = Redirection::Operation;

void appendInQuotes(std::string& out, std::string_view text) {
  out += '\'';
  for (char c : text)
    out.append(c == '\'' ? 2 : 1, c);
  out += '\'';
}

bool startsWithEquals(const Word& word) {
  const auto* concat = word.as<Concat>();
  return isBareWord(concat ? *concat->parts.front() : word, "=");
}

class Printer {
public:
  template <class T> std::string run(const T& node) {
    put(&node);
    flushHereDocuments();
    return std::move(out_);
  }

private:
  void put(std::string_view text) {
    out_ += text;
    lacksCommand_ &= text.empty();
  }
  void put(int number) { put(std::to_string(number)); }
  template <std::derived_from<Node> T> void put(const T* node) {
    if (node)
      visit(*node, [this](const auto& typed) { this->print(typed); });
  }
  template <class... Parts> void write(const Parts&... parts) { (put(parts), ...); }

  void writeAll(const Vector<Word*>& words, std::string_view separator) {
    for (const Word* word : words)
      write(word == words.front() ? "" : separator, word);
  }

  /// Keeps what follows an operator from being read as a part of it.
  template <class T> void writeApart(const T* node, std::string_view hazards) {
    std::size_t start = out_.size();
    put(node);
    if (start == out_.size() || hazards.find(out_[start]) != std::string_view::npos)
      out_.insert(start, " ");
  }

  /// For the places where the parser looks past line ends for a command.
  void writeAwaited(std::string_view before, const Command* command) {
    write(before, command);
    lacksCommand_ |= !command;
  }

  /// Returns whether it ended the line.
  bool flushHereDocuments() {
    if (unwritten_.empty())
      return false;
    write(lacksCommand_ ? ";" : "", out_.ends_with('\\') ? " \n" : "\n");
    for (const HereDocument* here : std::exchange(unwritten_, {}))
      write(here->text, here->marker->text, "\n");
    return true;
  }

  void print(const Literal& node) {
    if (node.quoted)
      appendInQuotes(out_, node.text);
    else
      write(node.text);
  }
  void print(const Variable& node) {
    constexpr std::string_view sigils[] = {"$", "$#", "$\"", "$"};
    write(sigils[static_cast<int>(node.form)]);
    writeApart(node.name, node.form == Variable::Form::Value ? "\"" : "");
    write(node.subscripts);
  }
  void print(const List& node) {
    write("(");
    writeAll(node.items, " ");
    write(")");
  }
  void print(const Concat& node) { writeAll(node.parts, "^"); }
  void print(const Capture& node) { write("`", node.separators, node.body); }
  void print(const Process& node) {
    write(node.readable ? "<" : "", node.writable ? ">" : "", node.body);
  }

  void writeSequence(const Block& block, bool first = true) {
    for (const Command* command : block.commands) {
      bool separated = std::exchange(first, false) || (braces_ > 0 && flushHereDocuments());
      if (!separated)
        write(";");
      write(command);
    }
  }
  void openBrace() {
    write("{");
    ++braces_;
  }
  void closeBrace() {
    // An exported function must end at its closing brace.
    flushHereDocuments();
    write("}");
    --braces_;
  }

  void print(const Block& node) {
    if (node.braced)
      openBrace();
    writeSequence(node);
    if (node.braced)
      closeBrace();
  }
  void print(const Simple& node) { writeAll(node.words, " "); }
  void print(const Assign& node) {
    for (const Binding& binding : node.bindings)
      write(&binding == node.bindings.data() ? "" : " ", binding.name, "=", binding.value);
    write(node.body ? " " : "", node.body);
  }

  void writeRedirection(const Redirection& redirection) {
    constexpr std::string_view arrows[] = {"<", ">", ">>", "<>", "<<", ">", ">"};
    std::string_view arrow = arrows[static_cast<int>(redirection.operation)];
    write(arrow);
    if (redirection.operation == Operation::Copy)
      return write("[", redirection.descriptor, "=", redirection.original, "]");
    if (redirection.operation == Operation::Close)
      return write("[", redirection.descriptor, "=]");
    if (redirection.descriptor != (arrow.front() == '>' ? 1 : 0))
      write("[", redirection.descriptor, "]");
    writeApart<Word>(redirection.here ? redirection.here->marker : redirection.file, "<>[");
    if (redirection.here)
      unwritten_.push_back(redirection.here);
  }

  void print(const Redirect& node) {
    const auto* simple = node.body ? node.body->as<Simple>() : nullptr;
    // Without a redirection between them, `a` and `=` would make an assignment.
    if (simple && simple->words.size() > 1 && startsWithEquals(*simple->words[1]))
      return writeAfterName(node);
    for (const Redirection& redirection : node.redirections) {
      writeRedirection(redirection);
      bool more = node.body || &redirection != &node.redirections.back();
      write(more && redirection.operation <= Operation::Here ? " " : "");
    }
    write(node.body);
  }

  /// The form that covers only the body, even in front of a pipe.
  void writeAfterName(const Redirect& node) {
    const auto* simple = node.body->as<Simple>();
    if (simple)
      write(simple->words.front());
    else
      write(node.body);
    for (const Redirection& redirection : node.redirections) {
      write(" ");
      writeRedirection(redirection);
    }
    for (std::size_t i = 1; simple && i < simple->words.size(); ++i)
      write(" ", simple->words[i]);
  }

  void print(const Pipeline& node) {
    auto writeStage = [&](const Command* command, bool afterPipe, bool beforePipe) {
      std::size_t start = out_.size();
      if (beforePipe && command && command->is<Redirect>())
        writeAfterName(*command->as<Redirect>());
      else
        writeAwaited("", command);
      if (afterPipe && (command ? out_[start] == '[' || out_[start] == '|' : beforePipe))
        out_.insert(start, " ");
    };
    for (const Pipeline::Stage& stage : node.stages) {
      writeStage(stage.command, &stage != node.stages.data(), true);
      write("|");
      if (stage.input != 0)
        write("[", stage.input, "=", stage.output, "]");
      else if (stage.output != 1)
        write("[", stage.output, "]");
    }
    writeStage(node.last, true, false);
  }

  void print(const AndOr& node) {
    write(node.first);
    for (const AndOr::Link& link : node.links)
      writeAwaited(link.onSuccess ? " && " : " || ", link.command);
  }
  void print(const Not& node) { write("! ", node.body); }
  void print(const Subshell& node) { write("@ ", node.body); }
  void print(const Background& node) { write(node.body, "&"); }
  void print(const If& node) {
    write("if(", node.condition);
    writeAwaited(")", node.body);
  }
  void print(const IfNot& node) { writeAwaited("if not ", node.body); }
  void print(const While& node) {
    write("while (", node.condition);
    writeAwaited(")", node.body);
  }
  void print(const For& node) {
    write("for(", node.name);
    if (node.words) {
      write(" in ", node.words->items.empty() ? "()" : "");
      writeAll(node.words->items, " ");
    }
    writeAwaited(")", node.body);
  }
  void print(const Switch& node) {
    write("switch ", node.subject, " ");
    openBrace();
    for (const Switch::Case& arm : node.cases) {
      if (&arm != node.cases.data() && !flushHereDocuments())
        write(";");
      write(arm.patterns->items.empty() ? "case" : "case ");
      writeAll(arm.patterns->items, " ");
      writeSequence(*arm.body, false);
    }
    closeBrace();
  }
  void print(const Match& node) {
    write("~ ", node.subject, " ");
    writeAll(node.patterns->items, " ");
  }
  void print(const Function& node) {
    write("fn ");
    writeAll(node.names->items, " ");
    write(" ", node.body);
  }

  std::string out_;
  std::vector<const HereDocument*> unwritten_;
  int braces_ = 0;
  bool lacksCommand_ = false;
};

} // namespace

std::string print(const ast::Command& command) { return Printer().run(command); }
std::string print(const ast::Word& word) { return Printer().run(word); }

void appendQuoted(std::string& out, std::string_view word, Quoting quoting) {
  bool exact = quoting == Quoting::Exact;
  auto isSpecial = [&](char c) {
    return !isWordByte(c) || (exact && (isWildcard(c) || c == '\r'));
  };
  if (!word.empty() && std::none_of(word.begin(), word.end(), isSpecial))
    out += word;
  else
    appendInQuotes(out, word);
}

} // namespace rc
