# A token is written field by field, and a wide load of several such stores stalls the processor.
rcc_add_shipped(rcc_frontend FOLDERS ${CMAKE_CURRENT_SOURCE_DIR}
  OPTIONS $<$<CXX_COMPILER_ID:Clang>:-mno-implicit-float>)
