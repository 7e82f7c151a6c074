#include "lower/emit/cpp/draft.h"

#include "lower/emit/cpp/text.h"

#include <llvm/ADT/StringExtras.h>

namespace rc::cpp {
namespace {

/// A draft's text, apart from its notes.
struct Plain {
  struct Mark {
    std::size_t offset;
    Where where;
  };

  /// Indents by braces, which is all the layout that some code gets.
  explicit Plain(llvm::StringRef draft) {
    std::size_t depth = 0;
    while (!draft.empty()) {
      llvm::StringRef line;
      std::tie(line, draft) = draft.split('\n');
      const bool counts = !line.starts_with("//") && !line.starts_with("namespace");
      const bool closes = line.ltrim("\1 0123456789").starts_with('}');
      depth -= closes && depth > 0;
      text.append(line.empty() ? 0 : 2 * depth, ' ');
      depth += counts && line.ends_with('{');
      addLine(line);
    }
  }

  void addLine(llvm::StringRef line) {
    while (!line.empty()) {
      const char c = line.front();
      line = line.drop_front();
      if (c == note::where) {
        Where where;
        for (unsigned* number : {&where.script, &where.line, &where.command}) {
          line.consumeInteger(10, *number);
          line = line.drop_front();
        }
        marks.push_back({text.size(), where});
      } else if (c != note::shell && c != note::unwieldy) {
        text += c == note::rawNewline ? '\n' : c;
      }
    }
    text += '\n';
  }

  std::string text;
  std::vector<Mark> marks;
};

} // namespace

std::string Where::mark() const {
  return note::where + llvm::utostr(script) + ' ' + llvm::utostr(line) + ' ' +
         llvm::utostr(command) + note::where;
}

std::string Where::call() const {
  return sh() + ".at(" + llvm::utostr(line) + ", " + llvm::utostr(script) + ")";
}

std::string firstMarkIn(llvm::StringRef draft) {
  const llvm::StringRef numbers = draft.split(note::where).second.split(note::where).first;
  return numbers.empty() ? "" : note::where + numbers.str() + note::where;
}

void Page::write(llvm::StringRef text) {
  if (std::size_t last = text.rfind('\n'); last != llvm::StringRef::npos) {
    line_ += text.count('\n');
    lineStart_ = text_.size() + last + 1;
    lineIsMarked_ = false;
  }
  text_ += text;
}

void Page::mark(const Where& where) {
  if (entries_.empty() || entries_.back().where != where) {
    // Keywords, opening brackets and a function's heading belong to no line in particular.
    const llvm::StringRef before = llvm::StringRef(text_).drop_front(lineStart_);
    if (lineIsMarked_ ||
        (!before.starts_with("void ") && before.find_first_of("\"),^") != llvm::StringRef::npos)) {
      // A stage lines up with the one before it.
      const std::size_t stage =
          before.ends_with("}, ") ? before.find("[&]") : llvm::StringRef::npos;
      const std::string indentation = stage != llvm::StringRef::npos
                                          ? std::string(stage, ' ')
                                          : before.take_while(llvm::isSpace).str() + "    ";
      text_.resize(llvm::StringRef(text_).rtrim(' ').size());
      write("\n" + indentation);
    }
    entries_.push_back({line_, where});
  }
  lineIsMarked_ = true;
}

void Page::add(llvm::StringRef draft, CppFormatter formatter) {
  const Plain plain(draft);
  const llvm::StringRef text = plain.text;
  const std::vector<Replacement> changes = formatter ? formatter(text) : std::vector<Replacement>();
  auto change = changes.begin();
  std::size_t done = 0;
  auto writeUpTo = [&](std::size_t end) {
    for (; change != changes.end() && change->offset <= end; ++change) {
      write(text.slice(done, change->offset));
      write(change->text);
      done = change->offset + change->size;
    }
    write(text.slice(done, end));
    done = std::max(done, end);
  };
  for (const auto& [offset, where] : plain.marks) {
    writeUpTo(offset);
    mark(where);
  }
  writeUpTo(text.size());
}

void Page::addForDebugger(llvm::StringRef draft, llvm::ArrayRef<std::string> files) {
  Page plain;
  plain.add(draft, {});
  auto next = plain.entries_.begin();
  const Where* where = nullptr;
  llvm::StringRef rest = plain.text_;
  for (unsigned number = 1; !rest.empty(); ++number) {
    llvm::StringRef line;
    std::tie(line, rest) = rest.split('\n');
    if (next != plain.entries_.end() && next->line == number)
      where = &next++->where;
    if (where && !line.empty() && !line.ltrim().starts_with("//"))
      write("#line " + llvm::utostr(where->line) + " " + stringLiteral(files[where->script]) +
            "\n");
    write(line.str() + "\n");
  }
}

} // namespace rc::cpp
