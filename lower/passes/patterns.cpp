// Turns `~` and `case` with constant patterns into comparisons and short searches.
//
// A pattern is pieces between stars. The first is tested at the start of the subject, the last at
// its end, and each other takes its first match. Only ASCII is compiled, because an ASCII byte is
// always a whole character, so offsets in bytes are right.
#include "lower/passes/passes.h"
#include "lower/passes/rewriter.h"
#include "runtime/value/wildcard.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>

namespace rc::ir {
namespace {

using Kind = PatternItem::Kind;

/// Beyond these, the runtime's loop is as good as straight code.
constexpr std::size_t maxPatterns = 8;
constexpr std::size_t maxPatternSize = 64;

struct Piece {
  std::string_view text;
  llvm::SmallVector<PatternItem> items;

  bool isText() const { return llvm::isASCII(text) && !hasWildcards(text); }
  /// Each item takes exactly one byte.
  bool hasFixedSize() const {
    return llvm::isASCII(text) && llvm::all_of(items, [](const PatternItem& item) {
             return item.kind == Kind::Character ||
                    (item.kind == Kind::Class && !item.text.starts_with('~'));
           });
  }
};

llvm::SmallVector<Piece> piecesOf(std::string_view pattern) {
  llvm::SmallVector<Piece> pieces = {{pattern.substr(0, 0), {}}};
  while (!pattern.empty()) {
    PatternItem item = takeItem(pattern);
    if (item.kind == Kind::Star) {
      pieces.push_back({pattern.substr(0, 0), {}});
    } else {
      pieces.back().items.push_back(item);
      pieces.back().text = {pieces.back().text.begin(), pattern.begin()};
    }
  }
  return pieces;
}

class PatternCompiler {
public:
  PatternCompiler(Rewriter& rewriter, Operand subject)
      : rewriter_(rewriter), module_(rewriter.module), subject_(subject) {}

  Operand test(const std::string& pattern) {
    if (!hasWildcards(pattern))
      return equals(pattern);
    llvm::SmallVector<Piece> pieces = piecesOf(pattern);
    if (pattern.size() > maxPatternSize || !pieces.front().hasFixedSize() ||
        !pieces.back().hasFixedSize())
      return rewriter_.emit(Op::match, {subject_, module_.word(pattern)});

    Operand at = step(Operand::integer(0), pieces.front());
    if (pieces.size() == 1)
      return rewriter_.emit(Op::at_end, {subject_, at});
    for (const Piece& piece : llvm::ArrayRef(pieces).drop_front().drop_back())
      at = seek(at, piece);
    if (std::size_t size = pieces.back().items.size(); size > 0)
      at = step(rewriter_.emit(Op::seek_tail, {subject_, at, integer(size)}), pieces.back());
    return at.is(Operand::Kind::Integer) ? Operand::integer(true) : rewriter_.emit(Op::found, at);
  }

private:
  static Operand integer(std::uint64_t value) {
    return Operand::integer(static_cast<std::int64_t>(value));
  }

  /// `~ $#x 0` compares numbers.
  Operand equals(const std::string& word) {
    Operand number = rewriter_.numberBehind(subject_);
    if (!number)
      return rewriter_.emit(Op::equals, {subject_, module_.word(word)});
    std::int64_t wanted = 0;
    if (llvm::StringRef(word).getAsInteger(10, wanted) || std::to_string(wanted) != word)
      return Operand::integer(false);
    return rewriter_.emit(Op::same, {number, Operand::integer(wanted)});
  }

  Operand withText(Op op, Operand at, std::string_view text) {
    return text.empty() ? at
                        : rewriter_.emit(op, {subject_, at, module_.text(std::string(text)),
                                              integer(text.size())});
  }

  Operand step(Operand at, const Piece& piece) {
    std::string text;
    for (const PatternItem& item : piece.items) {
      if (item.kind == Kind::Character) {
        text += item.text;
        continue;
      }
      std::uint64_t masks[2] = {};
      for (char32_t c = 1; c < 128; ++c)
        masks[c / 64] |= std::uint64_t{item.accepts(c)} << c % 64;
      at = withText(Op::step_text, at, std::exchange(text, {}));
      at = rewriter_.emit(Op::step_set, {subject_, at, integer(masks[0]), integer(masks[1])});
    }
    return withText(Op::step_text, at, text);
  }

  Operand seek(Operand at, const Piece& piece) {
    if (piece.isText())
      return withText(Op::seek_text, at, piece.text);
    Operand pattern = module_.word(std::string(piece.text));
    if (piece.items.size() >= CHAR_BIT)
      return rewriter_.emit(Op::seek_pattern, {subject_, at, pattern});
    std::string sets(256, static_cast<char>(endOfAscii));
    std::fill(&sets[1], &sets[128], '\0');
    for (auto [index, item] : llvm::enumerate(piece.items))
      for (char32_t c = 1; c < 128; ++c)
        sets[c] |= item.accepts(c) << index;
    return rewriter_.emit(Op::seek_sets, {subject_, at, pattern, module_.text(std::move(sets)),
                                          integer(1U << (piece.items.size() - 1))});
  }

  Rewriter& rewriter_;
  Module& module_;
  Operand subject_;
};

/// `~ $x $a $b` looks in each list where it is, and `~ $#a $#b` compares two numbers.
std::optional<Operand> testComputed(Instruction& test, Rewriter& rewriter) {
  const Operand subject = test.operands[0];
  const Operand left = rewriter.numberBehind(subject);
  const Operand right = rewriter.numberBehind(test.operands[1]);
  if (left && right)
    return rewriter.emit(Op::same, {left, right});
  const Instruction* list = rewriter.previous(test.operands[1], Op::list);
  if (!list || !rewriter.function.hot || list->operands.size() > maxPatterns)
    return std::nullopt;
  Operand any;
  // A copy, since emitting moves the instruction.
  for (Operand part : Operands(list->operands)) {
    Operand one = rewriter.emit(test.op, {subject, part});
    any = any ? rewriter.emit(Op::either, {any, one}) : one;
  }
  return any;
}

} // namespace

void compilePatterns(Module& module) {
  Rewriter::run(
      module, [&](Instruction& instruction, Rewriter& rewriter) -> std::optional<Operand> {
        if (instruction.op != Op::match && instruction.op != Op::is_among)
          return std::nullopt;
        const Words* patterns = module.constant(instruction.operands[1]);
        if (!patterns)
          return testComputed(instruction, rewriter);
        if (patterns->empty() || patterns->size() > maxPatterns)
          return std::nullopt;
        // Where nothing is inlined, each step would be a call.
        if (!rewriter.function.hot && (instruction.op == Op::match || patterns->size() > 1))
          return std::nullopt;
        PatternCompiler compiler(rewriter, instruction.operands[0]);
        Operand any;
        for (const std::string& pattern : *patterns) {
          Operand one = compiler.test(pattern);
          any = any ? rewriter.emit(Op::either, {any, one}) : one;
        }
        return any;
      });
}

} // namespace rc::ir
