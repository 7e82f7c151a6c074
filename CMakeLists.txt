cmake_minimum_required(VERSION 3.25)
project(rcc VERSION 0.1.0 DESCRIPTION "Ahead-of-time compiler for Plan 9's shell, rc"
  LANGUAGES C CXX)

option(RCC_WERROR "Treat warnings as errors" OFF)
option(RCC_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)
option(RCC_FUZZ "Link the fuzz targets with libFuzzer; needs RCC_SANITIZE and Clang" OFF)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
set(CMAKE_CXX_FLAGS_RELEASE "-O2")
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

# What rcc needs to make an executable, found relative to rcc itself.
set(RCC_RESOURCES ${PROJECT_BINARY_DIR}/lib/rcc)
set(RCC_TARGET ${CMAKE_SYSTEM_PROCESSOR}-linux-gnu)

# One build of the runtime serves static executables and shared objects alike.
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_VISIBILITY_INLINES_HIDDEN ON)

include_directories(${PROJECT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/runtime/include)
add_compile_options(-Wall -Wextra -Wno-missing-field-initializers -ffunction-sections
  -fdata-sections -ffile-prefix-map=${PROJECT_SOURCE_DIR}/=)
if(RCC_WERROR)
  add_compile_options(-Werror)
endif()
if(RCC_SANITIZE)
  add_compile_options(-fsanitize=address,undefined -fno-sanitize-recover=all -O1 -g1)
  add_compile_definitions(RC_SANITIZE RC_CHECK_INVARIANTS)
  add_link_options(-fsanitize=address,undefined)
endif()
if(RCC_FUZZ)
  add_compile_options(-fsanitize=fuzzer-no-link)
endif()

find_package(LLVM 19.1 REQUIRED CONFIG HINTS /usr/lib/llvm-19)

# Sets `result` to the C++ files in these folders, and in theirs.
function(rcc_sources result)
  list(TRANSFORM ARGN APPEND /*.cpp)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} ${ARGN})
  set(${result} ${sources} PARENT_SCOPE)
endfunction()

add_subdirectory(frontend)
add_subdirectory(runtime)
add_subdirectory(lower)
add_subdirectory(driver)

include(CTest)
if(BUILD_TESTING)
  add_subdirectory(test)
endif()
