// What --backend=cpp includes first under -g. Internal: it changes between releases.
// A debugger is to step over all code of <rcc/script.h>, and straight into an rc function.
#pragma once

#pragma clang attribute push(__attribute__((nodebug)), apply_to = hasType(functionType))

#include <rcc/script.h>

#define RCC_STEPPABLE inline __attribute__((gnu_inline, always_inline))

namespace rcc {

namespace detail {
RCC_STEPPABLE bool callDirectly(Shell& shell, const Words& words, Position position) {
  Call call(words, position);
  if (call.function)
    call.function(shell);
  return call.finish();
}
} // namespace detail

RCC_STEPPABLE Status Shell::run(const Words& words) {
  return Status(detail::callDirectly(*this, words, detail::Checked));
}
RCC_STEPPABLE Status Shell::runLast(const Words& words) {
  return Status(detail::callDirectly(*this, words, detail::CheckedLast));
}
RCC_STEPPABLE Status Shell::succeeds(const Words& words) {
  return Status(detail::callDirectly(*this, words, detail::Tested));
}

} // namespace rcc

#undef RCC_STEPPABLE
#pragma clang attribute pop
