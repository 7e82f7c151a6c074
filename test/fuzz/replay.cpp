// Stands in for libFuzzer: runs the target once on each file named.
#include "test/fuzz/fuzz.h"

#include <vector>

int main(int argc, char** argv) {
  using rc::testing::require;
  require(argc > 1, {"no inputs"});
  for (int i = 1; i < argc; ++i) {
    std::FILE* file = std::fopen(argv[i], "rb");
    require(file != nullptr, {"can't open", argv[i]});
    std::vector<std::uint8_t> bytes;
    for (int c = 0; (c = std::getc(file)) != EOF;)
      bytes.push_back(c);
    std::fclose(file);
    std::fprintf(stderr, "%s\n", argv[i]);
    LLVMFuzzerTestOneInput(bytes.data(), bytes.size());
  }
}
