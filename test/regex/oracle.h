// glibc's matcher, which GNU's sed and expr use, as the judge of ours.
#pragma once

#include "runtime/regex/regex.h"

#include <regex.h>

#include <clocale>
#include <string>
#include <vector>

namespace rc::testing {

class Oracle {
public:
  /// The syntax is one of GNU sed's, without the escapes that sed itself replaces.
  Oracle(std::string_view text, regex::Options options)
      : locale_(newlocale(LC_ALL_MASK, options.encoding == regex::Encoding::Bytes ? "C" : "C.UTF-8",
                          nullptr)),
        previous_(uselocale(locale_)), encoding_(options.encoding) {
    re_set_syntax(((options.syntax == regex::Syntax::SedBasic ? RE_SYNTAX_POSIX_BASIC
                                                              : RE_SYNTAX_POSIX_EXTENDED) &
                   ~(RE_DOT_NOT_NULL | RE_UNMATCHED_RIGHT_PAREN_ORD)) |
                  (options.ignoreCase ? RE_ICASE : 0));
    isValid_ = re_compile_pattern(text.data(), text.size(), &buffer_) == nullptr;
    buffer_.newline_anchor = 0;
    buffer_.regs_allocated = REGS_FIXED;
  }
  Oracle(const Oracle&) = delete;
  ~Oracle() {
    regfree(&buffer_);
    uselocale(previous_);
    freelocale(locale_);
  }

  /// What `regex` gets wrong about `subject`, or nothing.
  std::string faultOf(const regex::Regex& regex, const std::string& subject) {
    if (!isValid_)
      return "the expression is faulty";
    const regex::Traits& traits = regex.traits();
    const std::size_t count = traits.hasDisputedGroups ? 1 : traits.groups + 1;
    if (regex.matches(subject) != static_cast<bool>(search(subject, 0, 1)[0]))
      return "whether it matches";
    for (std::size_t from = 0; from <= subject.size(); from = next(subject, from)) {
      std::vector<regex::Span> spans(count);
      spans[0] = regex.search({subject, from});
      if (spans[0])
        regex.divide({subject, from}, spans);
      if (const auto expected = search(subject, from, count); spans != expected)
        return "from " + std::to_string(from) + ":" + show(spans) + ", not" + show(expected);
    }
    return regex.findLine(subject) == findLine(subject) ? "" : "which line matches";
  }

private:
  std::vector<regex::Span> search(const std::string& subject, std::size_t from, std::size_t count) {
    std::vector<regoff_t> starts(count), ends(count);
    re_registers registers{static_cast<unsigned>(starts.size()), starts.data(), ends.data()};
    const auto size = static_cast<regoff_t>(subject.size());
    const auto start = static_cast<regoff_t>(from);
    std::vector<regex::Span> spans(count);
    if (re_search(&buffer_, subject.data(), size, start, size - start, &registers) >= 0)
      for (std::size_t group = 0; group < count; ++group)
        spans[group] = {static_cast<std::size_t>(starts[group]),
                        static_cast<std::size_t>(ends[group])};
    return spans;
  }

  regex::Span findLine(const std::string& lines) {
    for (regex::Span line{0, 0}; line.begin < lines.size(); line.begin = line.end + 1) {
      line.end = std::min(lines.find('\n', line.begin), lines.size());
      if (search(std::string(line.in(lines)), 0, 1)[0])
        return line;
    }
    return {};
  }

  std::size_t next(std::string_view subject, std::size_t at) const {
    return at + (at < subject.size() ? regex::decode(subject.substr(at), encoding_).size : 1);
  }

  static std::string show(const std::vector<regex::Span>& spans) {
    std::string text;
    for (const regex::Span span : spans)
      text += span ? " " + std::to_string(span.begin) + "-" + std::to_string(span.end) : " none";
    return text;
  }

  locale_t locale_;
  locale_t previous_;
  regex::Encoding encoding_;
  regex_t buffer_{};
  bool isValid_;
};

} // namespace rc::testing
