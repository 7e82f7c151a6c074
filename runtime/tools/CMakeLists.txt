add_library(rcc_tools OBJECT table.cpp)
