#include "runtime/tools/support/release.h"

#include "runtime/text/text.h"

#include <elf.h>

#include <algorithm>
#include <array>
#include <cstring>
#include <string>
#include <vector>

namespace rc::tools {
namespace {

using namespace std::string_view_literals;

using Names = std::array<std::string_view, 2>;

struct Family {
  Package package;
  /// Its programs. Empty for all that no other family has.
  Names names;
  /// A constant that all of them hold.
  std::string_view mark;
  Version oldest;
  Version usual;
  /// The first that may be expected to break with the past.
  Version unknown;
};

constexpr Family families[] = {
    {Package::Gawk, {"awk", "gawk"}, "GNU Awk ", {5, 0}, {5, 2, 1}, {6}},
    {Package::Mawk, {"awk", "mawk"}, "mawk %d.%d", {2020}, {2020, 1, 20}, {2100}},
    {Package::Sed, {"sed"}, "GNU sed\0"sv, {4, 7}, {4, 9}, {5}},
    {Package::Grep, {"grep"}, "GNU grep\0"sv, {3, 3}, {3, 8}, {4}},
    {Package::Diffutils, {"cmp", "diff"}, "GNU diffutils\0"sv, {3, 7}, {3, 8}, {4}},
    {Package::Findutils, {"find", "xargs"}, "GNU findutils\0"sv, {4, 7}, {4, 9}, {5}},
    {Package::Coreutils, {}, "gnu.org/software/coreutils", {8, 30}, {9, 1}, {10}},
};

bool holds(std::string_view text, std::string_view part) {
  return memmem(text.data(), text.size(), part.data(), part.size()) != nullptr;
}

bool isAmong(std::string_view name, const Names& names) {
  return std::ranges::find(names, name) != names.end();
}

/// The first string in a section that starts with `mark` and is short, or nothing.
std::string stringIn(ProgramFiles& folder, const Elf64_Shdr& section, std::string_view mark) {
  constexpr std::size_t longest = 32;
  std::array<char, 16 * 1024> buffer;
  // The pieces overlap, so that one of them holds all of it.
  for (std::uint64_t done = 0; done < section.sh_size; done += buffer.size() - longest) {
    const std::size_t size = std::min<std::uint64_t>(buffer.size(), section.sh_size - done);
    if (!folder.read(section.sh_offset + done, buffer.data(), size))
      break;
    if (const void* found = memmem(buffer.data(), size, mark.data(), mark.size())) {
      const std::string_view rest(static_cast<const char*>(found), buffer.data() + size);
      if (const std::size_t end = rest.substr(0, longest).find('\0'); end != rest.npos)
        return std::string(rest.substr(0, end + 1));
    }
  }
  return {};
}

/// The .rodata section of an ELF file, or nothing. Of the programs sought, only gawk has a big one,
/// and its mark and version are all that is needed of that.
std::string constantsOf(ProgramFiles& folder, std::string_view file, const Family& family) {
  constexpr std::size_t limit = 64 * 1024;
  constexpr std::size_t limitForGawk = 640 * 1024;
  Elf64_Ehdr header;
  if (!folder.open(file) || !folder.read(0, &header, sizeof header) ||
      std::memcmp(header.e_ident, ELFMAG, SELFMAG) != 0 || header.e_ident[EI_CLASS] != ELFCLASS64 ||
      header.e_shstrndx >= header.e_shnum)
    return {};
  std::vector<Elf64_Shdr> sections(header.e_shnum);
  if (!folder.read(header.e_shoff, sections.data(), sections.size() * sizeof(Elf64_Shdr)))
    return {};
  auto contents = [&](const Elf64_Shdr& section) {
    std::string bytes(section.sh_size <= limit ? section.sh_size : 0, '\0');
    if (!folder.read(section.sh_offset, bytes.data(), bytes.size()))
      bytes.clear();
    return bytes;
  };
  const std::string names = contents(sections[header.e_shstrndx]);
  for (const Elf64_Shdr& section : sections) {
    if (section.sh_name >= names.size() || names.c_str() + section.sh_name != ".rodata"sv)
      continue;
    const bool isBigGawk = family.package == Package::Gawk && section.sh_size > limit &&
                           section.sh_size <= limitForGawk;
    return isBigGawk ? stringIn(folder, section, family.mark) : contents(section);
  }
  return {};
}

/// Reads 9.1, 5.2.1 or 20200120.
std::optional<Version> parseVersion(std::string_view text) {
  const bool isDate = text.size() == 8 && !contains(text, '.');
  std::uint16_t parts[3] = {};
  std::size_t count = 0;
  do {
    const auto part = takeInteger(text, 10, isDate && count == 0 ? 4 : 2);
    if (!part)
      return std::nullopt;
    parts[count++] = *part;
  } while (count < 3 && (isDate || consume(text, ".")));
  return text.empty() && count > 1 ? std::optional(Version{parts[0], parts[1], parts[2]})
                                   : std::nullopt;
}

/// The latest version of `family` that ends a string. Others may: sed names 4.0, and df a kernel.
std::optional<Version> versionIn(std::string_view constants, const Family& family) {
  // The byte that such a version is sure to hold, and that is rare enough to look for.
  const char anchor = family.package == Package::Mawk ? '2' : '.';
  auto isPart = [](char c) { return isDigit(c) || c == '.'; };
  std::optional<Version> latest;
  for (std::size_t end = 0; (end = constants.find(anchor, end)) != constants.npos;) {
    std::size_t start = end;
    while (start > 0 && isPart(constants[start - 1]))
      --start;
    while (end < constants.size() && isPart(constants[end]))
      ++end;
    if (!constants.substr(end).starts_with('\0'))
      continue;
    std::string_view text = constants.substr(start, end - start);
    consume(text, "."); // It may follow any data.
    if (const auto version = parseVersion(text);
        version >= family.oldest && version < family.unknown)
      latest = std::max(latest, version);
  }
  return latest;
}

/// A constant that tells one of the coreutils from the others. Most hold their own name alone.
std::string markOf(std::string_view name) {
  if (name == "ls")
    return "LS_COLORS";
  return name == "[" || name == "test" ? "operator expected" : std::string(name) + '\0';
}

/// lib9 ends every program with exits("main"), and all but the least of them hold its `print`.
bool isPlan9(std::string_view constants, std::string_view name) {
  if (name == "awk")
    return holds(constants, "version 19990602") && holds(constants, "\0utf\0"sv);
  const bool isNameless = name == "getflags" || name == "sleep" || name == "uniq" || name == "wc";
  return constants.size() < 32 * 1024 && holds(constants, "main\0"sv) &&
         (constants.size() < 1024 || holds(constants, "__efgfmt")) &&
         (isNameless || holds(constants, name));
}

const Family& firstFamilyOf(std::string_view name) {
  return *std::find_if(families, std::end(families) - 1,
                       [&](const Family& family) { return isAmong(name, family.names); });
}

} // namespace

Release usualRelease(std::string_view name) {
  const Family& family = firstFamilyOf(name);
  return {family.package, family.usual};
}

std::optional<Release> recognise(ProgramFiles& folder, std::string_view file,
                                 std::string_view name) {
  // Such as gawk for awk, and gnurm for rm. A program under another's name may act on either.
  if (!holds(file, name))
    return std::nullopt;
  const Family& first = firstFamilyOf(name);
  const std::string constants = constantsOf(folder, file, first);
  for (const Family& family : families) {
    if ((&family != &first && !isAmong(name, family.names)) || !holds(constants, family.mark))
      continue;
    std::optional<Version> version = versionIn(constants, family);
    if (family.package == Package::Coreutils && !holds(constants, markOf(name)))
      return std::nullopt;
    // test takes no --version, so its twin is asked.
    if (name == "test" && !version && file.ends_with(name)) {
      file.remove_suffix(name.size());
      return recognise(folder, std::string(file) + '[', "[");
    }
    return version ? std::optional(Release{family.package, *version}) : std::nullopt;
  }
  return isPlan9(constants, name) ? std::optional(Release{Package::Plan9, {}}) : std::nullopt;
}

} // namespace rc::tools
