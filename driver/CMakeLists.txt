add_library(rcc_files STATIC files.cpp)
target_include_directories(rcc_files SYSTEM PUBLIC ${LLVM_INCLUDE_DIRS})
target_link_libraries(rcc_files PUBLIC rcc_frontend LLVM)

add_subdirectory(check)
add_subdirectory(format)
add_subdirectory(rcsh)

find_library(RCC_CLANG_LIBRARY clang-cpp PATHS ${LLVM_LIBRARY_DIRS} NO_DEFAULT_PATH REQUIRED)
find_library(RCC_LLD_ELF_LIBRARY lldELF PATHS ${LLVM_LIBRARY_DIRS} NO_DEFAULT_PATH REQUIRED)
find_library(RCC_LLD_COMMON_LIBRARY lldCommon PATHS ${LLVM_LIBRARY_DIRS} NO_DEFAULT_PATH REQUIRED)

add_executable(rcc
  clang_backend.cpp compile.cpp deps.cpp link.cpp llvm_backend.cpp main.cpp options.cpp
  output.cpp program.cpp resources.cpp uses.cpp)
target_compile_definitions(rcc PRIVATE
  RCC_VERSION="${PROJECT_VERSION}" RCC_TARGET="${RCC_TARGET}" RCC_CLANG="${RCC_CLANG}")
target_link_libraries(rcc PRIVATE rcc_check rcc_format rcc_emit
  ${RCC_LLD_ELF_LIBRARY} ${RCC_LLD_COMMON_LIBRARY} ${RCC_CLANG_LIBRARY} LLVM z zstd)
add_dependencies(rcc rcc_bitcode)

add_subdirectory(package)
