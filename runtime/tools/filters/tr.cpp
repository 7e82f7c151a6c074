#include "runtime/text/byte_set.h"
#include "runtime/text/text.h"
#include "runtime/tools/support/locales.h"
#include "runtime/tools/support/output.h"
#include "runtime/tools/support/reader.h"
#include "runtime/tools/support/sources.h"
#include "runtime/tools/table.h"

#include <algorithm>
#include <numeric>

namespace rc::tools {
namespace {

ByteSet setOf(std::string_view members) {
  ByteSet set;
  for (const char member : members)
    set.add(member);
  return set;
}

void appendMembers(const ByteSet& set, std::string& list) {
  for (unsigned byte = 0; byte < 256; ++byte)
    if (set.has(byte))
      list += static_cast<char>(byte);
}

/// Takes one character, which may be an escape. Plan 9's must be ASCII, and not NUL.
std::optional<unsigned char> takeCharacter(std::string_view& text, bool gnu) {
  std::optional<std::int64_t> value = static_cast<unsigned char>(take(text));
  if (value == '\\') {
    if (text.empty())
      return std::nullopt;
    value =
        !gnu && consume(text, "x") ? takeInteger(text, 16, 4).value_or(0) : takeInteger(text, 8, 3);
    if (!value) {
      const char letter = take(text);
      if (!gnu && isDigit(letter))
        return std::nullopt;
      value = static_cast<unsigned char>(gnu ? controlEscape(letter).value_or(letter) : letter);
    }
  }
  if (gnu ? value > 255 : value == 0 || value > 127)
    return std::nullopt;
  return value;
}

/// Spells out the ranges and classes in an operand.
std::optional<std::string> expand(Invocation& call, std::string_view text) {
  const bool gnu = isGnu(call);
  std::string list;
  while (!text.empty()) {
    if (gnu && consume(text, "[:")) {
      const std::string_view name = text.substr(0, text.find(":]"));
      const auto members = ByteSet::named(name);
      text.remove_prefix(name.size());
      if (!members || !consume(text, ":]") || localeOf(call, "LC_CTYPE") == Locale::Other)
        return std::nullopt;
      appendMembers(*members, list);
      continue;
    }
    if (gnu && text[0] == '[' && text.find_first_of("*=") != std::string_view::npos)
      return std::nullopt; // Perhaps [c*n] or [=c=].
    const auto low = takeCharacter(text, gnu);
    const bool isRange = text.size() > 1 && consume(text, "-");
    const auto high = isRange ? takeCharacter(text, gnu) : low;
    if (!low || !high || high < low)
      return std::nullopt;
    // Plan 9 can chain ranges, as in a-c-e, and stumbles on a-a.
    if (!gnu && isRange && (high == low || (text.size() > 1 && text[0] == '-')))
      return std::nullopt;
    for (unsigned byte = *low; byte <= *high; ++byte)
      list += static_cast<char>(byte);
  }
  return list;
}

class Translation {
public:
  Translation() {
    std::iota(image_.begin(), image_.end(), 0);
    kept_.fill(true);
    repeats_.fill(-1);
  }

  /// False for a form that we lack.
  bool parse(Invocation& call, const Options& options) {
    const Words words = options.operands();
    const bool complement = options.has('c') || options.has('C');
    auto from = expand(call, words[0]);
    const auto to = words.size() > 1 ? expand(call, words[1]) : std::string();
    if (!from || !to)
      return false;
    if (complement) {
      ByteSet others = setOf(*from);
      others.invert();
      from->clear();
      appendMembers(others, *from);
    }
    if (options.has('s'))
      squeeze(words.size() > 1 ? *to : *from);
    if (options.has('d'))
      for (const char byte : *from)
        drop(byte);
    if (options.has('d') || words.size() == 1)
      return true;

    if (to->empty() || (isGnu(call) && !classesAlign(words[0], words[1], complement)))
      return false;
    if (complement && !isGnu(call)) {
      if (to->size() > 1)
        return false;
      // A character's first byte stands for all of it.
      for (unsigned byte = 0x80; byte < 0xc0; ++byte)
        drop(byte);
    }
    ByteSet seen;
    for (std::size_t index = 0; index < from->size(); ++index) {
      const unsigned char byte = (*from)[index];
      const char image = (*to)[std::min(index, to->size() - 1)];
      if (!isGnu(call) && seen.has(byte) && image_[byte] != image)
        return false;
      seen.add(byte);
      image_[byte] = image;
    }
    return true;
  }

  void apply(Invocation& call, std::string_view text) {
    char buffer[32 * 1024];
    for (std::size_t done = 0; done < text.size(); done += sizeof buffer) {
      const std::string_view piece = text.substr(done, sizeof buffer);
      call.write({buffer, squeezes_  ? convert<true, true>(piece, buffer)
                          : deletes_ ? convert<true, false>(piece, buffer)
                                     : convert<false, false>(piece, buffer)});
    }
  }

private:
  /// Gives the size of the result. No branch depends on the text, which could not be predicted.
  template <bool Deletes, bool Squeezes> std::size_t convert(std::string_view text, char* result) {
    std::size_t size = 0;
    int repeated = repeated_;
#pragma GCC unroll 4
    for (const unsigned char byte : text) {
      const unsigned char image = image_[byte];
      result[size] = static_cast<char>(image);
      const bool isKept = !Deletes || kept_[byte];
      size += isKept & (!Squeezes || image != repeated);
      if constexpr (Squeezes) {
        const int next = repeats_[image];
        repeated = isKept ? next : repeated;
      }
    }
    repeated_ = repeated;
    return size;
  }

  void squeeze(std::string_view members) {
    squeezes_ = true;
    for (const unsigned char member : members)
      repeats_[member] = member;
  }

  void drop(unsigned char byte) {
    deletes_ = true;
    kept_[byte] = false;
  }

  /// GNU restricts classes in a translation. These uses are sure to be allowed.
  static bool classesAlign(std::string_view from, std::string_view to, bool complement) {
    const auto hasClass = [](std::string_view text) { return text.find("[:") != text.npos; };
    const auto isCase = [](auto text) { return text == "[:upper:]" || text == "[:lower:]"; };
    if (hasClass(to))
      return !complement && isCase(from) && isCase(to);
    return !complement || !hasClass(from) || to.size() == 1 || to == "\\n";
  }

  std::array<char, 256> image_;
  std::array<bool, 256> kept_;
  /// For each byte that is written, the byte that is dropped if it comes next, or -1.
  std::array<std::int16_t, 256> repeats_;
  int repeated_ = -1;
  bool deletes_ = false;
  bool squeezes_ = false;
};

/// Plan 9's tr takes as many bytes as the first of them calls for, whatever the others are, and
/// reads U+FFFD if they make no character. It loses those that the end of the input cuts short.
class RuneMender {
public:
  explicit RuneMender(Dialect dialect) : longest_(longestRune(dialect)) {}

  /// The block as tr sees it. Valid until the next call.
  std::string_view mend(std::string_view block) {
    if (partial_.empty() && isAscii(block))
      return block;
    mended_.clear();
    const std::string joined = std::move(partial_.append(block));
    std::string_view rest = joined;
    while (!rest.empty() && sizeOf(rest[0]) <= rest.size()) {
      const std::size_t plain = std::find_if(rest.begin(), rest.end(), isHigh) - rest.begin();
      const std::string_view piece = rest.substr(0, plain > 0 ? plain : sizeOf(rest[0]));
      mended_ += plain > 0 || isRune(piece) ? piece : "\xef\xbf\xbd";
      rest.remove_prefix(piece.size());
    }
    partial_ = rest;
    return mended_;
  }

private:
  std::size_t sizeOf(unsigned char first) const {
    return first < 0x80 ? 1 : first < 0xe0 ? 2 : first < 0xf0 ? 3 : longest_;
  }

  static bool isRune(std::string_view bytes) {
    const bool isSurrogate =
        bytes[0] == '\xed' && (bytes[1] & 0xc0) == 0x80 && (bytes[2] & 0xc0) == 0x80;
    return isSurrogate || characterLength(bytes) == bytes.size();
  }

  std::size_t longest_;
  std::string partial_;
  std::string mended_;
};

} // namespace

Outcome tr(Invocation& call) {
  Options options(call, isGnu(call) ? "+cCds" : "cds");
  if (!options.scan())
    return declined;
  const std::size_t count = options.operands().size();
  const bool onlySqueezes = isGnu(call) && options.has('s') && !options.has('d') && count == 1;
  if (!onlySqueezes && count != (options.has('d') && !options.has('s') ? 1 : 2))
    return fail(call, 1, {"tr: wrong number of operands"});
  Translation translation;
  if (!translation.parse(call, options))
    return declined;
  Sources sources(call, "tr", {});
  if (!sources.areOrdinary())
    return declined;
  RuneMender runes(call.dialect);
  return sources.forEach(false, [&](Input& input, std::size_t) {
    return forEachBlock(input, [&](std::string_view block) {
      translation.apply(call, isGnu(call) ? block : runes.mend(block));
    });
  });
}

} // namespace rc::tools
