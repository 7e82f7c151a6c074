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

# The installation of GCC whose libraries the runtime is built for.
execute_process(COMMAND ${CMAKE_CXX_COMPILER} -print-file-name=crtbegin.o
  OUTPUT_VARIABLE crtbegin OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
file(REAL_PATH ${crtbegin} crtbegin)
cmake_path(GET crtbegin PARENT_PATH RCC_GCC_FOLDER)
cmake_path(GET RCC_GCC_FOLDER STEM RCC_GCC_VERSION)

add_subdirectory(rcsh)

find_library(RCC_CLANG_LIBRARY clang-cpp PATHS ${LLVM_LIBRARY_DIRS} NO_DEFAULT_PATH REQUIRED)
find_library(RCC_LLD_ELF_LIBRARY lldELF PATHS ${LLVM_LIBRARY_DIRS} NO_DEFAULT_PATH REQUIRED)
find_library(RCC_LLD_COMMON_LIBRARY lldCommon PATHS ${LLVM_LIBRARY_DIRS} NO_DEFAULT_PATH REQUIRED)

add_library(rcc_cache OBJECT cache/entry.cpp)
target_compile_definitions(rcc_cache PUBLIC
  RCC_VERSION="${PROJECT_VERSION}" RCC_TARGET="${RCC_TARGET}")

rcc_sources(sources compile)
add_library(rcc_compiler MODULE main.cpp ${sources})
set_target_properties(rcc_compiler PROPERTIES
  PREFIX "" OUTPUT_NAME compiler LIBRARY_OUTPUT_DIRECTORY ${RCC_RESOURCES})
target_compile_definitions(rcc_compiler PRIVATE RCC_CLANG="${RCC_CLANG}")
set_property(SOURCE compile/link.cpp compile/resources.cpp PROPERTY COMPILE_DEFINITIONS
  RCC_GCC_FOLDER="${RCC_GCC_FOLDER}" RCC_GCC_VERSION="${RCC_GCC_VERSION}")
target_link_libraries(rcc_compiler PRIVATE rcc_cache rcc_inspect rcc_emit
  ${RCC_LLD_ELF_LIBRARY} ${RCC_LLD_COMMON_LIBRARY} ${RCC_CLANG_LIBRARY} LLVM z zstd)
target_link_options(rcc_compiler PRIVATE -Wl,--exclude-libs=ALL,--gc-sections)

foreach(target rcc_inspect rcc_compiler)
  target_precompile_headers(${target} PRIVATE ${RCC_LLVM_HEADERS})
endforeach()

add_executable(rcc cache/launcher.cpp)
target_link_libraries(rcc PRIVATE rcc_cache ${CMAKE_DL_LIBS})
add_dependencies(rcc rcc_bitcode rcc_compiler)
if(NOT RCC_SANITIZE)
  # Loading the C++ library would double the time to start a program that is kept.
  target_link_options(rcc PRIVATE -static-libstdc++ -static-libgcc -Wl,--as-needed,--gc-sections)
endif()

add_subdirectory(package)
