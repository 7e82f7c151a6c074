add_library(rcc_check STATIC check.cpp)
target_link_libraries(rcc_check PUBLIC rcc_files)
