#include "lower/ir/print.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/raw_ostream.h>

namespace rc::ir {
namespace {

class Printer {
public:
  Printer(const Module& module, llvm::raw_ostream& out) : module_(module), out_(out) {}

  void function(std::size_t index) {
    const Function& function = module_.functions[index];
    numbers_.assign(function.temporaries.size(), 0);
    nextNumber_ = 0;
    out_ << (function.hot ? "hot code " : "code ");
    operand({Operand::Kind::Code, static_cast<std::int64_t>(index)});
    if (function.frameSize > 0)
      out_ << " frame " << function.frameSize;
    region(function.body, 0);
    out_ << "\n";
  }

private:
  void quoted(llvm::StringRef text) {
    out_ << '"';
    llvm::printEscapedString(text, out_);
    out_ << '"';
  }

  void name(llvm::StringRef text) {
    auto isPlain = [](char c) { return llvm::isAlnum(c) || llvm::StringRef("*_./-").contains(c); };
    if (!text.empty() && llvm::all_of(text, isPlain))
      out_ << text;
    else
      quoted(text);
  }

  void operand(Operand value) {
    using enum Operand::Kind;
    switch (value.kind) {
    case None:
      out_ << "null";
      break;
    case Temporary:
      out_ << '%' << numbers_[value.index];
      break;
    case Integer:
      out_ << value.index;
      break;
    case Text:
      quoted(module_.texts[value.index]);
      break;
    case Words:
      out_ << '(';
      llvm::interleave(
          module_.constants[value.index], out_, [&](auto& word) { quoted(word); }, " ");
      out_ << ')';
      break;
    case Variable:
      out_ << '$';
      [[fallthrough]];
    case Name:
      name(module_.names[value.index]);
      break;
    case Code:
      out_ << '@';
      name(module_.functions[value.index].name);
      out_ << '#' << value.index;
    }
  }

  void region(const Region& region, unsigned depth) {
    out_ << " {\n";
    for (const Instruction& each : region.body)
      instruction(each, depth + 1);
    if (region.yield) {
      out_.indent(2 * depth + 2) << "yield ";
      operand(region.yield);
      out_ << "\n";
    }
    out_.indent(2 * depth) << "}";
  }

  void instruction(const Instruction& instruction, unsigned depth) {
    out_.indent(2 * depth);
    if (instruction.result) {
      numbers_[instruction.result.index] = nextNumber_++;
      operand(instruction.result);
      out_ << " = ";
    }
    out_ << info(instruction.op).name << (instruction.operands.empty() ? "" : " ");
    llvm::interleaveComma(instruction.operands, out_, [&](Operand each) { operand(each); });
    for (auto [index, inner] : llvm::enumerate(instruction.regions)) {
      out_ << (index % 2 == 1 ? " do" : instruction.op == Op::Switch ? " case" : "");
      region(inner, depth);
    }
    out_ << "\n";
  }

  const Module& module_;
  llvm::raw_ostream& out_;
  /// Temporaries are shown without the gaps that passes leave.
  std::vector<unsigned> numbers_;
  unsigned nextNumber_ = 0;
};

} // namespace

void print(const Module& module, llvm::raw_ostream& out) {
  Printer printer(module, out);
  for (std::size_t i = 0; i < module.functions.size(); ++i) {
    out << (i > 0 ? "\n" : "");
    printer.function(i);
  }
}

} // namespace rc::ir
