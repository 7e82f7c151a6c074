#include "runtime/text/text.h"
#include "runtime/tools/support/arguments.h"
#include "runtime/tools/support/escapes.h"
#include "runtime/tools/table.h"

#include <algorithm>

namespace rc::tools {
namespace {

int echo(Invocation& call, Words words, bool newline) {
  for (const std::string_view& word : words) {
    if (&word != words.data())
      call.write(" ");
    call.write(word);
  }
  if (newline)
    call.write("\n");
  return 0;
}

int echoEscaped(Invocation& call, Words words, bool newline) {
  std::string line;
  for (const std::string_view& word : words) {
    if (&word != words.data())
      line += ' ';
    if (expandEscapes(word, EscapeStyle::Echo, line) == Escaped::Stop) {
      newline = false;
      break;
    }
  }
  call.write(newline ? line + '\n' : line);
  return 0;
}

} // namespace

Outcome gnuEcho(Invocation& call) {
  Words words = call.arguments;
  if (asksForHelp(words))
    return declined;
  bool newline = true;
  bool escapes = false;
  for (; !words.empty() && isOption(words[0]) &&
         words[0].find_first_not_of("neE", 1) == std::string_view::npos;
       words = words.subspan(1)) {
    for (const char letter : words[0].substr(1)) {
      if (letter == 'n')
        newline = false;
      else
        escapes = letter == 'e';
    }
  }
  const bool hasBackslash =
      std::any_of(words.begin(), words.end(), [](auto word) { return contains(word, '\\'); });
  const bool hasOptions = words.size() != call.arguments.size();
  if ((hasOptions || hasBackslash) && call.environment("POSIXLY_CORRECT"))
    return declined;
  return escapes ? echoEscaped(call, words, newline) : echo(call, words, newline);
}

Outcome plan9Echo(Invocation& call) {
  const bool bare = !call.arguments.empty() && call.arguments[0] == "-n";
  return echo(call, call.arguments.subspan(bare ? 1 : 0), !bare);
}

} // namespace rc::tools
