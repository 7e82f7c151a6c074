// Redirections that send data to the wrong place, or lose it.
#include "driver/check/checks.h"

#include <llvm/ADT/STLExtras.h>

#include <array>

namespace rc::driver {
namespace {

using namespace ast;
using Operation = Redirection::Operation;

/// `[2]`, `[2=1]` or `[2=]`, and perhaps a file after it.
bool startsWithDescriptor(std::string_view text) {
  const std::string_view inside = text.substr(0, text.find(']'));
  return inside.size() < text.size() && inside.starts_with('[') && isNumber(inside.substr(1, 1)) &&
         (inside.size() == 2 || inside[2] == '=');
}

bool writes(const Redirection& redirection, int descriptor) {
  return redirection.descriptor == descriptor &&
         (redirection.operation == Operation::Write || redirection.operation == Operation::Append);
}

bool copies(const Redirection& redirection, int descriptor, int original) {
  return redirection.operation == Operation::Copy && redirection.descriptor == descriptor &&
         redirection.original == original;
}

/// The blanks between an operator and the descriptor after them.
void reportGap(Context& context, std::uint32_t start, std::uint32_t descriptor) {
  const std::string_view before = context.text({start, descriptor});
  const std::string op(before.substr(0, before.find_first_of(" \t\\\n")));
  context
      .warn(Warning::MisplacedDescriptor, {start, descriptor + 1},
            "after a blank, this is a pattern and no descriptor; write " + quote(op + "[") +
                " in one piece")
      .suggest(op + "[");
}

void checkDescriptorPlace(Context& context, const Simple* call, const Redirection& each) {
  if (!each.file)
    return;
  const std::string_view file = context.text(each.file->range);
  const std::string_view op = context.text({each.range.begin, each.file->range.begin});
  if (startsWithDescriptor(file) && op.find('[') == op.npos)
    reportGap(context, each.range.begin, each.file->range.begin);
  else if ((isOneOf(file, "1 =1") && writes(each, 2)) || (file == "=2" && writes(each, 1)) ||
           (file == "2" && writes(each, 1) && call && context.callee(*call) == "echo" &&
            !isBlank(op.back())))
    context
        .warn(Warning::MisplacedDescriptor, each.range,
              "this writes to a file named " + quote(file))
        .suggest(writes(each, 2) ? ">[2=1]" : ">[1=2]");
  else if (call)
    for (const Word* word : argumentsOf(*call))
      if (const std::string_view text = context.text(word->range);
          word->range.end == each.range.begin && startsWithDescriptor(text) && text.ends_with(']'))
        context
            .warn(Warning::MisplacedDescriptor, {word->range.begin, each.file->range.begin},
                  "a descriptor goes after the arrow, so this one is an argument")
            .suggest(std::string(op.substr(0, op.find_first_of(blanks))) + std::string(text));
}

void checkOrder(Context& context, const Redirect& redirect) {
  const auto& all = redirect.redirections;
  const Simple* call = simpleIn(&redirect);
  if (all.size() == 1 && copies(all[0], 2, 1) && call && context.callee(*call) == "echo")
    context
        .warn(Warning::LostOutput, all[0].range,
              "this sends errors to standard output; '>[1=2]' sends the message to standard error")
        .suggest(">[1=2]");
  // In a pipe or a backquote, this order is how one takes the errors alone.
  if (all.size() == 2 && copies(all[0], 2, 1) && writes(all[1], 1) &&
      !context.nodes().subshellAround(redirect) && !context.nodes().enclosing<Function>(redirect))
    context.warn(Warning::RedirectionOrder, {all[0].range.begin, all[1].range.end},
                 "redirections apply from left to right, so errors do not go to the file; write "
                 "'>file >[2=1]'");
}

/// The redirection that takes standard output away from a command, if nothing else is sent there.
const Redirection* divertedOutput(const Command* command) {
  const auto* redirect = command ? command->as<Redirect>() : nullptr;
  if (!redirect || !simpleIn(redirect) ||
      llvm::any_of(redirect->redirections, [&](const Redirection& each) {
        return each.operation == Operation::Copy && each.original == 1 &&
               each.range.begin < redirect->redirections.back().range.begin;
      }))
    return nullptr;
  auto found = llvm::find_if(redirect->redirections, [](auto& each) { return writes(each, 1); });
  const bool isDiverted = found != redirect->redirections.end() && !found->file->opensPipes &&
                          !isOneOf(bareText(*found->file), "/dev/stdout /dev/fd/1 /fd/1");
  return isDiverted ? &*found : nullptr;
}

void checkPipeline(Context& context, const Pipeline& pipeline) {
  for (const Pipeline::Stage& stage : pipeline.stages) {
    const Command* next = &stage == &pipeline.stages.back() ? pipeline.last : (&stage)[1].command;
    if (next && context.text(stage.pipe) == "|" && startsWithDescriptor(context.text(next->range)))
      reportGap(context, stage.pipe.begin, next->range.begin);
    if (const Redirection* diverted = stage.output == 1 ? divertedOutput(stage.command) : nullptr)
      context.warn(
          Warning::LostOutput, diverted->range,
          "the output goes to this file, so the pipe gets nothing; 'tee' sends it to both");
    if (const auto* redirect = next && stage.input == 0 ? next->as<Redirect>() : nullptr)
      if (const Redirection& first = redirect->redirections.front();
          first.operation == Operation::Read && first.descriptor == 0 && simpleIn(redirect))
        context.warn(Warning::LostOutput, first.range,
                     "the command reads this file, so nothing reads the pipe");
  }
}

/// `sort file >file`. In a pipeline, `first` is the command that starts it.
void checkClobbering(Context& context, const Command* first, const Redirect& last) {
  const Simple* reader = simpleIn(first);
  for (const Redirection& output : last.redirections) {
    if (!reader || output.operation != Operation::Write || output.file->captures ||
        output.file->opensPipes)
      continue;
    const std::string_view file = context.text(output.file->range);
    auto isSame = [&](const Word* word) { return word && context.text(word->range) == file; };
    auto isDevice = [&](const Word& value) { return namesDevice(context.text(value.range)); };
    // Reading and writing one device is how scripts talk to it, but with arrows for both.
    const bool isOperand =
        isOneOf(context.callee(*reader), "awk cat cut egrep fmt grep head sed sort tail uniq") &&
        llvm::any_of(argumentsOf(*reader), isSame);
    const bool isInput =
        isOneOf(context.callee(*reader), "awk cut egrep fmt grep sed sort tr uniq") &&
        first->is<Redirect>() &&
        llvm::any_of(first->as<Redirect>()->redirections, [&](const Redirection& each) {
          return each.operation == Operation::Read && isSame(each.file);
        });
    if ((isOperand || isInput) && !namesDevice(file) &&
        !context.allValues(plainVariable(*output.file), isDevice))
      context.warn(Warning::ClobberedInput, output.range,
                   "this empties the file before it is read; write to another, and rename that");
  }
}

} // namespace

bool namesDevice(std::string_view text) {
  // A script for Plan 9 may be in the device's folder.
  return isOneOf(text, "addr body clone cons data event tag") ||
         llvm::any_of(std::array{"/dev/", "/env/", "/fd/", "/mnt/", "/net", "/proc/", "/srv/",
                                 "/sys/", "#", "ctl", "fifo", "pipe", "tty"},
                      [&](const char* sign) { return text.find(sign) != text.npos; });
}

void checkRedirections(Context& context) {
  context.each<Redirect>([&](const Redirect& redirect) {
    for (const Redirection& each : redirect.redirections)
      checkDescriptorPlace(context, simpleIn(&redirect), each);
    checkOrder(context, redirect);
    checkClobbering(context, &redirect, redirect);
  });
  context.each<Pipeline>([&](const Pipeline& pipeline) {
    checkPipeline(context, pipeline);
    if (const auto* last = pipeline.last ? pipeline.last->as<Redirect>() : nullptr)
      checkClobbering(context, pipeline.stages.front().command, *last);
  });
  context.each<Assign>([&](const Assign& assign) {
    const auto* capture = assign.bindings.back().value->as<Capture>();
    if (capture && capture->body->commands.size() == 1)
      if (const Redirection* diverted = divertedOutput(capture->body->commands.front()))
        context.warn(Warning::LostOutput, diverted->range,
                     "the output goes to this file, so the variable is always empty");
  });
}

} // namespace rc::driver
