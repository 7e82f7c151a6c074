#include "lower/emit/cpp/text.h"

#include "lower/emit/cpp/draft.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/ConvertUTF.h>
#include <llvm/Support/Unicode.h>

#include <algorithm>

namespace rc::cpp {
namespace {

/// The size of the first character, or 0 if it is not UTF-8 or a reader could not see it.
std::size_t visibleSize(llvm::StringRef text) {
  if (llvm::isASCII(text.front()))
    return llvm::isPrint(text.front());
  const llvm::UTF8* next = text.bytes_begin();
  llvm::UTF32 code = 0;
  if (convertUTF8Sequence(&next, text.bytes_end(), &code, llvm::strictConversion) !=
      llvm::conversionOK)
    return 0;
  return llvm::sys::unicode::isPrintable(static_cast<int>(code)) ? next - text.bytes_begin() : 0;
}

/// An octal escape has a fixed length, so no byte after it can change it.
std::string escape(unsigned char byte) {
  if (std::size_t known = llvm::StringRef("\n\t\r").find(byte); known != llvm::StringRef::npos)
    return {'\\', "ntr"[known]};
  auto digit = [&](int shift) { return static_cast<char>('0' + (byte >> shift & 7)); };
  return {'\\', digit(6), digit(3), digit(0)};
}

bool startsTrigraph(llvm::StringRef text) {
  return text.size() > 2 && text.starts_with("??") &&
         llvm::StringRef("=/'()!<>-").contains(text[2]);
}

/// Compilers warn of trigraphs and of space after a backslash that ends a line, even there.
bool fitsRawString(llvm::StringRef text) {
  while (!text.empty()) {
    const std::size_t size = text.front() == '\n' || text.front() == '\t' ? 1 : visibleSize(text);
    if (size == 0 || startsTrigraph(text))
      return false;
    if (text.front() == '\\' && !text.starts_with("\\\n") &&
        text.drop_front().ltrim(" \t").starts_with('\n'))
      return false;
    text = text.drop_front(size);
  }
  return true;
}

} // namespace

std::string stringLiteral(llvm::StringRef text) {
  std::string out = "\"";
  while (!text.empty()) {
    const std::size_t size = visibleSize(text);
    if (text.front() == '"' || text.front() == '\\')
      out += '\\';
    out += size > 0 ? text.take_front(size).str() : escape(text.front());
    if (startsTrigraph(text))
      out += '\\';
    text = text.drop_front(std::max<std::size_t>(size, 1));
  }
  return out + '"';
}

std::string literal(llvm::StringRef text, bool mayBreakLines) {
  constexpr std::size_t shortText = 12;
  const bool hasLines = text.contains('\n');
  const bool readsBetter = hasLines ? mayBreakLines && text.trim().size() > shortText
                                    : text.count('"') + text.count('\\') > 1;
  if (!readsBetter || !fitsRawString(text))
    return stringLiteral(text);
  // A delimiter has at most 16 characters.
  for (const char* delimiter : {"", "rc", "text", "end_of_text"})
    if (!text.contains(std::string(")") + delimiter + '"')) {
      std::string out = std::string("R\"") + delimiter + '(' + text.str() + ')' + delimiter + '"';
      std::replace(out.begin(), out.end(), '\n', note::rawNewline);
      return out;
    }
  return stringLiteral(text);
}

std::string comment(llvm::StringRef text) {
  std::string out = "//";
  while (text.consume_front("#"))
    out += '/';
  for (text = text.rtrim(" \t\r"); !text.empty();) {
    const std::size_t size = text.front() == '\t' ? 1 : visibleSize(text);
    out += size > 0 ? text.take_front(size).str() : escape(text.front());
    text = text.drop_front(std::max<std::size_t>(size, 1));
  }
  // Either would continue the comment on the next line.
  if (out.ends_with('\\') || out.ends_with("?\?/"))
    out += " //";
  return out + '\n';
}

} // namespace rc::cpp
