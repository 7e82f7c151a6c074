// Characters that rc acts on where they were meant as text, and the reverse.
#include "driver/check/checks.h"

#include "frontend/characters.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>

namespace rc::driver {
namespace {

using namespace ast;

/// `grep ^word`, `sed s/^/x/` and `echo 2^8 | bc`
void checkCarets(Context& context, const Simple& call) {
  for (const Word* word : call.words) {
    const auto* concat = word->as<Concat>();
    const Word& first = *call.words.front();
    const std::string_view name =
        bareText(first.is<Concat>() ? *first.as<Concat>()->parts[0] : first);
    if (!concat || !isOneOf(name, "awk echo egrep grep sed"))
      continue;
    for (std::size_t i = 1; i < concat->parts.size(); ++i) {
      const Word& left = *concat->parts[i - 1];
      const Word& right = *concat->parts[i];
      const std::string_view gap =
          context.text({left.range.end, std::max(left.range.end, right.range.begin)});
      const std::string_view before = bareText(left);
      const bool startsPattern = gap.size() > 1 && gap.ends_with('^') && i == 1 &&
                                 (word == &first || before.starts_with('-'));
      const bool isInside =
          gap == "^" && bareLiteral(right) &&
          (name == "echo" ? isNumber(bareText(right)) && feedsCalculator(context, call)
                          : i == 1 && isOneOf(before, "/ s/ s, s: s;"));
      if (isInside || (startsPattern && name != "echo"))
        context.warn(Warning::UnquotedCharacter, {right.range.begin - 1, right.range.begin},
                     "this '^' joins the words on either side, and vanishes; quote it");
    }
  }
}

/// `grep word$ file`
void checkDollar(Context& context, const Variable& variable) {
  const std::uint32_t at = variable.range.begin;
  const std::string_view name = variableName(variable);
  if (variable.form != Variable::Form::Value || !isBlank(context.at(at + 1)) ||
      (!name.empty() && (isNumber(name) || name == "*" || context.sets(name)) &&
       !isWordByte(context.at(at - 1))) ||
      context.at(at - 1) == '$' || context.at(at - 1) == '\\')
    return;
  context.explain(variable);
  context.warn(Warning::UnquotedCharacter, {at, variable.name->range.end},
               "this '$' takes the next word for the name of a variable; quote it");
}

/// `echo don't`, whose quote ends at the next apostrophe, lines later.
void checkApostrophe(Context& context, const Literal& literal) {
  const Range range = literal.range;
  if (literal.quoted && context.at(range.begin) == '\'' &&
      llvm::isAlpha(context.at(range.begin - 1)) && llvm::isAlpha(context.at(range.end)) &&
      llvm::isAlpha(context.at(range.end - 2)) &&
      isOneOf(llvm::StringRef(literal.text).take_while(llvm::isAlpha), "d ll m re s t ve"))
    context
        .warn(Warning::UnquotedCharacter, {range.begin, range.begin + 1},
              "this apostrophe starts a quotation; rc writes one as 'don''t'")
        .note = Note{{range.end - 1, range.end}, "it ends here"};
}

/// `page.html#top` and `#!` lines that are not quite that.
void checkComment(Context& context, Range comment) {
  const std::string_view text = context.text(comment);
  const char before = context.at(comment.begin - 1);
  const bool namesRc =
      text.ends_with("/rc") || text.ends_with(" rc") || text.find("/rc -") != text.npos;
  // After blank lines or a stray letter it is a slip, and after more than that a comment.
  const std::string_view head = context.text({0, comment.begin});
  const bool isFirst = head.size() == 1 || head.find_first_not_of(" \t\n") == head.npos;
  if (namesRc && isFirst &&
      (text.starts_with("#!") ? !head.empty() : text.starts_with("#/") || text.starts_with("# !")))
    context.warn(Warning::InterpreterLine, comment,
                 "the system takes this for the interpreter only if the file starts with '#!'");
  else if (isWordByte(before) && (llvm::isAlnum(byteAt(text, 1)) || byteAt(text, 1) == '$'))
    context.warn(Warning::UnquotedCharacter, {comment.begin, comment.begin + 1},
                 "'#' starts a comment in the middle of a word too; quote it");
}

/// `curl site/page?a=1&b=2`
void checkAmpersand(Context& context, const Background& job) {
  const Simple* call = job.body ? job.body->as<Simple>() : nullptr;
  const std::uint32_t at = call ? call->range.end : 0;
  if (call && context.at(at) == '&' && llvm::isAlpha(context.at(at + 1)) &&
      llvm::is_contained(context.text(call->words.back()->range), '='))
    context.warn(Warning::UnquotedCharacter, {at, at + 1},
                 "this '&' ends the command, and runs it as a job; quote it");
}

/// `~/file`
void checkTilde(Context& context, const Word& word, bool mayStandAlone) {
  const std::string_view text = context.text(word.range);
  if (text.starts_with("~/") || (text == "~" && mayStandAlone))
    context
        .warn(Warning::Tilde, {word.range.begin, word.range.begin + 1},
              "rc does not expand '~'; write '$home'")
        .suggest("$home");
}

void checkTildes(Context& context) {
  context.each<Simple>([&](const Simple& call) {
    // Another shell may expand it, at the other end of these.
    for (const Word* word : call.words)
      if (context.at(word->range.begin) == '~' &&
          !isOneOf(context.callee(call), "bash echo rsync rx scp sh ssh tr"))
        checkTilde(context, *word, isOneOf(context.callee(call), "cd cp ls mv"));
  });
  context.each<Assign>([&](const Assign& assign) {
    for (const Binding& binding : assign.bindings)
      for (const Word* item : itemsOf(binding.value))
        checkTilde(context, *item, false);
  });
  context.each<For>([&](const For& loop) {
    for (const Word* word : loop.words ? WordSpan(loop.words->items) : WordSpan())
      checkTilde(context, *word, false);
  });
  context.each<Redirect>([&](const Redirect& redirect) {
    for (const Redirection& each : redirect.redirections)
      if (each.file)
        checkTilde(context, *each.file, false);
  });
}

/// A script that writes another means its dollars, so only a message for a person counts.
void checkMessage(Context& context, const Simple& call) {
  for (const Word* word : argumentsOf(call)) {
    const auto* literal = word->as<Literal>();
    const std::size_t dollar = literal ? literal->text.find('$') : std::string_view::npos;
    if (dollar == std::string_view::npos ||
        literal->text.find_first_of("=`{|\n") != literal->text.npos)
      continue;
    std::string_view name = literal->text.substr(dollar + 1);
    name = name.substr(0, llvm::find_if_not(name, isNameByte) - name.begin());
    const auto* redirect = context.nodes().enclosing<Redirect>(call);
    if (!context.variable(name).definitions.empty() && !isInherited(name) && !context.tests(name) &&
        !context.nodes().subshellAround(call) && !(redirect && redirect->redirections.front().file))
      context.warn(Warning::UnexpandedVariable, literal->range,
                   "in quotes, '$" + std::string(name) + "' is not replaced by its value");
  }
}

/// Only plain variables are replaced in a here document.
void checkHereText(Context& context, const HereDocument& here) {
  for (std::string_view sign : {"`{", "${", "$#", "$\""})
    if (std::size_t at = here.text.find(sign); at != here.text.npos && !here.marker->quoted &&
                                               (at == 0 || here.text[at - 1] != '$') &&
                                               here.text.find("$$") == here.text.npos) {
      const auto begin = static_cast<std::uint32_t>(here.range.begin + at);
      context.warn(Warning::UnexpandedVariable, {begin, begin + 2},
                   "a here document replaces only '$name'; set a variable to this first");
    }
}

} // namespace

void checkCharacters(Context& context) {
  context.each<Simple>([&](const Simple& call) { checkCarets(context, call); });
  context.each<Variable>([&](const Variable& variable) { checkDollar(context, variable); });
  context.each<Literal>([&](const Literal& literal) { checkApostrophe(context, literal); });
  for (Range comment : context.script().comments)
    if (comment.begin < context.script().reachableEnd)
      checkComment(context, comment);
  context.each<Background>([&](const Background& job) { checkAmpersand(context, job); });
  checkTildes(context);
  context.eachCall("echo", [&](const Simple& call) { checkMessage(context, call); });
  context.each<Redirect>([&](const Redirect& redirect) {
    const Simple* call = simpleIn(&redirect);
    for (const Redirection& each : redirect.redirections)
      if (each.here && call && isOneOf(context.callee(*call), "cat mail"))
        checkHereText(context, *each.here);
  });
}

} // namespace rc::driver
