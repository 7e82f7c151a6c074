#include "runtime/tools/files/errand.h"

#include "runtime/text/text.h"
#include "runtime/tools/support/arguments.h"
#include "runtime/tools/support/locales.h"
#include "runtime/tools/support/output.h"

#include <algorithm>
#include <cerrno>
#include <cstring>

namespace rc::tools {
namespace {

/// Whether a process of its own would meet the same error, unlike a lack of descriptors.
bool concernsTheFile(long error) {
  return error == -ENOENT || error == -ENOTDIR || error == -EEXIST || error == -ENOTEMPTY;
}

std::string escaped(char byte) {
  constexpr std::string_view controls = "\a\b\t\n\v\f\r";
  if (const std::size_t index = controls.find(byte); index != controls.npos)
    return {'\\', "abtnvfr"[index]};
  const auto digit = [&](int shift) {
    return static_cast<char>('0' + ((byte & 0xff) >> shift & 7));
  };
  return {'\\', digit(6), digit(3), digit(0)};
}

/// `name` as sh would read it, which is how GNU's messages give it.
std::string quoteForSh(std::string_view name, bool printsUtf8) {
  const auto isHidden = [&](char c) { return isHigh(c) ? !printsUtf8 : c < ' ' || c == '\177'; };
  if (contains(name, '\'') && name.find_first_of("!\"$&()*;<=>?[\\^`|") == name.npos &&
      std::none_of(name.begin(), name.end(), isHidden))
    return '"' + std::string(name) + '"';
  std::string text = "'";
  bool inEscapes = false;
  for (const char c : name) {
    if (c == '\'')
      text += "'\\''";
    else if (isHidden(c))
      text.append(inEscapes ? "" : "'$'").append(escaped(c));
    else
      text.append(inEscapes ? "''" : "").push_back(c);
    inEscapes = isHidden(c);
  }
  return text + '\'';
}

} // namespace

bool Errand::check(long error, const Message& message) {
  if (error == 0)
    return true;
  // A message that is bound for /dev/null is no reason to decline.
  const bool isUnheard = !call.standalone && concernsTheFile(error) && discardsErrors(call);
  const bool canReport = call.standalone ? error != -ENOTSUP : isUnheard;
  if ((!canReport && giveUp()) || (isRehearsal_ && error != -ENOTSUP))
    return false;
  isStuck_ = isRehearsal_;
  hasFailed_ = true;
  if (!isUnheard)
    say(message, message.givesReason ? error : 0);
  return false;
}

void Errand::warn(long error, const Message& message) {
  if (error != 0)
    say(message, error);
}

bool Errand::refuse(const Message& message) {
  if ((!call.standalone && giveUp()) || isRehearsal_)
    return false;
  hasFailed_ = true;
  say(message, 0);
  return false;
}

bool Errand::decline(std::string_view path) { return check(-ENOTSUP, {"%", {path}}); }

bool Errand::giveUp() { return isDeclined_ = call.mayDecline(); }

void Errand::say(const Message& message, long error) {
  const bool hasUtf8 = localeOf(call, "LC_CTYPE") != Locale::C;
  const auto quote = [&](std::string_view name) {
    if (!isGnu(call))
      return std::string(name);
    // mkdir alone quotes as prose does.
    return tool_ == "mkdir" && hasUtf8 ? "‘" + std::string(name) + "’"
                                       : quoteForSh(name, hasUtf8 && isUtf8(name));
  };
  std::string text;
  std::size_t used = 0;
  for (const char c : message.format)
    text += c == '%' ? quote(message.names[used++]) : std::string(1, c);
  complain(call, {tool_, ": ", text, error ? ": " : "",
                  error ? std::strerror(static_cast<int>(-error)) : ""});
}

} // namespace rc::tools
