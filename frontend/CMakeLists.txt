rcc_sources(sources .)
add_library(rcc_frontend OBJECT ${sources})
# A token is written field by field, and a wide load of several such stores stalls the processor.
target_compile_options(rcc_frontend PRIVATE $<$<CXX_COMPILER_ID:Clang>:-mno-implicit-float>)
