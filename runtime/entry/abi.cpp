// The entry points of entries.def that are not fast paths. Each only unwraps its arguments.
#include "runtime/eval/command.h"
#include "runtime/eval/expansion.h"
#include "runtime/eval/functions.h"
#include "runtime/eval/plan9_system.h"
#include "runtime/eval/reader.h"
#include "runtime/process/glob.h"
#include "runtime/process/redirect.h"
#include "runtime/process/shell.h"

namespace rc::abi {
namespace {

Symbol& symbol(Name name) { return static_cast<Symbol&>(*name); }

auto body(Context sh, Code code) {
  return [=] { code(sh); };
}

} // namespace

void rc_concat(Context sh, Out out, Views parts) {
  *out = concatOrFail(shellOf(sh), spanOf(parts)).release();
}
void rc_glob(Context sh, Out out, View words) { *out = expandGlobs(shellOf(sh), *words).release(); }

void rc_interpolate(Context sh, Out out, Text text) {
  *out = interpolate(shellOf(sh), text).release();
}
void rc_lookup(Context sh, Out out, View name, Int use) {
  *out = lookUp(shellOf(sh), *name, static_cast<NameUse>(use)).release();
}
Name rc_intern(Context sh, View name, Int use) {
  return &shellOf(sh).passingName(singleName(shellOf(sh), *name, static_cast<NameUse>(use)));
}
void rc_assign_concat(Context sh, Name name, Views parts) {
  assignConcat(shellOf(sh), symbol(name), spanOf(parts));
}
void rc_append(Context sh, Name name, View more) {
  shellOf(sh).variables.append(symbol(name), *more);
}
void rc_prepend(Context sh, Name name, View more) {
  shellOf(sh).variables.prepend(symbol(name), *more);
}

void rc_reach(Context sh, Int place, Text sensitiveWords) {
  rc_at(sh, place);
  shellOf(sh).notify(&Observer::reach, Landmark{.sensitiveWords = sensitiveWords});
}
void rc_read_line(Context sh, Text text) {
  beforeLine(shellOf(sh));
  afterLine(shellOf(sh), text);
}
void rc_fail(Context sh, Text message) { fail(shellOf(sh), message); }

void rc_run(Context sh, Name name, Take arguments, Int flags) {
  run(shellOf(sh), symbol(name), List::adopt(*arguments), flags);
}
void rc_run_words(Context sh, Take words, Int flags) {
  runWords(shellOf(sh), List::adopt(*words), flags);
}
void rc_define(Context sh, View names, Code code, Text text, Bool checked) {
  defineAll(shellOf(sh), *names, {.code = code, .text = text}, checked);
}
void rc_undefine(Context sh, View names) { undefineAll(shellOf(sh), *names); }

Int rc_mark(Context sh) { return static_cast<Int>(shellOf(sh).descriptors.mark()); }
void rc_restore(Context sh, Int mark) { shellOf(sh).descriptors.restore(mark); }
void rc_redirect(Context sh, Int operation, Int number, View target) {
  redirect(shellOf(sh), static_cast<ast::Redirection::Operation>(operation), number, *target);
}
void rc_duplicate(Context sh, Int number, Int original) {
  duplicate(shellOf(sh), number, original);
}
void rc_close(Context sh, Int number) { shellOf(sh).descriptors.set(number, nullptr); }

void rc_capture(Context sh, Out out, Code code, View separators) {
  *out = capture(shellOf(sh), body(sh, code), *separators).release();
}
void rc_subshell(Context sh, Code code) { runSubshell(shellOf(sh), body(sh, code)); }
void rc_substitute(Context sh, Out out, Code code, Bool readable, Bool writable) {
  *out = substituteProcess(shellOf(sh), body(sh, code), readable, writable).release();
}
void rc_background(Context sh, Code code) { runBackground(shellOf(sh), body(sh, code)); }
void rc_begin_pipeline(Context sh, Name consumer) {
  beginPipeline(shellOf(sh), consumer && isProgram(shellOf(sh), symbol(consumer)));
}
void rc_stage(Context sh, Code code, Int output, Int input) {
  runStage(shellOf(sh), body(sh, code), output, input);
}
void rc_end_pipeline(Context sh) { endPipeline(shellOf(sh)); }

void rc_configure(Context sh, Int toolMode, Bool elidesForks) {
  shellOf(sh).toolMode = static_cast<ToolMode>(toolMode);
  shellOf(sh).elidesForks = elidesForks;
}
void rc_add_script(Context sh, Text name, Text file, Text flags, Code code) {
  shellOf(sh).scripts.push_back({name, flags, code});
  shellOf(sh).files.emplace_back(file);
}
void rc_become_plan9(Context sh) { becomePlan9(shellOf(sh)); }
void rc_add_folder(Context sh, Text at, Text image) { shellOf(sh).space.embed(at, Image(image)); }

} // namespace rc::abi
