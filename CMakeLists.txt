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

# In order of preference. ./dev reads this line, and driver/support/llvm_versions.h has what differs.
set(RCC_LLVM_VERSIONS 19 20 21 22)
# Debian keeps several side by side, and not all of them whole. -DLLVM_ROOT comes before these.
foreach(version ${RCC_LLVM_VERSIONS})
  set(prefix /usr/lib/llvm-${version})
  if(EXISTS ${prefix}/include/clang AND EXISTS ${prefix}/include/lld)
    list(APPEND llvm_prefixes ${prefix})
  endif()
endforeach()
find_package(LLVM REQUIRED CONFIG HINTS ${llvm_prefixes})
if(NOT LLVM_VERSION_MAJOR IN_LIST RCC_LLVM_VERSIONS)
  list(JOIN RCC_LLVM_VERSIONS ", " known)
  set(problem "${LLVM_INSTALL_PREFIX} has LLVM ${LLVM_PACKAGE_VERSION}, and rcc knows ${known}.")
  list(GET RCC_LLVM_VERSIONS 0 oldest)
  if(LLVM_VERSION_MAJOR LESS oldest)
    unset(LLVM_DIR CACHE)
    message(FATAL_ERROR "${problem} Install one with its Clang and lld, or set LLVM_ROOT.")
  endif()
  message(WARNING "${problem} The build may fail.")
endif()

# Sets `result` to the C++ files in these folders, and in theirs.
function(rcc_sources result)
  list(TRANSFORM ARGN APPEND /*.cpp)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} ${ARGN})
  set(${result} ${sources} PARENT_SCOPE)
endfunction()

# Most of a build would go to parsing these again for each file.
set(RCC_STANDARD_HEADERS <algorithm> <array> <bitset> <charconv> <functional> <map> <memory>
  <memory_resource> <optional> <span> <string> <unordered_map> <variant> <vector>)
set(RCC_LLVM_HEADERS ${RCC_STANDARD_HEADERS} <llvm/ADT/DenseMap.h> <llvm/ADT/STLExtras.h>
  <llvm/ADT/StringExtras.h> <llvm/ADT/StringSet.h> <llvm/Support/Error.h>
  <llvm/Support/FileSystem.h> <llvm/Support/JSON.h>)

# Every executable carries the whole runtime, so only its inner loops are built for speed.
string(JOIN "|" RCC_INNER_LOOPS
  "/frontend/(scanner|parse)" "/runtime/(text|value|entry)/" "/runtime/awk/run/"
  "/runtime/regex/(dfa|groups|literal|regex)" "/runtime/tools/(filters|search|sort|support)/"
  "/runtime/state/(eval_cache|symbols|variables)"
  "/runtime/eval/(command|evaluate_.*|expansion|functions|plain_assignment|reader)\\.cpp")

# Adds a static library of code that ships in executables, from the object libraries NAME_fast and
# NAME_small. It also holds the objects of the libraries named after WITH.
function(rcc_add_shipped name)
  cmake_parse_arguments(PARSE_ARGV 1 ARG "" "" "FOLDERS;WITH;OPTIONS")
  rcc_sources(fast ${ARG_FOLDERS})
  list(TRANSFORM fast PREPEND ${CMAKE_CURRENT_SOURCE_DIR}/)
  set(small ${fast})
  list(FILTER fast INCLUDE REGEX ${RCC_INNER_LOOPS})
  list(FILTER small EXCLUDE REGEX ${RCC_INNER_LOOPS})
  foreach(kind fast small)
    add_library(${name}_${kind} OBJECT ${${kind}})
    target_compile_options(${name}_${kind} PRIVATE ${ARG_OPTIONS})
    target_precompile_headers(${name}_${kind} PRIVATE ${RCC_STANDARD_HEADERS})
    foreach(part ${name} ${ARG_WITH})
      list(APPEND objects $<TARGET_OBJECTS:${part}_${kind}>)
    endforeach()
  endforeach()
  if(NOT RCC_SANITIZE)
    target_compile_options(${name}_small PRIVATE $<$<CONFIG:Release>:-Os>)
  elseif(NOT RCC_FUZZ)
    target_compile_options(${name}_small PRIVATE -O0)
  endif()
  add_library(${name} STATIC ${objects})
endfunction()

add_subdirectory(frontend)
add_subdirectory(runtime)
if(RCC_SANITIZE AND NOT RCC_FUZZ)
  # The compiler's own time goes to LLVM's library, and this builds three times as fast.
  add_compile_options(-O0)
endif()
add_subdirectory(lower)
add_subdirectory(driver)

include(CTest)
if(BUILD_TESTING)
  add_subdirectory(test)
endif()
