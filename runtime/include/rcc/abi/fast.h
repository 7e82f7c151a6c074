// The bodies of the RC_FAST entries, included by abi.h. The C++ back end inlines them from here,
// and the LLVM back end from the bitcode of this same text.
//
// A temporary that holds nothing is not counted. So taking its list clears its tag, and a new list
// can be stored without a look at the old.
#pragma once

RC_INLINE void rc_enter(Context sh, Value* frame, Int size) {
  frame[0].word.words = reinterpret_cast<const Word*>(sh->frame);
  frame[0].count = size;
  for (Int i = 1; i <= size; ++i)
    frame[i].word.tail = 0;
  sh->frame = frame;
}

RC_INLINE void rc_leave(Context sh, Value* frame) {
  sh->frame = reinterpret_cast<Value*>(const_cast<Word*>(frame[0].word.words));
}

RC_INLINE void rc_copy(Out out, View list) {
  if (list->word.isCounted())
    ++list->references();
  *out = *list;
}

RC_INLINE void rc_drop(Take list) {
  if (list->word.isCounted()) {
    // The list's own address does not escape, so it can live in registers.
    if (Size& references = list->references(); --references == 0)
      rc_slow_free(&references, list->count > 1);
    list->word.tail = 0;
  }
}

RC_INLINE Int rc_count(View list) { return static_cast<Int>(list->count); }

RC_INLINE void rc_element(Out out, View list, Int position) {
  if (static_cast<Size>(position - 1) >= list->count) {
    *out = emptyValue;
    return;
  }
  const Word& word = (*list)[position - 1];
  const Size head = word.head, tail = word.tail;
  if (word.isCounted())
    ++word.references();
  *out = {{{head}, tail}, 1};
}

RC_INLINE void rc_join(Out out, View list) {
  if (list->count > 1)
    return rc_slow_join(out, list);
  const Word word{{list->word.head}, list->word.tail};
  if (word.isCounted())
    ++word.references();
  setFields(*out, {word, 1});
}

RC_INLINE void rc_subscript(Out out, View list, View subscripts) {
  if (Int position = subscripts->count == 1 ? subscripts->word.smallNumber() : -1; position >= 0)
    rc_element(out, list, position);
  else
    rc_slow_subscript(out, list, subscripts);
}

RC_INLINE Int rc_glue(Context sh, Int size, View part) {
  if (size < 0 || part->count != 1) [[unlikely]]
    return -1;
  // A copy, which the stores cannot change. Its tag is the room that is left, if it is inline.
  const Word word{{part->word.head}, part->word.tail};
  const Size room = word.tail >> Word::tagShift;
  if (room > Word::inlineCapacity) [[unlikely]]
    return -1;
  __builtin_memcpy(sh->glued + size, &word.head, sizeof(Size));
  __builtin_memcpy(sh->glued + size + sizeof(Size), &word.tail, sizeof(Size));
  return size + static_cast<Int>(Word::inlineCapacity - room);
}

[[gnu::always_inline]] RC_INLINE void rc_glued(Context sh, Out out, Int size, Views parts) {
  if (size < 0)
    return rc_concat(sh, out, parts);
  if (static_cast<Size>(size) > Word::inlineCapacity)
    return rc_slow_word(out, sh->glued, size);
  // The last part has brought its padding with it.
  Size halves[2];
  if (parts[2]) {
    __builtin_memcpy(halves, sh->glued, sizeof halves);
  } else {
    // A load that spans two stores waits for both, which takes longer than one shift.
    const auto wide = [](const Word& word) {
      return static_cast<__uint128_t>(word.tail & Word::payloadMask) << 64 | word.head;
    };
    const __uint128_t both = wide(parts[0]->word) | wide(parts[1]->word)
                                                        << 8 * parts[0]->word.size();
    __builtin_memcpy(halves, &both, sizeof halves);
  }
  Size tag = (Word::inlineCapacity - size) << Word::tagShift;
  *out = {{{halves[0]}, (halves[1] & Word::payloadMask) | tag}, 1};
}

RC_INLINE void rc_assign(Context sh, Name name, Take list) {
  if (name->stamp != sh->stamp)
    return rc_slow_assign(sh, name, list);
  const Value given = fieldsOf(*list);
  list->word.tail = 0;
  rc_drop(&name->value);
  setFields(name->value, given);
}

RC_INLINE void rc_assign_glued(Context sh, Name name, Int size, Views parts) {
  if (size < 0 || name->stamp != sh->stamp)
    return rc_assign_concat(sh, name, parts);
  if (static_cast<Size>(size) > Word::inlineCapacity)
    return rc_slow_rewrite(&name->value, sh->glued, size);
  rc_drop(&name->value);
  rc_glued(sh, &name->value, size, parts);
}

RC_INLINE void rc_bind(Context sh, Name name, Take list) {
  if (name->stamp != sh->stamp || sh->nextBinding == sh->endOfBindings)
    return rc_slow_bind(sh, name, list);
  // All loads come first, so that none has to wait for the address of a store.
  Binding* binding = sh->nextBinding;
  const unsigned bindings = name->bindings;
  const Value given = fieldsOf(*list);
  const Value covered = fieldsOf(name->value);
  sh->nextBinding = binding + 1;
  binding->variable = name;
  setFields(binding->covered, covered);
  name->bindings = bindings + 1;
  setFields(name->value, given);
  list->word.tail = 0;
}

RC_INLINE void rc_unbind(Context sh, Name name) {
  if (name->stamp != sh->stamp)
    return rc_slow_unbind(sh);
  rc_drop(&name->value);
  Binding* binding = sh->nextBinding - 1;
  const unsigned bindings = name->bindings;
  setFields(name->value, fieldsOf(binding->covered));
  sh->nextBinding = binding;
  name->bindings = bindings - 1;
}

RC_INLINE Bool rc_next(Context sh, Name name, Cursor list) {
  if (list->count == 0)
    return false;
  if (name->stamp != sh->stamp) {
    rc_slow_next(sh, name, list);
    return true;
  }
  rc_drop(&name->value);
  if (list->count == 1) {
    name->value = *list;
    *list = emptyValue;
    return true;
  }
  rc_element(&name->value, list, 1);
  if (list->count == 2) {
    rc_slow_keep_last(list);
  } else {
    ++list->word.words;
    --list->count;
  }
  return true;
}

RC_INLINE Bool rc_succeeded(Context sh) {
  const Value& status = sh->status->value;
  if (status.word.head == 0)
    return true;
  // Only zeros and bars can still mean success.
  const auto first = static_cast<unsigned char>(status.word.head);
  if (status.count == 1 && status.word.isInline() && first > '0' && first < '|')
    return false;
  return rc_slow_succeeded(sh);
}

RC_INLINE void rc_set_status(Context sh, Bool success, View failure) {
  Value* status = &sh->status->value;
  rc_drop(status);
  *status = {success ? emptyValue.word : failure->word, 1};
}

RC_INLINE void rc_end_if(Context sh, Bool taken) { sh->ifNot = !taken; }

RC_INLINE Bool rc_if_not(Context sh) { return sh->ifNot; }

RC_INLINE void rc_at(Context sh, Int place) { sh->place = Place::unpacked(place); }

RC_INLINE void rc_poll(Context sh, Bool checked) {
  if (__builtin_expect(sh->attention, 0) ||
      (checked && sh->strict && sh->status->value.word.head != 0))
    rc_slow_poll(sh, checked);
}

RC_INLINE Bool rc_negate(Bool flag) { return !flag; }

RC_INLINE Bool rc_either(Bool left, Bool right) { return left | right; }

RC_INLINE Bool rc_same(Int left, Int right) { return left == right; }

RC_INLINE Bool rc_equals(View left, View right) {
  const Word& a = left->word;
  const Word& b = right->word;
  if (b.isInline())
    return a.head == b.head && a.tail == b.tail;
  return a.size() == b.size() && __builtin_memcmp(a.data(), b.text, b.size()) == 0;
}

RC_INLINE Bool rc_is_among(View subject, View words) {
  const Word wanted = subject->word;
  if (!wanted.isInline() || words->count > 16)
    return rc_slow_is_among(subject, words);
  // To stop at the match would cost a branch that nothing can predict.
  bool found = false;
  for (const Word& word : *words)
    found |= ((word.head ^ wanted.head) | (word.tail ^ wanted.tail)) == 0;
  return found;
}

RC_INLINE Int rc_step_text(View subject, Int at, Text text, Int size) {
  const Word& word = subject->word;
  if (at < 0 || static_cast<Size>(at + size) > word.size())
    return -1;
  return __builtin_memcmp(word.data() + at, text, size) == 0 ? at + size : -1;
}

RC_INLINE Int rc_step_set(View subject, Int at, Int low, Int high) {
  if (at < 0)
    return -1;
  // The NUL at the end of the subject is in no set.
  auto c = static_cast<unsigned char>(subject->word.data()[at]);
  return c < 128 && (static_cast<Size>(c < 64 ? low : high) >> c % 64 & 1) ? at + 1 : -1;
}

RC_INLINE Int rc_seek_text(View subject, Int at, Text text, Int size) {
  if (at < 0)
    return -1;
  const char* bytes = subject->word.data();
  const Int last = static_cast<Int>(subject->word.size()) - size;
  for (; at <= last; ++at) {
    const char* first = __builtin_strchr(bytes + at, text[0]);
    if (!first || first - bytes > last)
      break;
    at = first - bytes;
    if (__builtin_memcmp(first, text, size) == 0)
      return at + size;
  }
  return -1;
}

RC_INLINE Int rc_seek_sets(View subject, Int at, View pattern, Text sets, Int last) {
  if (at < 0)
    return -1;
  const char* bytes = subject->word.data();
  const char* next = bytes + at;
  unsigned char matched = 0;
  do
    matched = (2 * matched + (1 | endOfAscii)) & sets[static_cast<unsigned char>(*next++)];
  while (!(matched & (last | endOfAscii)));
  if (matched != endOfAscii)
    return next - bytes;
  return next[-1] == '\0' ? -1 : rc_seek_pattern(subject, at, pattern);
}

RC_INLINE Int rc_seek_tail(View subject, Int at, Int size) {
  Int tail = static_cast<Int>(subject->word.size()) - size;
  return at >= 0 && tail >= at ? tail : -1;
}

RC_INLINE Bool rc_at_end(View subject, Int at) {
  return at == static_cast<Int>(subject->word.size());
}

RC_INLINE Bool rc_found(Int at) { return at >= 0; }

RC_INLINE void rc_call(Context sh, Name name, Code code, Take arguments, Int flags) {
  if (name->code != code || sh->attention || sh->callDepth == Core::maxCallDepth ||
      __builtin_frame_address(0) < sh->stackLimit)
    return rc_run(sh, name, arguments, flags);
  // The caller's $* waits in the temporary that held the arguments.
  Value* star = &sh->arguments->value;
  const bool strict = sh->strict, calleeStrict = name->strict;
  const Size depth = sh->callDepth;
  swapValues(*star, *arguments);
  sh->strict = calleeStrict;
  sh->callDepth = depth + 1;
  code(sh);
  rc_drop(star);
  setFields(*star, fieldsOf(*arguments));
  arguments->word.tail = 0;
  sh->callDepth = depth;
  sh->strict = strict;
  rc_poll(sh, flags & Checked);
}

RC_INLINE void rc_shift(Context sh, Name name, View arguments, Int count, Int flags) {
  if (name->isFunction || sh->attention) {
    Value copy;
    rc_copy(&copy, arguments);
    return rc_run(sh, name, &copy, flags);
  }
  Value* star = &sh->arguments->value;
  // A long list is looked at each time that it falls below a power of two. See `compact`.
  if (Size left = star->count - count; static_cast<Size>(count + 1) < star->count &&
                                       ((left ^ star->count) <= left || star->count < 32)) {
    star->word.words += count;
    star->count = left;
  } else if (static_cast<Size>(count) >= star->count) {
    rc_drop(star);
    setFields(*star, emptyValue);
  } else if (static_cast<Size>(count + 1) == star->count) {
    rc_slow_keep_last(star);
  } else {
    rc_slow_shift(star, count);
  }
  rc_set_status(sh, true, &emptyValue);
}
