#include "runtime/tools/support/locales.h"

#include "runtime/tools/support/arguments.h"

namespace rc::tools {
namespace {

Locale classify(std::string_view name) {
  if (name == "C" || name == "POSIX")
    return Locale::C;
  if (!name.ends_with(".UTF-8") && !name.ends_with(".utf8"))
    return Locale::Other;
  return name.starts_with("C.")    ? Locale::CUtf8
         : name.starts_with("en_") ? Locale::EnglishUtf8
                                   : Locale::Other;
}

} // namespace

Locale localeOf(Invocation& call, std::string_view category) {
  if (call.standalone || !isGnu(call))
    return Locale::C;
  for (const std::string_view variable : {{"LC_ALL"}, category, {"LANG"}})
    if (const auto name = call.environment(variable); name && !name->empty())
      return classify(*name);
  return Locale::C;
}

} // namespace rc::tools
