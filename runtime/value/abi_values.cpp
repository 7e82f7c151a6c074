// The entry points of entries.def that need no shell.
#include "runtime/value/wildcard.h"
#include "runtime/value/words.h"

namespace rc::abi {

void rc_slow_join(Out out, View list) { *out = List(joinText(*list)).release(); }
void rc_slow_subscript(Out out, View list, View subscripts) {
  *out = subscript(*list, *subscripts).release();
}
void rc_number(Out out, Int number) { *out = numberWord(number).release(); }
void rc_slow_shift(Value* list, Int count) { shiftWords(*list, count); }
void rc_concat_words(Out out, Views parts) { *out = glue(spanOf(parts)).release(); }

Bool rc_match(View subject, View patterns) { return matchesAny(subject->word, *patterns); }

Int rc_seek_pattern(View subject, Int at, View pattern) {
  std::optional end = at < 0 ? std::nullopt : seekPattern(firstOf(*subject), at, firstOf(*pattern));
  return end ? static_cast<Int>(*end) : -1;
}

} // namespace rc::abi
