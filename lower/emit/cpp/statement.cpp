#include "lower/emit/cpp/statement.h"

#include <llvm/ADT/ArrayRef.h>
#include <llvm/ADT/STLExtras.h>

namespace rc::cpp {
namespace {

using Kind = Statement::Kind;

// Longer code is divided among functions, so that compile time stays linear and frames small.
constexpr std::size_t mostStatements = 200;
constexpr std::size_t mostArms = 100;

std::string withoutBlankLines(llvm::StringRef comments) { return comments.ltrim('\n').str(); }

class Writer {
public:
  explicit Writer(Outliner outline) : outline_(outline) {}

  /// If the braces close straight after them, a scope at their end needs none of its own.
  std::string sequence(llvm::ArrayRef<Statement> statements, bool closes, bool inScope) {
    std::string text;
    for (; !statements.empty() && statements.front().kind == Kind::Step;
         statements = statements.drop_front())
      text += one(statements.front());
    if (statements.size() > mostStatements) {
      for (; !statements.empty(); statements = statements.drop_front(partOf(statements).size()))
        text += outline_(sequence(partOf(statements), true, false), "") + ";\n";
      return text;
    }
    for (const Statement& statement : statements)
      text += closes && &statement == &statements.back() && isBlock(statement)
                  ? statement.comments + scope(statement, inScope)
                  : one(statement);
    return text;
  }

private:
  static llvm::ArrayRef<Statement> partOf(llvm::ArrayRef<Statement> statements) {
    return statements.take_front(mostStatements);
  }
  static bool isBlock(const Statement& statement) {
    return statement.kind == Kind::Scoped && statement.text.empty();
  }

  std::string one(const Statement& statement) {
    const std::string start = statement.comments + statement.before;
    if (isBlock(statement))
      return start + "{\n" + scope(statement, false) + "}\n";
    if (statement.kind == Kind::Choice)
      return start + choice(statement, statement.arms);
    return start + statement.text + (statement.kind == Kind::Compound ? "" : ";\n");
  }

  std::string scope(const Statement& statement, bool isOpen) {
    return (isOpen ? "" : "Scope scope{" + sh() + "};\n") + sequence(statement.inner, true, true);
  }

  std::string choice(const Statement& statement, llvm::ArrayRef<Statement::Arm> arms) {
    std::optional<Lines> otherwise = statement.otherwise;
    // From the end, so that a chain of any length needs no recursion.
    while (arms.size() > mostArms) {
      const std::string rest = chain(arms.take_back(mostArms), otherwise);
      otherwise = {outline_(rest, statement.subject) + ";\n", true};
      arms = arms.drop_back(mostArms);
    }
    return chain(arms, otherwise);
  }

  static std::string chain(llvm::ArrayRef<Statement::Arm> arms,
                           const std::optional<Lines>& otherwise) {
    const bool braces =
        (otherwise && !otherwise->bare) || llvm::any_of(arms, [&](const Statement::Arm& arm) {
          return !arm.body.bare || !arm.comments.empty() ||
                 (!arm.before.empty() && &arm != &arms.front());
        });
    std::string text;
    std::string closers;
    auto addElse = [&] {
      if (braces)
        text.back() = ' ';
      text += "else";
    };
    for (const Statement::Arm& arm : arms) {
      if (!text.empty()) {
        addElse();
        text += arm.before.empty() ? " " : " {\n";
        closers += arm.before.empty() ? "" : "}\n";
      }
      text += arm.before + "if (" + arm.condition + ")" +
              asBody({withoutBlankLines(arm.comments + arm.body.text), !braces});
    }
    if (otherwise) {
      addElse();
      text += asBody(*otherwise, braces);
    }
    return text + closers;
  }

  Outliner outline_;
};

} // namespace

Test Test::join(Kind how, const Test& right) const {
  auto operand = [&](const Test& test) {
    return test.kind == Kind::Status || test.kind == how ? test.text : "(" + test.text + ")";
  };
  const std::string both = operand(*this) + (how == Kind::And ? " && " : " || ") + operand(right);
  return {both, "!(" + both + ")", how, commands + right.commands};
}

Lines write(const Statements& statements, Outliner outline) {
  std::string text = withoutBlankLines(Writer(outline).sequence(statements, true, false));
  const Statement* only = statements.size() == 1 ? &statements.front() : nullptr;
  return {std::move(text), only && only->kind != Kind::Compound && !only->text.empty() &&
                               only->before.empty() && withoutBlankLines(only->comments).empty()};
}

std::string writeLeading(const Statements& statements, Outliner outline) {
  return Writer(outline).sequence(statements, false, false);
}

std::string asBody(const Lines& lines, bool braces) {
  return lines.bare && !braces ? "\n" + lines.text : " {\n" + lines.text + "}\n";
}

} // namespace rc::cpp
