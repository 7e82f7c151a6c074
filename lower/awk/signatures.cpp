#include "lower/awk/signatures.h"

#include "runtime/awk/run/operations.h"

namespace rc::awk {
namespace {

template <class Type> constexpr Passing passingOf = Type::isNotKnownToTheCompiler;
template <> constexpr Passing passingOf<void> = Passing::Nothing;
template <> constexpr Passing passingOf<bool> = Passing::Answer;
template <> constexpr Passing passingOf<double> = Passing::Number;
template <> constexpr Passing passingOf<Value> = Passing::Value;
template <> constexpr Passing passingOf<Value&> = Passing::Variable;
template <> constexpr Passing passingOf<Values> = Passing::List;
template <> constexpr Passing passingOf<int> = Passing::Constant;

template <class Function> struct Describe;
template <class Result, class... Parameters> struct Describe<Result(Machine&, Parameters...)> {
  static constexpr std::array<Passing, sizeof...(Parameters)> parameters{passingOf<Parameters>...};
  static constexpr Signature named(const char* symbol) {
    return {symbol, passingOf<Result>, parameters};
  }
};

#define PRIMITIVE(name) {},
#define OPERATION(Result, name, ...) Describe<decltype(rc_awk_##name)>::named("rc_awk_" #name),
constexpr Signature signatures[] = {RC_AWK_PRIMITIVES(PRIMITIVE)
#include "runtime/awk/code/operations.def"
};
#undef PRIMITIVE

} // namespace

const Signature* signatureOf(Op op) {
  const Signature& signature = signatures[static_cast<std::size_t>(op)];
  return signature.symbol ? &signature : nullptr;
}

bool isBranch(const Instruction& instruction) {
  if (const Signature* signature = signatureOf(instruction.op))
    return signature->result == Passing::Answer;
  return instruction.op >= Op::jump && instruction.op <= Op::equal;
}

} // namespace rc::awk
