// Finds a name that is one slip away from another, in time that does not grow with their number.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <unordered_map>

namespace rc::driver {

class Dictionary {
public:
  enum class Slip : std::uint8_t { Letter, Order, Case };
  struct Match {
    /// Empty if there is none.
    std::string_view name;
    Slip slip = Slip::Letter;
  };

  /// Shorter names are all close to one another, and nobody types longer ones.
  static bool suits(std::string_view name) { return name.size() >= 3 && name.size() <= 64; }

  /// The text must outlive the dictionary.
  void add(std::string_view name);

  /// For a name that was not added. A digit is no slip: `tmp1` and `tmp2` are two variables.
  Match findNear(std::string_view name) const;

private:
  std::string_view find(const std::string& key) const;

  std::unordered_map<std::string, std::string_view> entries_;
};

} // namespace rc::driver
