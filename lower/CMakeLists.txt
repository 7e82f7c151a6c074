rcc_sources(sources ir build analysis passes)
add_library(rcc_ir STATIC ${sources})
target_include_directories(rcc_ir SYSTEM PUBLIC ${LLVM_INCLUDE_DIRS})
# Constants are folded by the runtime's own operators.
target_link_libraries(rcc_ir PUBLIC rcc_runtime LLVM)

rcc_sources(sources emit awk)
add_library(rcc_emit STATIC ${sources})
target_link_libraries(rcc_emit PUBLIC rcc_ir)

foreach(target rcc_ir rcc_emit)
  target_precompile_headers(${target} PRIVATE ${RCC_LLVM_HEADERS})
endforeach()
