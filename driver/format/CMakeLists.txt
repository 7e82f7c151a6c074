add_library(rcc_format STATIC
  diff.cpp format.cpp formatter.cpp indentation.cpp pieces.cpp spacing.cpp)
target_link_libraries(rcc_format PUBLIC rcc_check)
