// Plan 9's getflags and usage, which read a script's flags from $flagfmt, and 9front's variants.
#include "runtime/text/text.h"
#include "runtime/tools/support/arguments.h"
#include "runtime/tools/support/output.h"
#include "runtime/tools/table.h"

#include <algorithm>
#include <utility>

namespace rc::tools {
namespace {

/// An entry of $flagfmt, such as `o file`, or in 9front `o:output file`.
struct Flag {
  std::string_view letter;
  std::string variable;
  /// The names of its values, if it takes any.
  std::optional<std::string_view> values;

  std::size_t valueCount() const {
    std::size_t count = values.has_value();
    for (std::size_t index = 1; values && index < values->size(); ++index)
      count += (*values)[index] == ' ' && (*values)[index - 1] != ' ';
    return count;
  }
};
using Flags = std::vector<Flag>;

std::string_view afterSpaces(std::string_view text) {
  return text.substr(std::min(text.find_first_not_of(' '), text.size()));
}

std::string_view takeUntil(std::string_view& text, char end) {
  const std::string_view taken = text.substr(0, text.find(end));
  text.remove_prefix(taken.size());
  return taken;
}

/// An empty format, or a last comma, makes a flag with no letter.
std::optional<Flags> parseFlags(const Invocation& call, std::string_view format, bool nineFront) {
  Flags flags;
  do {
    std::string_view entry = takeUntil(format, ',');
    if (nineFront)
      entry.remove_prefix(std::min(entry.find_first_not_of(" \t\n"), entry.size()));
    const std::size_t size = entry.empty() ? 0 : characterLength(entry);
    if (size == 0 ? !entry.empty() || !format.empty()
                  : size > 1 && call.dialect == Dialect::NineBase)
      return std::nullopt;
    Flag& flag = flags.emplace_back();
    flag.letter = entry.substr(0, size);
    entry.remove_prefix(size);
    flag.variable = nineFront && consume(entry, ":") ? std::string(takeUntil(entry, ' '))
                                                     : "flag" + std::string(flag.letter);
    if (!entry.empty())
      flag.values = afterSpaces(entry);
  } while (consume(format, ","));
  return flags;
}

/// 9base leaves rc's special characters bare.
void appendWord(std::string& script, std::string_view word, Dialect dialect) {
  const auto needsQuotes = [&](char c) {
    return static_cast<unsigned char>(c) <= ' ' || c == '\'' ||
           (dialect != Dialect::NineBase && (isHigh(c) || contains("`^#*[]=|\\?${}()<>&;", c)));
  };
  if (!word.empty() && std::none_of(word.begin(), word.end(), needsQuotes)) {
    script += word;
    return;
  }
  script += '\'';
  for (const char c : word)
    script.append(c == '\'' ? 2 : 1, c);
  script += '\'';
}

std::string listOf(Words words, Dialect dialect) {
  std::string list;
  for (const std::string_view word : words)
    appendWord(list += list.empty() ? "" : " ", word, dialect);
  return "=(" + list + ")\n";
}

/// The assignments for the arguments, unless they misuse the flags.
std::optional<std::string> assignmentsFor(const Invocation& call, const Flags& flags) {
  std::string script;
  for (const Flag& flag : flags)
    script += flag.variable + "=()\n";
  Words words = call.arguments;
  while (!words.empty() && isOption(words[0])) {
    std::string_view cluster = words[0].substr(1);
    words = words.subspan(1);
    if (cluster == "-")
      break;
    while (!cluster.empty()) {
      const auto flag = std::find_if(flags.begin(), flags.end(), [&](const Flag& candidate) {
        return !candidate.letter.empty() && consume(cluster, candidate.letter);
      });
      if (flag == flags.end())
        return std::nullopt;
      std::vector<std::string_view> values;
      if (flag->values && !cluster.empty())
        values.push_back(std::exchange(cluster, {}));
      for (; values.size() < flag->valueCount(); words = words.subspan(1)) {
        if (words.empty())
          return std::nullopt;
        values.push_back(words[0]);
      }
      script += flag->variable + (flag->values ? listOf(values, call.dialect) : "=1\n");
    }
  }
  return script + "*" + listOf(words, call.dialect) + "status=''\n";
}

/// The real programs mangle what they cannot decode.
bool decodes(const Invocation& call, std::string_view text) {
  return call.standalone || isUtf8(text, longestRune(call.dialect));
}

Outcome getflags(Invocation& call, bool nineFront) {
  const auto format = call.environment("flagfmt");
  if (!format) {
    complain(call, {"$flagfmt not set"});
    call.write("exit 'missing flagfmt'");
    return 0;
  }
  const auto flags = parseFlags(call, *format, nineFront);
  if (!flags || !std::all_of(call.arguments.begin(), call.arguments.end(),
                             [&](std::string_view word) { return decodes(call, word); }))
    return declined;
  if (const auto script = assignmentsFor(call, *flags))
    call.write(*script);
  else if (call.dialect == Dialect::Plan9port && !nineFront)
    call.complain("status=usage\n"); // Where eval will not see it, but so it is.
  else
    call.write("status=usage\n");
  return 0;
}

Outcome usage(Invocation& call, bool nineFront) {
  const auto flags = parseFlags(call, call.environment("flagfmt").value_or(""), nineFront);
  if (!flags)
    return declined;
  const std::string_view program = call.environment("0").value_or(
      call.arguments.empty() ? "unknown-program-name" : call.arguments[0]);
  std::string message = "usage: " + std::string(program.substr(program.rfind('/') + 1));
  bool joinsLast = false; // [-ab] stands for [-a] [-b].
  for (const Flag& flag : *flags) {
    if (flag.letter.empty())
      continue;
    if (joinsLast && !flag.values)
      message.pop_back();
    else
      message += " [-";
    message += flag.letter;
    if (flag.values)
      (message += ' ') += *flag.values;
    message += ']';
    joinsLast = !flag.values;
  }
  (message += ' ') += call.environment("args").value_or("");
  if (!decodes(call, message))
    return declined;
  complain(call, {message});
  return 1;
}

} // namespace

Outcome plan9Getflags(Invocation& call) { return getflags(call, false); }
Outcome plan9Usage(Invocation& call) { return usage(call, false); }
Outcome nineFrontGetflags(Invocation& call) { return getflags(call, true); }
Outcome nineFrontUsage(Invocation& call) { return usage(call, true); }

} // namespace rc::tools
