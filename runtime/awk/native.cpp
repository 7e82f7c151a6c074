#include "runtime/awk/native.h"

#include "runtime/awk/code/packing.h"

namespace rc::awk {

std::unique_ptr<Program> load(std::string_view source, const Dialect& dialect) {
  for (const Native* native = rc_awk_natives; native->stages[0]; ++native)
    if (std::string_view(native->source) == source && *native->dialect == dialect) {
      std::unique_ptr program = unpack(native->packed, dialect);
      program->native = native;
      return program;
    }
  return compile(source, dialect);
}

} // namespace rc::awk
