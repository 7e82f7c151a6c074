#include "lower/ir/ops.h"

namespace rc::ir {
namespace {

using enum Type;

template <Type... Types> constexpr Type parameters[] = {Types...};
template <Type Result, Type... Types>
constexpr Type result = ((Types == Out) || ...) ? Out : Result;

constexpr OpInfo table[] = {
    {"if", Void, Acts, parameters<Bool>},
    {"loop", Void, Acts, {}},
    {"switch", Void, Acts, {}},
    {"scope", Void, Acts, {}},
    {"invoke", Void, Runs, parameters<Code>},
#define RC_ENTRY(Result, name, effects, ...)                                                       \
  {#name, result<Result, __VA_ARGS__>, effects, parameters<__VA_ARGS__>},
#include <rcc/abi/entries.def>
};

} // namespace

const OpInfo& info(Op op) { return table[static_cast<int>(op)]; }

Type OpInfo::operandType(std::size_t index) const {
  for (Type type : parameters)
    if (type == Views)
      return View;
    else if (type != Context && type != Out && index-- == 0)
      return type;
  return Void;
}

} // namespace rc::ir
