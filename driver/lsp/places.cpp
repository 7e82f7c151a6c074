#include "driver/lsp/places.h"

#include "driver/support/text.h"
#include "frontend/characters.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Path.h>

namespace rc::driver::lsp {

Positions::Positions(std::string_view text, Encoding encoding, bool lostMark, bool lostCrs)
    : text_(text), encoding_(encoding), markUnits_(!lostMark                    ? 0
                                                   : encoding == Encoding::Utf8 ? 3
                                                                                : 1) {
  // To rc a CR alone is data, but to the protocol it ends a line.
  for (std::size_t at = 0; at < text.size(); ++at)
    if (text[at] == '\n' || (text[at] == '\r' && (lostCrs || byteAt(text, at + 1) != '\n')))
      lineStarts_.push_back(at + 1);
}

std::int64_t Positions::takeUnits(std::string_view& rest) const {
  const Character character = firstCharacter(rest);
  rest.remove_prefix(character.size);
  if (encoding_ == Encoding::Utf8)
    return character.size;
  return encoding_ == Encoding::Utf16 && character.size == 4 ? 2 : 1;
}

std::optional<std::uint32_t> Positions::offsetOf(const json::Value* position) const {
  const json::Object* fields = position ? position->getAsObject() : nullptr;
  const std::int64_t line = fields ? fields->getInteger("line").value_or(-1) : -1;
  std::int64_t units = fields ? fields->getInteger("character").value_or(-1) : -1;
  if (line < 0 || units < 0)
    return std::nullopt;
  if (line >= std::ssize(lineStarts_))
    return text_.size();
  std::string_view rest = text_.substr(lineStarts_[line]);
  for (units -= line == 0 ? markUnits_ : 0;
       units > 0 && !rest.empty() && rest[0] != '\n' && rest[0] != '\r';)
    units -= takeUnits(rest);
  return text_.size() - rest.size();
}

std::optional<Range> Positions::rangeOf(const json::Value* range) const {
  const json::Object* fields = range ? range->getAsObject() : nullptr;
  const std::optional begin = offsetOf(fields ? fields->get("start") : nullptr);
  const std::optional end = offsetOf(fields ? fields->get("end") : nullptr);
  return begin && end && *begin <= *end ? std::optional(Range{*begin, *end}) : std::nullopt;
}

json::Value Positions::describe(std::uint32_t offset) const {
  const auto line = llvm::upper_bound(lineStarts_, offset) - lineStarts_.begin() - 1;
  std::int64_t units = line == 0 ? markUnits_ : 0;
  for (auto rest = text_.substr(lineStarts_[line], offset - lineStarts_[line]); !rest.empty();)
    units += takeUnits(rest);
  return json::Object{{"line", line}, {"character", units}};
}

json::Value Positions::describe(Range range) const {
  return json::Object{{"start", describe(range.begin)}, {"end", describe(range.end)}};
}

json::Value Positions::edit(Range range, std::string_view text) const {
  return json::Object{{"range", describe(range)}, {"newText", asUtf8(text)}};
}

std::string pathOf(llvm::StringRef uri) {
  if (!uri.consume_front("file:"))
    return uri.str();
  if (uri.consume_front("//"))
    uri = uri.substr(uri.find('/'));
  std::string path;
  for (std::uint8_t byte = 0; !uri.empty();) {
    const bool isEscape =
        uri.size() > 2 && uri[0] == '%' && llvm::tryGetHexFromNibbles(uri[1], uri[2], byte);
    path += isEscape ? static_cast<char>(byte) : uri[0];
    uri = uri.drop_front(isEscape ? 3 : 1);
  }
  return path;
}

std::string fileUri(const std::string& path) {
  // The client's own spelling of a folder is kept, unless `..` or a relative name hides it.
  llvm::SmallString<128> absolute(path);
  if (!path.starts_with('/') || path.find("/../") != path.npos)
    std::ignore = llvm::sys::fs::real_path(path, absolute);
  llvm::sys::path::remove_dots(absolute);
  std::string uri = "file://";
  for (char c : absolute)
    uri += llvm::isAlnum(c) || llvm::StringRef("/-._~").contains(c)
               ? std::string(1, c)
               : '%' + llvm::toHex(llvm::StringRef(&c, 1));
  return uri;
}

} // namespace rc::driver::lsp
