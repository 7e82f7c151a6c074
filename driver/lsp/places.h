// How the protocol names files and the places in them.
#pragma once

#include "driver/lsp/transport.h"
#include "frontend/source.h"

#include <vector>

namespace rc::driver::lsp {

/// The unit in which a position counts along its line.
enum class Encoding : std::uint8_t { Utf8, Utf16, Utf32 };

/// Converts between offsets in a text, which must outlive it, and positions.
class Positions {
public:
  /// For a text as the client has it.
  Positions(std::string_view text, Encoding encoding) : Positions(text, encoding, false, false) {}
  /// For the same as it was parsed. An editor that opens a file takes its byte order mark off.
  Positions(const Source& source, Encoding encoding, bool isOpen)
      : Positions(source.text(), encoding, isOpen && source.hadByteOrderMark(), source.hadCrLf()) {}

  /// A position beyond its line, or beyond the text, stands for the end of that.
  std::optional<std::uint32_t> offsetOf(const json::Value* position) const;
  std::optional<Range> rangeOf(const json::Value* range) const;

  json::Value describe(Range range) const;
  json::Value edit(Range range, std::string_view text) const;

private:
  Positions(std::string_view text, Encoding encoding, bool lostMark, bool lostCrs);
  json::Value describe(std::uint32_t offset) const;
  /// The units of the character that starts `rest`, which it consumes.
  std::int64_t takeUnits(std::string_view& rest) const;

  std::string_view text_;
  Encoding encoding_;
  std::int64_t markUnits_;
  std::vector<std::uint32_t> lineStarts_{0};
};

/// A URI that is not a file's, as for a buffer that was never saved, stands for itself.
std::string pathOf(llvm::StringRef uri);
std::string fileUri(const std::string& path);

} // namespace rc::driver::lsp
