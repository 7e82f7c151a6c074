#include "runtime/tools/support/output.h"
#include "runtime/tools/support/reader.h"
#include "runtime/tools/support/sources.h"
#include "runtime/tools/table.h"

#include <endian.h>

#include <array>
#include <bit>
#include <cstring>

namespace rc::tools {
namespace {

/// FIPS 180-4. The C library has no digests, and executables link nothing else.
class Sha1 {
public:
  void add(std::string_view bytes) {
    while (!bytes.empty()) {
      const std::size_t held = size_ % sizeof block_;
      const std::size_t count = std::min(bytes.size(), sizeof block_ - held);
      if (count == sizeof block_) {
        compress(&bytes.front());
      } else {
        bytes.copy(block_ + held, count);
        if (held + count == sizeof block_)
          compress(block_);
      }
      size_ += count;
      bytes.remove_prefix(count);
    }
  }

  std::string finish() {
    const std::uint64_t bits = size_ * 8;
    addByte(0x80);
    while (size_ % 64 != 56)
      addByte(0);
    for (int shift = 56; shift >= 0; shift -= 8)
      addByte(bits >> shift);
    std::string digits;
    for (const std::uint32_t word : state_)
      for (int shift = 28; shift >= 0; shift -= 4)
        digits += "0123456789abcdef"[word >> shift & 15];
    return digits;
  }

private:
  void addByte(std::uint64_t value) {
    const auto byte = static_cast<char>(value);
    add({&byte, 1});
  }

  void compress(const char* block) {
    auto [a, b, c, d, e] = state_;
    std::uint32_t w[16];
    std::memcpy(w, block, sizeof w);
    // Unrolled, the five variables change roles without being moved.
#pragma GCC unroll 80
    for (unsigned t = 0; t < 80; ++t) {
      if (t < 16)
        w[t] = be32toh(w[t]);
      else
        w[t % 16] = std::rotl(w[(t - 3) % 16] ^ w[(t - 8) % 16] ^ w[(t - 14) % 16] ^ w[t % 16], 1);
      const std::uint32_t mixed = t < 20   ? ((b & c) | (~b & d)) + 0x5a827999
                                  : t < 40 ? (b ^ c ^ d) + 0x6ed9eba1
                                  : t < 60 ? (b & c) + (d & (b ^ c)) + 0x8f1bbcdc
                                           : (b ^ c ^ d) + 0xca62c1d6;
      const std::uint32_t next = std::rotl(a, 5) + mixed + e + w[t % 16];
      e = d;
      d = c;
      c = std::rotl(b, 30);
      b = a;
      a = next;
    }
    state_ = {state_[0] + a, state_[1] + b, state_[2] + c, state_[3] + d, state_[4] + e};
  }

  std::array<std::uint32_t, 5> state_{0x67452301, 0xefcdab89, 0x98badcfe, 0x10325476, 0xc3d2e1f0};
  char block_[64];
  std::uint64_t size_ = 0;
};

} // namespace

Outcome sha1sum(Invocation& call) {
  Options options(call, "");
  if (!options.scan())
    return declined;
  for (const std::string_view name : options.operands())
    if (isGnu(call) && name.find_first_of("\\\n\r") != std::string_view::npos)
      return declined; // GNU would escape it.
  Sources sources(call, "sha1sum", options.operands());
  // GNU's may use OpenSSL, which is several times as fast on a stream of any length.
  if (!sources.all([&](Input& input) { return !isGnu(call) || isSeekable(input) || input.peek(); }))
    return declined;
  const Outcome outcome = sources.forEach(true, [&](Input& input, std::size_t index) {
    Sha1 digest;
    const long error = forEachBlock(input, [&](std::string_view block) { digest.add(block); });
    if (error != 0 && isGnu(call))
      return error;
    call.write(digest.finish());
    if (isGnu(call) || sources.areNamed())
      write(call, {isGnu(call) ? "  " : "\t", sources.name(index)});
    call.write("\n");
    return 0L;
  });
  // Plan 9's succeeds whatever it could not read.
  return outcome && !isGnu(call) ? 0 : outcome;
}

} // namespace rc::tools
