#pragma once

#include <type_traits>

namespace rc {

/// A borrowed piece of code to run: compiled, evaluated or the runtime's own.
class Body {
public:
  template <class Callable>
    requires(!std::is_same_v<Callable, Body>)
  Body(const Callable& callable)
      : callable_(&callable),
        call_([](const void* self) { (*static_cast<const Callable*>(self))(); }) {}

  void operator()() const { call_(callable_); }

private:
  const void* callable_;
  void (*call_)(const void*);
};

} // namespace rc
