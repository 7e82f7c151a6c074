#include "runtime/tools/search/encoding.h"

#include "runtime/text/text.h"
#include "runtime/tools/support/locales.h"

#include <algorithm>
#include <cstring>

namespace rc::tools {
namespace {

using Needs = regex::Traits::Needs;

/// The start of glibc's archive of locales, and an entry in its table of names.
struct ArchiveHeader {
  std::uint32_t magic, serial, table, entriesUsed, entries, strings, stringsUsed;
};
struct ArchiveEntry {
  std::uint32_t hash, name, record;
};
constexpr std::uint32_t archiveMagic = 0xde020109;
constexpr std::size_t archiveIndexSize = 128 * 1024;

bool isInArchive(Invocation& call, const std::string& name) {
  std::unique_ptr<Input> file;
  if (call.files().open("/usr/lib/locale/locale-archive", file) != 0)
    return false;
  std::string index(archiveIndexSize, '\0');
  file->read({index.data(), index.size() - 1});
  ArchiveHeader header;
  std::memcpy(&header, index.data(), sizeof header);
  if (header.magic != archiveMagic ||
      header.table + header.entries * sizeof(ArchiveEntry) > index.size())
    return false;
  for (std::size_t number = 0; number < header.entries; ++number) {
    ArchiveEntry entry;
    std::memcpy(&entry, &index[header.table + number * sizeof entry], sizeof entry);
    if (entry.record != 0 && entry.name < index.size() && name == &index[entry.name])
      return true;
  }
  return false;
}

bool isInstalled(Invocation& call, std::string_view name) {
  static std::string lastFound;
  if (name.empty() || name == "C" || name == "POSIX" || name == lastFound)
    return true;
  if (!name.ends_with(".UTF-8") && !name.ends_with(".utf8"))
    return false;
  const std::string normal = std::string(name.substr(0, name.rfind('.'))) + ".utf8";
  if (call.files().access(("/usr/lib/locale/" + normal + "/LC_CTYPE").c_str(), 0) != 0 &&
      !isInArchive(call, normal))
    return false;
  lastFound = name;
  return true;
}

} // namespace

bool EncodingChoice::admits(std::optional<std::string_view> subject) {
  bytesWillDo_ = bytesWillDo_ && matchesAsInC(subject);
  if (traits_.needsValidText && localeOf(call_, "LC_CTYPE") != Locale::C)
    isAllValid_ = isAllValid_ && subject && isUtf8(*subject);
  return bytesWillDo_ ||
         (isAllValid_ && strangestLocale() <= traits_.imitates && surelyUsesUtf8(call_));
}

bool EncodingChoice::matchesAsInC(std::optional<std::string_view> subject) {
  const Locale strangest = strangestLocale();
  if (strangest > traits_.tolerates)
    return false;
  const Locale characters = strangest == Locale::C ? strangest : localeOf(call_, "LC_CTYPE");
  if (characters == Locale::C || (characters != Locale::Other && traits_.needs == Needs::Nothing))
    return true;
  return subject &&
         (characters != Locale::Other && traits_.needs == Needs::Utf8 ? isUtf8(*subject)
                                                                      : isAscii(*subject));
}

Locale EncodingChoice::strangestLocale() {
  return std::max(localeOf(call_, "LC_CTYPE"), localeOf(call_, "LC_COLLATE"));
}

// If any one category is missing, a program keeps to C in all of them.
bool surelyUsesUtf8(Invocation& call) {
  const Locale characters = localeOf(call, "LC_CTYPE");
  if (characters == Locale::C || characters == Locale::Other || call.environment("LOCPATH"))
    return false;
  if (const auto all = call.environment("LC_ALL"); all && !all->empty())
    return isInstalled(call, *all);
  for (const char* variable : {"LANG", "LC_ADDRESS", "LC_COLLATE", "LC_CTYPE", "LC_IDENTIFICATION",
                               "LC_MEASUREMENT", "LC_MESSAGES", "LC_MONETARY", "LC_NAME",
                               "LC_NUMERIC", "LC_PAPER", "LC_TELEPHONE", "LC_TIME"})
    if (!isInstalled(call, call.environment(variable).value_or("")))
      return false;
  return true;
}

bool speaksEnglish(Invocation& call) {
  const Locale messages = localeOf(call, "LC_MESSAGES");
  const std::string_view preferred = call.environment("LANGUAGE").value_or("");
  return messages == Locale::C ||
         (messages != Locale::Other && (preferred.empty() || preferred == "en_US:en"));
}

} // namespace rc::tools
