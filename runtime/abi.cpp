// The entry points of entries.def that are not fast paths. Each only unwraps its arguments.
#include "runtime/command.h"
#include "runtime/functions.h"
#include "runtime/glob.h"
#include "runtime/reader.h"
#include "runtime/redirect.h"
#include "runtime/shell.h"

namespace rc::abi {
namespace {

rc::Shell& self(Shell core) { return static_cast<rc::Shell&>(*core); }
Symbol& symbol(Name name) { return static_cast<Symbol&>(*name); }

auto body(Shell sh, Code code) {
  return [=] { code(sh); };
}

} // namespace

void rc_concat(Shell sh, Out out, Parts parts) {
  *out = concatOrFail(self(sh), spanOf(parts)).release();
}
void rc_glob(Shell sh, Out out, View words) { *out = expandGlobs(self(sh), *words).release(); }

void rc_interpolate(Shell sh, Out out, Text text) { *out = interpolate(self(sh), text).release(); }
void rc_lookup(Shell sh, Out out, View name, Int use) {
  *out = lookUp(self(sh), *name, static_cast<NameUse>(use)).release();
}
Name rc_intern(Shell sh, View name, Int use) {
  return &self(sh).symbols[singleName(self(sh), *name, static_cast<NameUse>(use))];
}
void rc_slow_assign(Shell sh, Name name, Take list) {
  self(sh).variables.assign(symbol(name), List::adopt(*list));
}
void rc_assign_concat(Shell sh, Name name, Parts parts) {
  self(sh).variables.assignConcat(symbol(name), spanOf(parts));
}
void rc_append(Shell sh, Name name, View more) { self(sh).variables.append(symbol(name), *more); }
void rc_prepend(Shell sh, Name name, View more) { self(sh).variables.prepend(symbol(name), *more); }
void rc_bind(Shell sh, Name name, Take list) {
  Value& slot = self(sh).variables.cover(symbol(name));
  slot = *list;
  list->word.tail = 0;
}
void rc_unbind(Shell sh, Name) { self(sh).variables.unbind(); }
void rc_slow_next(Shell sh, Name name, Cursor list) {
  self(sh).variables.assign(symbol(name), List((*list)[0]));
  dropFront(*list, 1);
}

Bool rc_slow_succeeded(Shell sh) { return isTrue(firstOf(sh->status->value)); }
void rc_slow_poll(Shell sh, Bool checked) { attend(self(sh), checked); }
void rc_read_line(Shell sh, Text text) {
  beforeLine(self(sh));
  afterLine(self(sh), text);
}
void rc_fail(Shell sh, Text message) { fail(self(sh), message); }

void rc_run(Shell sh, Name name, Take arguments, Int flags) {
  run(self(sh), symbol(name), List::adopt(*arguments), flags);
}
void rc_run_words(Shell sh, Take words, Int flags) {
  runWords(self(sh), List::adopt(*words), flags);
}
void rc_shift(Shell sh, Name name, View arguments, Int count, Int flags) {
  if (symbol(name).function || sh->attention)
    return run(self(sh), symbol(name), *arguments, flags);
  dropFront(sh->arguments->value, count);
  rc_set_status(sh, true, &falseStatus);
}
void rc_define(Shell sh, View names, Code code, Text text) {
  defineAll(self(sh), *names, {.code = code, .text = text});
}
void rc_undefine(Shell sh, View names) { undefineAll(self(sh), *names); }

Int rc_mark(Shell sh) { return static_cast<Int>(self(sh).descriptors.mark()); }
void rc_restore(Shell sh, Int mark) { self(sh).descriptors.restore(mark); }
void rc_redirect(Shell sh, Int operation, Int number, View target) {
  redirect(self(sh), static_cast<ast::Redirection::Operation>(operation), number, *target);
}
void rc_duplicate(Shell sh, Int number, Int original) { duplicate(self(sh), number, original); }
void rc_close(Shell sh, Int number) { self(sh).descriptors.set(number, nullptr); }

void rc_capture(Shell sh, Out out, Code code, View separators) {
  *out = capture(self(sh), body(sh, code), *separators).release();
}
void rc_subshell(Shell sh, Code code) { runSubshell(self(sh), body(sh, code)); }
void rc_substitute(Shell sh, Out out, Code code, Bool readable, Bool writable) {
  *out = substituteProcess(self(sh), body(sh, code), readable, writable).release();
}
void rc_background(Shell sh, Code code) { runBackground(self(sh), body(sh, code)); }
void rc_begin_pipeline(Shell sh, Name consumer) {
  beginPipeline(self(sh), static_cast<Symbol*>(consumer));
}
void rc_stage(Shell sh, Code code, Int output, Int input) {
  runStage(self(sh), body(sh, code), output, input);
}
void rc_end_pipeline(Shell sh) { endPipeline(self(sh)); }

void rc_configure(Shell sh, Int toolMode, Bool elidesForks) {
  self(sh).toolMode = static_cast<ToolMode>(toolMode);
  self(sh).elidesForks = elidesForks;
}
void rc_add_script(Shell sh, Text name, Text file, Text flags, Code code) {
  self(sh).scripts.push_back({name, flags, code});
  self(sh).files.emplace_back(file);
}

} // namespace rc::abi
