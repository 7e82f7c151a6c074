// The syntax tree. Nodes live in an arena and are never destroyed one by one.
//
// Wherever the grammar allows an empty command, a `Command*` may be null. Chains of `;`, `|`, `&&`
// and `^` are flat vectors, so the depth of a tree is bounded by the parser's nesting limit.
#pragma once

#include "frontend/source.h"

#include <cassert>
#include <cstdint>
#include <cstring>
#include <memory_resource>
#include <string_view>
#include <utility>
#include <vector>

namespace rc::ast {

#define RC_WORD_KINDS(X) X(Literal) X(Variable) X(List) X(Concat) X(Capture) X(Process)
#define RC_COMMAND_KINDS(X)                                                                        \
  X(Simple)                                                                                        \
  X(Block)                                                                                         \
  X(Assign)                                                                                        \
  X(Redirect)                                                                                      \
  X(Pipeline)                                                                                      \
  X(AndOr)                                                                                         \
  X(Not)                                                                                           \
  X(Subshell)                                                                                      \
  X(Background)                                                                                    \
  X(If)                                                                                            \
  X(IfNot)                                                                                         \
  X(While)                                                                                         \
  X(For)                                                                                           \
  X(Switch)                                                                                        \
  X(Match)                                                                                         \
  X(Function)

#define RC_ENUMERATOR(Name) Name,
enum class Kind : std::uint8_t {
  RC_WORD_KINDS(RC_ENUMERATOR) RC_COMMAND_KINDS(RC_ENUMERATOR) Error
};
#undef RC_ENUMERATOR

template <class T> using Vector = std::pmr::vector<T>;
using Memory = std::pmr::memory_resource*;

struct Node {
  Kind kind{};
  std::uint32_t line = 0;
  Range range;

  template <class T> bool is() const { return kind == T::staticKind; }
  /// Null if the node is of another kind.
  template <class T> const T* as() const { return is<T>() ? static_cast<const T*>(this) : nullptr; }
};

struct Word : Node {
  /// Its value may hold wildcards that were written unquoted.
  bool wild = false;
  /// Evaluating it runs a backquote, and so sets `$status`.
  bool captures = false;
  /// Evaluating it starts a process substitution, and so opens descriptors.
  bool opensPipes = false;
};

struct Command : Node {
  /// A false status here ends the shell under flag e. Only simple commands, `~` and `@` test it.
  /// For a `fn`, flag e reaches the function that it defines.
  bool checked = false;
  /// It redirects, or its own words hold a process substitution. Both last until it is done.
  bool opensDescriptors = false;
};

template <Kind K, class Base> struct NodeOf : Base {
  static constexpr Kind staticKind = K;
};

/// An unquoted or quoted word, without its quotes. Each unquoted `=` is a literal of its own.
struct Literal : NodeOf<Kind::Literal, Word> {
  std::string_view text;
  bool quoted = false;
  /// For whoever runs the tree, to remember what this word names.
  mutable void* binding = nullptr;
};

/// ( words )
struct List : NodeOf<Kind::List, Word> {
  explicit List(Memory memory) : items(memory) {}
  Vector<Word*> items;
};

/// $name, $name(subscripts), $#name, $"name, or $name in a here document
struct Variable : NodeOf<Kind::Variable, Word> {
  enum class Form : std::uint8_t { Value, Count, Joined, Interpolated };
  Form form = Form::Value;
  Word* name = nullptr;
  List* subscripts = nullptr;

  /// Whether a name that is a number stands for an element of `$*`.
  bool readsArguments() const { return form != Form::Joined && !subscripts; }
};

/// Two or more words joined by carets, written or free.
struct Concat : NodeOf<Kind::Concat, Word> {
  explicit Concat(Memory memory) : parts(memory) {}
  Vector<Word*> parts;
};

/// Commands in sequence: between braces, in a condition, under a `case` or on a line. None is null.
struct Block : NodeOf<Kind::Block, Command> {
  explicit Block(Memory memory) : commands(memory) {}
  Vector<Command*> commands;
  bool braced = false;
};

/// `{body} or `separators{body}
struct Capture : NodeOf<Kind::Capture, Word> {
  Word* separators = nullptr;
  Block* body = nullptr;
};

/// <{body}, >{body} or <>{body}
struct Process : NodeOf<Kind::Process, Word> {
  bool readable = false;
  bool writable = false;
  Block* body = nullptr;
};

/// One or more words.
struct Simple : NodeOf<Kind::Simple, Command> {
  explicit Simple(Memory memory) : words(memory) {}
  Vector<Word*> words;
  /// It is the last act of a subshell, so a program may take over the subshell's process.
  bool last = false;

  /// The command's name, if that is known before the words are evaluated.
  const Literal* constantName() const { return words[0]->wild ? nullptr : words[0]->as<Literal>(); }
};

struct Binding {
  Word* name;
  Word* value;
};

/// name=value ... body. The assignments are permanent if there is no body.
struct Assign : NodeOf<Kind::Assign, Command> {
  explicit Assign(Memory memory) : bindings(memory) {}
  Vector<Binding> bindings;
  Command* body = nullptr;
};

struct HereDocument {
  Literal* marker = nullptr;
  /// The lines before the closing marker, as written.
  std::string_view text;
  /// The same as one word, with its variables.
  Word* content = nullptr;
  /// The text and the closing marker's line.
  Range range;

  /// Otherwise `content` is a literal.
  bool hasVariables() const { return !content->is<Literal>(); }
};

struct Redirection {
  enum class Operation : std::uint8_t { Read, Write, Append, ReadWrite, Here, Copy, Close };
  Operation operation = Operation::Read;
  int descriptor = 0;
  /// What `Copy` copies.
  int original = 0;
  Word* file = nullptr;
  HereDocument* here = nullptr;
  std::uint32_t line = 0;
  Range range;

  /// The file name or the here document's content. Null for `Copy` and `Close`.
  const Word* target() const { return here ? here->content : file; }
};

/// Redirections in the order that they apply, whether written before, among or after the words of
/// the body. The body is never another `Redirect`.
struct Redirect : NodeOf<Kind::Redirect, Command> {
  explicit Redirect(Memory memory) : redirections(memory) {}
  Vector<Redirection> redirections;
  Command* body = nullptr;
};

/// stage | stage | ... | last
struct Pipeline : NodeOf<Kind::Pipeline, Command> {
  /// A command and the pipe that follows it.
  struct Stage {
    Command* command;
    /// Descriptor `output` of this stage feeds descriptor `input` of the next.
    int output;
    int input;
    Range pipe;
  };
  explicit Pipeline(Memory memory) : stages(memory) {}
  Vector<Stage> stages;
  Command* last = nullptr;
  /// Set if all pipes join 1 to 0 and `last` is no more than a call of this constant name.
  const Literal* consumer = nullptr;
};

/// first && command || command ...
struct AndOr : NodeOf<Kind::AndOr, Command> {
  struct Link {
    /// True for `&&`.
    bool onSuccess;
    Command* command;
    Range op;
  };
  explicit AndOr(Memory memory) : links(memory) {}
  Command* first = nullptr;
  Vector<Link> links;
};

/// ! body
struct Not : NodeOf<Kind::Not, Command> {
  Command* body = nullptr;
};

/// @ body
struct Subshell : NodeOf<Kind::Subshell, Command> {
  Command* body = nullptr;
};

/// body &
struct Background : NodeOf<Kind::Background, Command> {
  Command* body = nullptr;
};

/// if(condition) body. The condition's range includes its parentheses.
struct If : NodeOf<Kind::If, Command> {
  Block* condition = nullptr;
  Command* body = nullptr;
};

/// if not body
struct IfNot : NodeOf<Kind::IfNot, Command> {
  Command* body = nullptr;
};

/// while(condition) body
struct While : NodeOf<Kind::While, Command> {
  Block* condition = nullptr;
  Command* body = nullptr;
};

/// for(name in words) body. Without `in`, `words` is null and the loop walks `$*`.
struct For : NodeOf<Kind::For, Command> {
  Word* name = nullptr;
  List* words = nullptr;
  Command* body = nullptr;
};

/// switch subject { case patterns; body ... }
struct Switch : NodeOf<Kind::Switch, Command> {
  struct Case {
    /// Its range starts at the word `case`.
    List* patterns;
    Block* body;
  };
  explicit Switch(Memory memory) : cases(memory) {}
  Word* subject = nullptr;
  Vector<Case> cases;
};

/// ~ subject patterns
struct Match : NodeOf<Kind::Match, Command> {
  Word* subject = nullptr;
  List* patterns = nullptr;
};

/// fn names {body}. Without a body it removes the functions.
struct Function : NodeOf<Kind::Function, Command> {
  List* names = nullptr;
  Block* body = nullptr;
};

/// A command that did not parse. Only `Line::recovered` holds one, and such a tree never runs, so
/// `visit` has no case for it.
struct Error : NodeOf<Kind::Error, Command> {
  explicit Error(Memory memory) : parts(memory) {}
  /// The words and commands in it that were complete.
  Vector<Node*> parts;
};

#define RC_VISIT_CASE(Name)                                                                        \
  case Kind::Name:                                                                                 \
    return visitor(static_cast<const Name&>(node));

/// Calls `visitor` with the node as its own type.
template <class Visitor> decltype(auto) visit(const Word& node, Visitor&& visitor) {
  switch (node.kind) {
    RC_WORD_KINDS(RC_VISIT_CASE)
  default:
    __builtin_unreachable();
  }
}

template <class Visitor> decltype(auto) visit(const Command& node, Visitor&& visitor) {
  switch (node.kind) {
    RC_COMMAND_KINDS(RC_VISIT_CASE)
  default:
    __builtin_unreachable();
  }
}

#undef RC_VISIT_CASE

/// Whether `word` is exactly this unquoted text.
inline bool isBareWord(const Word& word, std::string_view text) {
  const auto* literal = word.as<Literal>();
  return literal && !literal->quoted && literal->text == text;
}

/// Owns nodes and their text.
class Arena final : public std::pmr::memory_resource {
public:
  // Not `= default`, under which value-initialisation would zero the first block.
  Arena() {}

  template <class T> T* make() {
    void* place = do_allocate(sizeof(T), alignof(T));
    if constexpr (std::is_constructible_v<T, Memory>)
      return new (place) T(this);
    else
      return new (place) T();
  }

  /// The copy is followed by a NUL.
  std::string_view copy(std::string_view text) {
    auto* place = static_cast<char*>(do_allocate(text.size() + 1, 1));
    place[text.copy(place, text.size())] = '\0';
    return {place, text.size()};
  }

private:
  void* do_allocate(std::size_t size, std::size_t alignment) override {
    size = (size + alignof(void*) - 1) & -alignof(void*);
    if (size > sizeof first_ - used_ || alignment > alignof(void*))
      return overflow_.allocate(size, alignment);
    return first_ + std::exchange(used_, used_ + size);
  }
  void do_deallocate(void*, std::size_t, std::size_t) override {}
  bool do_is_equal(const memory_resource& other) const noexcept override { return this == &other; }

  // Most arenas hold one short line, and then cost one allocation.
  alignas(void*) char first_[864];
  std::size_t used_ = 0;
  std::pmr::monotonic_buffer_resource overflow_;
};

} // namespace rc::ast
