add_library(rcc_frontend OBJECT
  annotate.cpp diagnostic.cpp dump.cpp parse_command.cpp parse_here.cpp parse_word.cpp parser.cpp
  printer.cpp scanner.cpp script.cpp source.cpp walk.cpp)
# A token is written field by field, and a wide load of several such stores stalls the processor.
target_compile_options(rcc_frontend PRIVATE $<$<CXX_COMPILER_ID:Clang>:-mno-implicit-float>)
