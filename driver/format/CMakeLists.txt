add_library(rcc_format STATIC format.cpp)
target_link_libraries(rcc_format PUBLIC rcc_check)
