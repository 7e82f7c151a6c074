#include "driver/check/hints.h"

#include "driver/support/text.h"
#include "frontend/characters.h"

#include <algorithm>

namespace rc::driver {
namespace {

/// The line of an error, split at the token that the parser refused.
struct Site {
  std::string_view before;
  std::string_view after;
  std::string_view message;

  bool says(std::string_view text) const { return message.find(text) != message.npos; }
  bool follows(std::string_view text) const { return before.find(text) != before.npos; }
};

struct Hint {
  std::string advice;
  std::optional<std::string> replacement;
  /// How many bytes on each side of the split the replacement stands for.
  std::size_t back = 0;
  std::size_t forward = 0;
};

using MaybeHint = std::optional<Hint>;

std::string_view leading(std::string_view text, std::string_view alphabet) {
  return text.substr(0, text.find_first_not_of(alphabet));
}

std::string_view trimmed(std::string_view text) {
  text.remove_prefix(leading(text, blanks).size());
  return text.substr(0, text.find_last_not_of(blanks) + 1);
}

Hint respell(const Site& site, std::size_t back, std::size_t forward, const std::string& spelling) {
  std::string written = std::string(site.before.substr(site.before.size() - back)) +
                        std::string(site.after.substr(0, forward));
  return {"rc writes " + quote(written) + " as " + quote(spelling), spelling, back, forward};
}

/// `2>&1` and `>&-` fail at the ampersand; after a brace, `2>&1` and `2>file` fail at the number.
MaybeHint redirection(const Site& site) {
  if (site.before.ends_with(">[2]") && site.after.starts_with("&1"))
    return respell(site, 4, 2, ">[2=1]");
  std::size_t back = 0;
  if (site.after.starts_with('&') && (site.before.ends_with('>') || site.before.ends_with('<'))) {
    std::size_t size = site.before.size();
    back = isDigit(byteAt(site.before, size - 2)) && !isWordByte(byteAt(site.before, size - 3)) ? 2
                                                                                                : 1;
  }
  const std::string whole =
      std::string(site.before.substr(site.before.size() - back)) + std::string(site.after);
  std::string_view rest = whole;
  auto take = [&](std::string_view alphabet) {
    std::string taken(leading(rest, alphabet));
    rest.remove_prefix(taken.size());
    return taken;
  };
  std::string descriptor = take("0123456789");
  std::string arrow = take("<>");
  if (!isOneOf(arrow, "< > >>") || (descriptor.empty() && back == 0))
    return std::nullopt;
  if (descriptor.empty())
    descriptor = arrow == "<" ? "0" : "1";
  if (!take("&").empty()) {
    std::string original = take("0123456789");
    if ((original.empty() && take("-").empty()) || isWordByte(byteAt(rest, 0)))
      return Hint{"rc sends both outputs to a file with '>file >[2=1]'"};
    descriptor += "=" + original;
  }
  return respell(site, back, whole.size() - rest.size() - back, arrow + "[" + descriptor + "]");
}

/// `${name}`, `$#` and `$$`
MaybeHint dollar(const Site& site) {
  if (!site.says("a variable name"))
    return std::nullopt;
  if (site.before.ends_with("$#"))
    return respell(site, 2, 0, "$#*");
  if (site.before.ends_with("$$"))
    return respell(site, 2, 0, "$pid");
  if (!site.before.ends_with('$') || !site.after.starts_with('{'))
    return std::nullopt;
  std::size_t close = site.after.find('}');
  std::string_view name = site.after.substr(1, close - 1);
  if (close == site.after.npos || !isIdentifier(name))
    return Hint{"rc has no '${...}'; it has '$name', '$#name' and '$name(1)'"};
  char next = byteAt(site.after, close + 1);
  return respell(site, 1, close + 1,
                 "$" + std::string(name) + (isNameByte(next) || next == '(' ? "^" : ""));
}

/// `} else`, `} if not` and `else {`
MaybeHint otherwise(const Site& site) {
  std::string_view before = trimmed(site.before);
  std::string_view indentation = leading(site.before, blanks);
  bool atElse = site.after.starts_with("else") && !isWordByte(byteAt(site.after, 4));
  if (before.ends_with('}') && (atElse || site.after.starts_with("if not"))) {
    std::size_t gap = site.before.size() - indentation.size() - before.size();
    return Hint{"rc writes 'if not', at the start of the next line",
                "\n" + std::string(indentation) + (atElse ? "if not" : "if"), gap,
                atElse ? 4U : 2U};
  }
  if ((before.starts_with("else") && !isWordByte(byteAt(before, 4))) || before.ends_with("; else"))
    return Hint{"rc writes 'else' as 'if not'"};
  return std::nullopt;
}

MaybeHint label(const Site& site) {
  if (site.says("patterns of a 'case'"))
    return Hint{"", isBlank(site.before.back()) || isBlank(byteAt(site.after, 1)) ? "" : " ", 0, 1};
  if (trimmed(site.before).starts_with("case ") && site.after.starts_with(')') &&
      !site.follows("("))
    return Hint{"a label ends at a ';' or a newline"};
  return std::nullopt;
}

MaybeHint here(const Site& site) {
  if (!site.says("here document is never closed"))
    return std::nullopt;
  if (site.after.starts_with('-'))
    return Hint{"rc has no '<<-', so the '-' is part of the marker"};
  if (site.after.starts_with('"') || site.after.starts_with('\\'))
    return Hint{"rc quotes a marker with '...'"};
  return std::nullopt;
}

/// Braces and parentheses where rc expects none.
MaybeHint brackets(const Site& site) {
  std::string_view before = trimmed(site.before);
  if (before.starts_with("fn ") && site.after.starts_with('(') && !site.follows("{"))
    return Hint{"a function has no list of parameters; write 'fn name { commands }'"};
  if (site.says("a list is joined to a word") && isIdentifier(before))
    return Hint{site.after.find(")=") != site.after.npos
                    ? "no assignment sets one element, so build the whole list anew"
                    : "a function is called as any command is, with no parentheses or commas"};
  if (site.says("'(' is not closed on its line"))
    return Hint{"a list goes on to the next line only after a backslash"};
  if (site.before.ends_with('$') && site.after.starts_with('^'))
    return Hint{"this rc joins a list into one word with '$\"name'"};
  if (!site.after.starts_with('{'))
    return std::nullopt;
  if (before.ends_with('='))
    return Hint{"rc writes a list as (a b), and a command's output as `{command}"};
  std::string_view inside = site.after.substr(0, site.after.find('}'));
  if (inside.find(' ') == inside.npos &&
      (inside.find(',') != inside.npos || inside.find("..") != inside.npos))
    return Hint{"rc has no brace expansion; write 'word^(a b)' or `{seq first last}"};
  if (before.ends_with("awk") || inside == "{")
    return Hint{"braces that are meant for a program need quotes"};
  return std::nullopt;
}

MaybeHint control(const Site& site) {
  std::string_view before = trimmed(site.before);
  if (site.says("'(' after 'if'"))
    return Hint{"rc writes 'if(condition) command', without 'then' and 'fi'"};
  if (site.follows("~ ") && (site.says("unexpected '>") || site.says("unexpected '<")))
    return Hint{"'~' matches patterns and takes no redirection; compare numbers with 'test'"};
  if (site.says("'(' after 'while'"))
    return Hint{"rc writes 'while(condition) command', without 'do' and 'done'"};
  if (before.starts_with("for") && site.follows("=") && site.after.starts_with(';'))
    return Hint{"rc counts with 'for(name in `{seq first last})'"};
  if (site.says("'(' after 'for'"))
    return Hint{"rc writes 'for(name in words) command', without 'do' and 'done'"};
  if ((site.after.starts_with("()") && isIdentifier(before)) || before.starts_with("function ") ||
      (site.after.starts_with('{') && before.ends_with(" ()")))
    return Hint{"rc defines a function with 'fn name { commands }'"};
  if (site.after.starts_with(')') && !before.empty() && before.find_first_of("( ") == before.npos)
    return Hint{"rc chooses with 'switch(word){ case pattern; commands }'"};
  if (before.starts_with('(') && !site.follows(")"))
    return Hint{"parentheses make a list; rc writes a subshell as '@{ commands }'"};
  return std::nullopt;
}

MaybeHint word(const Site& site) {
  auto count = [&](char c) { return std::count(site.before.begin(), site.before.end(), c); };
  if (site.before.ends_with('\\'))
    return Hint{"a backslash escapes nothing in rc, so quote with '...'"};
  if (site.follows("$(("))
    return Hint{"rc has no arithmetic; write `{expr ...} or `{echo ... | bc}"};
  if ((site.follows("$(") && count('(') > count(')')) || site.says("after '`'"))
    return Hint{"rc writes a command's output as `{command}"};
  if ((site.follows("<(") || site.follows(">(")) && count('(') > count(')'))
    return Hint{"rc writes a command's pipe as <{command} or >{command}"};
  if (count('"') % 2 == 1 && !site.follows("$\"") && site.after.find('"') != site.after.npos)
    return Hint{"double quotes are ordinary characters in rc, so quote with '...'"};
  if (site.says("quote is never closed") && site.follows("\\'"))
    return Hint{"a backslash escapes nothing in rc, so write a quote in quotes as ''"};
  if (site.says("a word after '='") && !site.after.starts_with('{'))
    return Hint{"rc writes an empty value as name=() or name=''"};
  if (site.before.ends_with("<<") && site.after.starts_with('<'))
    return Hint{"rc has no '<<<'; write 'echo word | command'"};
  return std::nullopt;
}

} // namespace

Diagnostic withHint(Diagnostic error, std::string_view text) {
  const std::uint32_t split = error.range.begin;
  std::string_view before = text.substr(0, split);
  std::string_view after = text.substr(split);
  Site site{before.substr(before.rfind('\n') + 1), after.substr(0, after.find('\n')),
            error.message};
  for (auto* recognise : {redirection, dollar, otherwise, label, here, control, word, brackets}) {
    MaybeHint hint = recognise(site);
    if (!hint)
      continue;
    if (!hint->advice.empty())
      error.message += "; " + hint->advice;
    error.replacement = hint->replacement;
    if (hint->replacement)
      error.range = {static_cast<std::uint32_t>(split - hint->back),
                     static_cast<std::uint32_t>(split + hint->forward)};
    break;
  }
  return error;
}

} // namespace rc::driver
