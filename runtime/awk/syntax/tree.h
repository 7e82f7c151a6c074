// A parsed program.
#pragma once

#include "runtime/awk/syntax/remarks.h"
#include "runtime/awk/syntax/token.h"

#include <forward_list>
#include <string_view>

namespace rc::awk {

struct Node {
  /// The children of each are in its comment. Those in brackets may be null.
  enum class Kind : std::uint8_t {
    Number,
    String,
    Regex,
    Variable,
    Field,         ///< index
    Element,       ///< array, subscript
    Group,         ///< expressions in parentheses
    Assign,        ///< target, value; `op` is `=`, `+=` or the like
    PostIncrement, ///< target; `op` is `+` or `-`
    Conditional,   ///< condition, then, else
    And,           ///< left, right
    Or,            ///< left, right
    Not,           ///< operand
    Sign,          ///< operand; `op` is `+` or `-`
    Arithmetic,    ///< left, right
    Comparison,    ///< left, right
    Match,         ///< subject, pattern
    In,            ///< array, subscript
    Concatenation, ///< two or more pieces
    Call,          ///< arguments; `index` is the function
    Builtin,       ///< arguments; `op` is the function
    Getline,       ///< [target], [source]; `op` is `<`, `|` or `getline`

    Block,  ///< statements, of which any may be an expression
    If,     ///< condition, then, [else]
    While,  ///< [condition], body, [step]
    Do,     ///< condition, body, [step]
    ForIn,  ///< array, variable, body
    Print,  ///< values; `op` is `print` or `printf`
    Output, ///< print, destination; `op` is `>`, `>>` or `|`
    Delete, ///< array, [subscript]
    Jump,   ///< [value]; `op` is `break`, `continue`, `next`, `nextfile`, `exit` or `return`
  };

  Kind kind;
  Token op;
  /// Evaluating it may change a variable, or write something.
  bool hasEffect = false;
  std::uint16_t height = 1;
  std::uint32_t line;
  /// Of a variable or a function.
  std::uint32_t index = 0;
  double number = 0;
  std::string text;
  std::vector<const Node*> children;

  const Node& operator[](std::size_t child) const { return *children[child]; }
  bool is(Kind wanted) const { return kind == wanted; }
};

/// The variables that mean something to awk itself. They come first, in this order.
// clang-format off
enum Special : std::uint8_t {
  NF, NR, FNR, FS, OFS, RS, ORS, SUBSEP, CONVFMT, OFMT, RSTART, RLENGTH, FILENAME, ARGC, ARGV,
  ENVIRON, specialCount
};
// clang-format on

struct Variable {
  /// One that is only measured or passed on may be either.
  enum class Shape : std::uint8_t { Either, Scalar, Array };

  std::string_view name;
  Shape shape = Shape::Either;
  bool isParameter = false;
  bool isMentioned = false;
};

struct Function {
  std::string_view name;
  /// Null until it is defined.
  const Node* body = nullptr;
  /// Its parameters are consecutive variables.
  std::uint32_t firstParameter = 0;
  std::uint32_t parameterCount = 0;
};

/// Names point into the source.
struct Tree {
  std::vector<Variable> variables;
  std::vector<Function> functions;
  /// The statements of all the BEGIN actions, the rules as statements, and those of END.
  std::vector<const Node*> begin, rules, end;
  Remarks remarks;
  /// The constants in `ENVIRON["name"]`.
  std::vector<std::string> environmentNames;
  std::forward_list<Node> nodes;
};

} // namespace rc::awk
