// What the fuzz targets share.
#pragma once

#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <initializer_list>
#include <string_view>

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size);

namespace rc::testing {

inline std::string_view asText(const std::uint8_t* data, std::size_t size) {
  return {reinterpret_cast<const char*>(data), size};
}

/// Crashes, as a fuzzer expects, and shows the evidence.
inline void require(bool holds, std::initializer_list<std::string_view> evidence) {
  if (holds)
    return;
  for (std::string_view text : evidence)
    std::fprintf(stderr, "%.*s\n", static_cast<int>(text.size()), text.data());
  std::abort();
}

} // namespace rc::testing
