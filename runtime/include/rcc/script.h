// rc's lists, variables and commands for C++20. `rcc --emit=cpp` writes against this header, and so
// can you: see docs/cpp.md.
//
// Source that uses it keeps compiling with later releases, unless it names something in
// `rcc::detail`. Build it with the runtime that came with the header. All of it is for one thread,
// and for use while `start` runs. `exit` and errors leave by exceptions, which must be let through.
#pragma once

#include <initializer_list>

#include "script/detail.h"

struct rc_host;

namespace rcc {

class List;
class Pattern;
class Variable;

/// What a parameter for words accepts: a string literal, a list, a variable, or any of those in
/// braces. It only refers to them, so it is not for keeping.
class Words : public detail::Operand {
public:
  consteval Words(const char* literal, unsigned at = __builtin_LINE())
      : Operand{detail::cellOf(literal), Literal, at} {}
  RCC_INLINE Words(const rcc::List& list, unsigned at = __builtin_LINE())
      : Operand{{{.address = &list}, 0}, List, at} {}
  RCC_INLINE Words(const rcc::Variable& variable, unsigned at = __builtin_LINE())
      : Operand{{{.address = &variable}, 0}, Variable, at} {}
  RCC_INLINE Words(std::initializer_list<Words> all, unsigned at = __builtin_LINE())
      : Operand{{{.address = all.begin()}, all.size()}, Group, at} {}
};

/// The same, with patterns among them.
class Patterns : public detail::Operand {
public:
  consteval Patterns(const char* literal, unsigned at = __builtin_LINE())
      : Operand{detail::cellOf(literal), Literal, at} {}
  RCC_INLINE Patterns(const rcc::List& list, unsigned at = __builtin_LINE())
      : Operand{{{.address = &list}, 0}, List, at} {}
  RCC_INLINE Patterns(const rcc::Pattern& pattern, unsigned at = __builtin_LINE())
      : Operand{{{.address = &pattern}, 0}, Pattern, at} {}
  RCC_INLINE Patterns(const rcc::Variable& variable, unsigned at = __builtin_LINE())
      : Operand{{{.address = &variable}, 0}, Variable, at} {}
  RCC_INLINE Patterns(std::initializer_list<Patterns> all, unsigned at = __builtin_LINE())
      : Operand{{{.address = all.begin()}, all.size()}, Group, at} {}

private:
  friend consteval Patterns operator""_pattern(const char*, detail::Size);
  consteval explicit Patterns(Operand operand) : Operand(operand) {}
};

/// Text in which `*`, `?` and `[` are wildcards. In all other text they stand for themselves.
consteval Patterns operator""_pattern(const char* text, detail::Size size) {
  return Patterns(detail::Operand{
      {{.address = text}, size}, detail::Operand::Wildcards, 0, detail::endsOf(text, size)});
}

/// One word of a list, for as long as the list lasts.
class Word {
public:
  Word(const Word&) = delete;
  /// The text is followed by a NUL, and holds none.
  const char* data() const;
  detail::Size size() const;

private:
  [[maybe_unused]] detail::Cell cell_;
};

/// A list of words. Copies share them, and are cheap.
class List {
public:
  RCC_INLINE List() : cells_{detail::cellOf(""), 0} {}
  List(std::initializer_list<Words> words);
  List(const Variable& variable);
  /// One word, which is a copy of the text without its NULs.
  explicit List(const char* text);
  List(const char* text, detail::Size size);
  /// The same from a `Word`, a `std::string` or the like.
  template <class Text>
    requires requires(const Text& text) { text.data() + text.size(); }
  explicit List(const Text& text) : List(text.data(), text.size()) {}
  List(const List& other);
  List& operator=(const List& other);
  RCC_INLINE ~List() {
    if (cells_.first.tail >= detail::Cell::countedTag)
      detail::release(cells_.first, cells_.count);
  }

  RCC_INLINE detail::Size size() const { return cells_.count; }
  const Word* begin() const;
  const Word* end() const { return begin() + size(); }

  /// `$x(2)`. Positions start at 1, and one that is not there gives the empty list.
  List operator[](long position) const;
  /// `$x(1 3-)`
  List operator[](const Words& subscripts) const;
  /// `$#x`
  List count() const;
  /// `$"x`
  List join() const;
  /// The fields between the separators of `join()`, empty ones too.
  List split(char separator) const;
  /// Whether `case` would choose it. `$status` stays.
  bool is(const Patterns& patterns) const;

private:
  friend detail::Access;
  RCC_INLINE explicit List(const detail::Cells& owned) : cells_(owned) {}
  detail::Cells cells_;
};

/// A list with wildcards in it. Only `glob` and the matching functions take one.
class Pattern {
public:
  Pattern(std::initializer_list<Patterns> patterns);

private:
  List list_;
};

/// `a^b`
List operator^(const Words& left, const Words& right);
// A template, so that the other is chosen when both would do.
template <class = void> Pattern operator^(const Patterns& left, const Patterns& right);

/// Replaces each pattern by the names of the files that match it, if any do.
List glob(const Patterns& patterns, unsigned at = __builtin_LINE());

/// The shell's variable of a name, which `eval`, dot files and programs see too.
class Variable {
public:
  constexpr explicit Variable(const char* name) : name_(name) {}
  Variable(const Variable&) = delete;

  /// All of these assign words.
  void operator=(const Words& words);
  void operator=(const Variable& other);
  void operator=(std::initializer_list<Words> words);
  /// `x=$x^more` and `x=more^$x`, in place.
  void operator^=(const Words& more);
  void addPrefix(const Words& more);

  /// As for a `List`. To walk over the words, make one.
  detail::Size size() const;
  List operator[](long position) const;
  List operator[](const Words& subscripts) const;
  List count() const;
  List join() const;
  bool is(const Patterns& patterns) const;

private:
  friend detail::Access;
  const char* name_;
  mutable void* slot_ = nullptr;
  mutable detail::Size session_ = 0;
};

/// A variable whose name was computed. Once it is gone and empty, the shell may forget the name.
class ComputedVariable : public Variable {
public:
  ~ComputedVariable();
  using Variable::operator=;
  RCC_INLINE void operator=(const ComputedVariable& other) { *this = Words(other); }

private:
  friend Shell;
  ComputedVariable(const Words& name, bool isLocal);
};

/// Whether a command left `$status` true.
class Status {
public:
  RCC_INLINE explicit Status(bool succeeded) : succeeded_(succeeded) {}
  RCC_INLINE explicit operator bool() const { return succeeded_; }
  /// rc's `!`, which inverts `$status` as well.
  Status operator!() const;

private:
  bool succeeded_;
};

/// A lambda that takes nothing. It is only referred to, so it is not for keeping.
class Body {
public:
  template <class Lambda>
    requires requires(const Lambda& lambda) { lambda(); }
  RCC_INLINE Body(const Lambda& lambda, unsigned at = __builtin_LINE())
      : lambda_(&lambda), call_(call<Lambda>), line_(at) {}

private:
  friend detail::Access;
  template <class Lambda> static void call(const void* lambda) {
    (*static_cast<const Lambda*>(lambda))();
  }
  const void* lambda_;
  void (*call_)(const void*);
  unsigned line_;
};

/// A stage of a pipeline: a lambda, or `{lambda, output, input}` for `|[output=input]` after it.
class Stage {
public:
  template <class Lambda>
    requires requires(const Lambda& lambda) { lambda(); }
  RCC_INLINE Stage(const Lambda& lambda, int output = 1, int input = 0,
                   unsigned at = __builtin_LINE())
      : body_(lambda, at), output_(output), input_(input) {}

private:
  friend detail::Access;
  Body body_;
  int output_;
  int input_;
};

/// The range of `for (auto _ : sh.each(variable, words))`.
class Each {
public:
  struct [[maybe_unused]] Round {};
  struct Iterator {
    RCC_INLINE Round operator*() const { return {}; }
    void operator++();
    RCC_INLINE bool operator!=(Round) const { return more; }
    Each* each;
    bool more;
  };

  Each(const Each&) = delete;
  ~Each();
  RCC_INLINE Iterator begin() { return {this, takeFirst()}; }
  RCC_INLINE Round end() { return {}; }

private:
  friend Shell;
  Each(const Variable& variable, const Words& words);
  bool takeFirst();
  List rest_;
  void* slot_;
};

/// A script, or the body of a function.
using Function = void(Shell&);

class Shell {
public:
  Shell(const Shell&) = delete;

  /// Runs a function, builtin or program. Under flag e, a failure ends the script.
  Status run(const Words& words);
  /// The same as the last act of a subshell, whose process a program may then take over.
  Status runLast(const Words& words);
  /// The same as a condition, which flag e spares.
  Status succeeds(const Words& words);
  RCC_INLINE bool fails(const Words& words) { return !bool(succeeds(words)); }
  /// Tests `$status` as it is.
  Status succeeded();
  RCC_INLINE bool failed() { return !bool(succeeded()); }

  /// `~ subject patterns`, as a command and as a condition.
  Status match(const Words& subject, const Patterns& patterns);
  Status matches(const Words& subject, const Patterns& patterns);

  /// `a | b`, as a command and as a condition. The last stage runs in the shell itself.
  Status pipeline(std::initializer_list<Stage> stages);
  Status succeeds(std::initializer_list<Stage> stages);
  /// `@{body}`
  Status subshell(const Body& body);
  /// `{body} &`
  void background(const Body& body);
  /// `` `{body} `` and `` `separators{body} ``
  List capture(const Body& body);
  List capture(const Words& separators, const Body& body);
  /// `<{body}`, `>{body}` and `<>{body}`. The files last as long as the innermost `Scope`.
  List readFrom(const Body& body);
  List writeTo(const Body& body);
  List talkTo(const Body& body);

  /// `for(variable in words)`
  RCC_INLINE Each each(const Variable& variable, const Words& words) { return {variable, words}; }

  /// `fn names {...}` and `fn names`
  void define(const Words& names, Function& function);
  void undefine(const Words& names);
  /// A `fn` inside a condition or a backquote. Flag e does not reach the function in this shell.
  void defineUnchecked(const Words& names, Function& function);

  /// `$$name`, where a number stands for an argument.
  List value(const Words& name);
  /// The variable with a computed name, and the same for `Scope::set` and `each`.
  ComputedVariable variable(const Words& name);
  ComputedVariable local(const Words& name);
  /// The text with its `$names` replaced, as in a here document.
  List interpolate(const char* text);

  /// Reports an error, and ends the script or subshell.
  [[noreturn]] void fail(const Words& message);
  /// Runs signal handlers, in a loop that may run no command.
  void poll();

  // rcc writes these only for unusual scripts, and under -g.
  /// The flag that `if not` tests.
  bool& ifNot();
  /// Starts a top-level command, whose text flag v echoes.
  void readLine(const char* text = "");
  /// Says where messages are to point, from now on.
  void at(unsigned line, unsigned script = 0);
};

/// Temporary variables and redirections, which last as long as it does.
class Scope {
public:
  explicit Scope(Shell& shell);
  Scope(const Scope&) = delete;
  RCC_INLINE ~Scope() { end(); }

  /// `variable=words`
  Scope& set(const Variable& variable, const Words& words);
  /// `<file`, `>file`, `>>file`, `<>file` and `<<marker`
  Scope& read(const Words& file, int descriptor = 0);
  Scope& write(const Words& file, int descriptor = 1);
  Scope& append(const Words& file, int descriptor = 1);
  Scope& readWrite(const Words& file, int descriptor = 0);
  Scope& here(const Words& text, int descriptor = 0);
  /// `>[descriptor=original]` and `>[descriptor=]`
  Scope& duplicate(int descriptor, int original);
  Scope& close(int descriptor);

  /// As in `Shell`, and then the scope is over: `Scope(sh).write("log").run({"date"})`.
  RCC_INLINE Status run(const Words& words) { return endWith(shell_.run(words)); }
  RCC_INLINE Status runLast(const Words& words) { return endWith(shell_.runLast(words)); }
  RCC_INLINE Status succeeds(const Words& words) { return endWith(shell_.succeeds(words)); }
  RCC_INLINE bool fails(const Words& words) { return !bool(succeeds(words)); }

private:
  void end() noexcept;
  /// `$status` may be one of the temporaries, so it is tested again.
  RCC_INLINE Status endWith(Status) {
    end();
    return shell_.succeeded();
  }
  Shell& shell_;
  detail::Size temporaries_ = 0;
  detail::Size mark_;
};

/// What a program consists of. All text must outlive it.
class Setup {
public:
  Setup(const Setup&) = delete;

  /// The first is the main script, and the others are embedded under their names. `flags` are the
  /// letters of a `#!` line.
  void script(Function& code, const char* name, const char* flags = "",
              const char* file = __builtin_FILE());
  /// `--tools` and `--no-elide-forks`
  enum class Tools { Auto, None, Gnu, Plan9, NineBase };
  void tools(Tools tools);
  void forkAlways();
  /// `--system=plan9`
  void actAsPlan9();

  /// A function's body in rc, which `whatis` prints and other shells import.
  void source(Function& function, const char* text);
  /// Makes messages name the rc file of the last script. rcc writes the table.
  void lines(const char* file, const char* table);
};

/// Runs a script as the whole process, with `argv` in `$0` and `$*`.
int start(Function& script, int argc, char** argv, const char* file = __builtin_FILE());
int start(void (&setUp)(Setup&), int argc, char** argv);
/// Runs it as a guest of this process, and gives its exit code. See <rcc/host.h>.
int start(void (&setUp)(Setup&), const rc_host* host, int argc, char** argv, char** envp);

} // namespace rcc

#undef RCC_INLINE
