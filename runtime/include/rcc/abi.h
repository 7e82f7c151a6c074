// All that the C++ emitted by rcc needs. Internal: it changes between releases, so build emitted
// code against the runtime of the rcc that emitted it.
#pragma once

// A debugger steps by lines of rc, and over all code of these headers.
#if defined(RC_DEBUG)
#pragma clang attribute push(__attribute__((nodebug)), apply_to = hasType(functionType))
#endif
#include "abi/layout.h"
#if defined(RC_DEBUG)
#pragma clang attribute pop
#endif

// The runtime has one out-of-line copy of each fast path. Elsewhere the bodies serve only to be
// inlined.
#if defined(RC_DEBUG)
// A debugger steps into an rc function only if no runtime code stands in between.
#define RC_INLINE extern inline __attribute__((gnu_inline, always_inline, nodebug))
#elif !defined(RC_INLINE)
#define RC_INLINE extern inline __attribute__((gnu_inline))
#endif

// Code that runs often is optimised with all fast paths inlined, and the rest is compiled quickly.
#define RC_HOT __attribute__((flatten))
#ifdef __clang__
#define RC_COLD __attribute__((optnone))
#else
#define RC_COLD __attribute__((cold))
#endif

struct rc_host;

namespace rc::abi {

using Void = void;
using Bool = long;
using Int = long;
using Text = const char*;
using Context = Core*;
using Name = Slot*;
using Out = Value*;
using Take = Value*;
using Cursor = Value*;
using View = const Value*;
using Views = const View*;

/// What a compiled program tells the runtime about itself.
struct Manifest {
  /// `names[i]` is to be filled with the slot of `spellings[i]`.
  const Text* spellings;
  Name* names;
  Int nameCount;
  Code setUp;
};

extern "C" {

#define RC_ENTRY(Result, name, effects, ...) Result rc_##name(__VA_ARGS__);
#include "abi/entries.def"

/// Bracket a function that has temporaries `frame[1]` to `frame[size]`. An error releases them
/// through this chain, so generated code needs no landing pads.
void rc_enter(Context, Value* frame, Int size);
void rc_leave(Context, Value* frame);

/// Runs a program that is the whole process, or one that is a guest in another's.
int rc_start(const Manifest*, int argc, char** argv, char** envp);
int rc_start_embedded(const Manifest*, const rc_host*, int argc, char** argv, char** envp);

// The slow halves of the fast paths.
void rc_slow_free(Size* references, Bool isBlock);
void rc_slow_join(Out, View);
void rc_slow_subscript(Out, View, View);
void rc_slow_word(Out, Text, Int size);
void rc_slow_rewrite(Cursor, Text, Int size);
void rc_slow_keep_last(Cursor);
Bool rc_slow_is_among(View, View);
void rc_slow_shift(Value* list, Int count);
void rc_slow_bind(Context, Name, Take);
void rc_slow_unbind(Context);
void rc_slow_assign(Context, Name, Take);
void rc_slow_next(Context, Name, Cursor);
Bool rc_slow_succeeded(Context);
void rc_slow_poll(Context, Bool);

#include "abi/fast.h"

} // extern "C"

} // namespace rc::abi
