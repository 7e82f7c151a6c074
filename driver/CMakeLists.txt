rcc_sources(sources support analysis check format lsp)
set(flags ${CMAKE_CURRENT_BINARY_DIR}/support/flags.inc)
file(MAKE_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/support)
add_custom_command(OUTPUT ${flags}
  COMMAND ${LLVM_TOOLS_BINARY_DIR}/llvm-tblgen -gen-opt-parser-defs -I ${LLVM_INCLUDE_DIR}
    ${CMAKE_CURRENT_SOURCE_DIR}/support/flags.td -o ${flags}
  DEPENDS support/flags.td)
add_library(rcc_inspect STATIC ${sources} ${flags})
target_include_directories(rcc_inspect SYSTEM PUBLIC ${PROJECT_BINARY_DIR})
target_link_libraries(rcc_inspect PUBLIC rcc_ir)

add_subdirectory(rcsh)

find_library(RCC_CLANG_LIBRARY clang-cpp PATHS ${LLVM_LIBRARY_DIRS} NO_DEFAULT_PATH REQUIRED)
find_library(RCC_LLD_ELF_LIBRARY lldELF PATHS ${LLVM_LIBRARY_DIRS} NO_DEFAULT_PATH REQUIRED)
find_library(RCC_LLD_COMMON_LIBRARY lldCommon PATHS ${LLVM_LIBRARY_DIRS} NO_DEFAULT_PATH REQUIRED)

rcc_sources(sources compile)
add_executable(rcc main.cpp ${sources})
target_compile_definitions(rcc PRIVATE
  RCC_VERSION="${PROJECT_VERSION}" RCC_TARGET="${RCC_TARGET}" RCC_CLANG="${RCC_CLANG}")
target_link_libraries(rcc PRIVATE rcc_inspect rcc_emit
  ${RCC_LLD_ELF_LIBRARY} ${RCC_LLD_COMMON_LIBRARY} ${RCC_CLANG_LIBRARY} LLVM z zstd)
add_dependencies(rcc rcc_bitcode)

add_subdirectory(package)
