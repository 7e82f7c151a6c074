#include "runtime/tools/support/locales.h"

#include "runtime/tools/support/arguments.h"

namespace rc::tools {
namespace {

Locale classify(std::string_view name) {
  if (name == "C" || name == "POSIX")
    return Locale::C;
  if (!isUtf8Locale(name))
    return Locale::Other;
  return name.starts_with("C.")    ? Locale::CUtf8
         : name.starts_with("en_") ? Locale::EnglishUtf8
                                   : Locale::Other;
}

} // namespace

std::string_view localeName(Invocation& call, std::string_view category) {
  for (const std::string_view variable : {{"LC_ALL"}, category, {"LANG"}})
    if (const auto name = call.environment(variable); name && !name->empty())
      return *name;
  return "C";
}

Locale localeOf(Invocation& call, std::string_view category) {
  return call.standalone || !isGnu(call) ? Locale::C : classify(localeName(call, category));
}

} // namespace rc::tools
