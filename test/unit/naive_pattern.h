// The matcher as the manual describes it, with no thought for speed.
#pragma once

#include "frontend/characters.h"

#include <algorithm>
#include <string>
#include <vector>

namespace rc::testing {

class NaivePattern {
public:
  /// A NUL stands before each active wildcard.
  explicit NaivePattern(std::string_view pattern) {
    for (char32_t code : decode(pattern)) {
      if (code != 0) {
        codes_ += code;
        active_.resize(codes_.size());
      } else {
        active_.push_back(true);
      }
    }
  }

  bool matches(std::string_view text) const {
    const std::u32string subject = decode(text);
    // Whether the pattern so far can cover the first n characters.
    std::vector<bool> covers(subject.size() + 1);
    covers[0] = true;
    for (std::size_t at = 0, next = 0; at < codes_.size(); at = next) {
      std::vector<bool> extended(covers.size());
      for (std::size_t n = 0; n <= subject.size(); ++n) {
        bool accepted = accepts(at, n > 0 ? subject[n - 1] : 0, next);
        extended[n] = isActive(at, '*') ? covers[n] || (n > 0 && extended[n - 1])
                                        : n > 0 && covers[n - 1] && accepted;
      }
      covers = extended;
    }
    return covers.back();
  }

private:
  static std::u32string decode(std::string_view text) {
    std::u32string codes;
    for (; !text.empty(); text.remove_prefix(firstCharacter(text).size))
      codes += firstCharacter(text).code;
    return codes;
  }

  bool isActive(std::size_t at, char32_t wildcard) const {
    return active_[at] && codes_[at] == wildcard;
  }

  /// Tests the item that starts at `at`, and finds where the next one does.
  bool accepts(std::size_t at, char32_t code, std::size_t& next) const {
    next = at + 1;
    if (!isActive(at, '['))
      return isActive(at, '?') || codes_[at] == code;
    bool complement = codes_[next] == '~';
    bool member = false;
    for (next += complement; next < codes_.size() && codes_[next] != ']';) {
      bool isRange = next + 2 < codes_.size() && codes_[next + 1] == '-';
      auto [low, high] = std::minmax(codes_[next], codes_[next + 2 * isRange]);
      member |= low <= code && code <= high;
      next += isRange ? 3 : 1;
    }
    return next++ < codes_.size() && member != complement;
  }

  std::u32string codes_;
  std::vector<bool> active_;
};

} // namespace rc::testing
