# find_package(rcc) gives the programs rcc::rcc and rcc::rcsh, the libraries rcc::host for
# <rcc/host.h> and rcc::script for <rcc/script.h>, and rcc_add_executable.
cmake_policy(VERSION 3.20...3.25)

if(NOT TARGET rcc::rcc)
  # Where /lib is a link to /usr/lib, the package may be found through it.
  file(REAL_PATH "${CMAKE_CURRENT_LIST_DIR}" _rcc_prefix)
  get_filename_component(_rcc_prefix "${_rcc_prefix}/../../.." ABSOLUTE)
  add_executable(rcc::rcc IMPORTED)
  set_property(TARGET rcc::rcc PROPERTY IMPORTED_LOCATION "${_rcc_prefix}/bin/rcc-plan9")
  add_executable(rcc::rcsh IMPORTED)
  set_property(TARGET rcc::rcsh PROPERTY IMPORTED_LOCATION "${_rcc_prefix}/bin/rcsh")
  add_library(rcc::host INTERFACE IMPORTED)
  target_include_directories(rcc::host INTERFACE "${_rcc_prefix}/include")
  add_library(rcc::script STATIC IMPORTED)
  set_target_properties(rcc::script PROPERTIES
    IMPORTED_LOCATION "${_rcc_prefix}/lib/rcc/${CMAKE_SYSTEM_PROCESSOR}-linux-gnu/librcc_runtime.a"
    IMPORTED_LINK_INTERFACE_LANGUAGES CXX
    INTERFACE_INCLUDE_DIRECTORIES "${_rcc_prefix}/lib/rcc/include"
    INTERFACE_COMPILE_FEATURES cxx_std_20)
  unset(_rcc_prefix)
endif()

# rcc_add_executable(NAME SCRIPT [EMBED [NAME=]FILE...] [EMBED_DIR [AT=]DIR...]
#                    [EXCLUDE PATTERN...] [OPTIONS OPTION...])
#
# Builds NAME in the current binary folder. NAME is an imported executable, and the target that
# builds it is NAME_rcc: Ninja cannot have a target and a file of one name.
function(rcc_add_executable name script)
  cmake_parse_arguments(PARSE_ARGV 2 arg "" "" "EMBED;EMBED_DIR;EXCLUDE;OPTIONS")
  if(DEFINED arg_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR "rcc_add_executable: unexpected arguments: ${arg_UNPARSED_ARGUMENTS}")
  endif()
  get_filename_component(script "${script}" ABSOLUTE)
  set(scripts "${script}")
  foreach(item IN LISTS arg_EMBED)
    string(REGEX MATCH "^[^=]*" embedded_name "${item}")
    string(REGEX MATCH "^([^=]*=)?(.*)" unused "${item}")
    get_filename_component(file "${CMAKE_MATCH_2}" ABSOLUTE)
    list(APPEND arg_OPTIONS --embed "${embedded_name}=${file}")
    list(APPEND scripts "${file}")
  endforeach()
  foreach(item IN LISTS arg_EMBED_DIR)
    string(REGEX MATCH "^(/[^=]*=)?(.*)" unused "${item}")
    set(at "${CMAKE_MATCH_1}")
    get_filename_component(folder "${CMAKE_MATCH_2}" ABSOLUTE)
    list(APPEND arg_OPTIONS --embed-dir "${at}${folder}")
    # A build folder inside it holds nothing of the program's, and changes with every build.
    cmake_path(IS_PREFIX folder "${CMAKE_BINARY_DIR}" NORMALIZE holds_build)
    file(RELATIVE_PATH build "${folder}" "${CMAKE_BINARY_DIR}")
    if(holds_build AND NOT build STREQUAL "")
      list(APPEND arg_EXCLUDE "${build}")
    endif()
  endforeach()
  foreach(pattern IN LISTS arg_EXCLUDE)
    list(APPEND arg_OPTIONS "--exclude=${pattern}")
  endforeach()

  set(output "${CMAKE_CURRENT_BINARY_DIR}/${name}")
  # The scripts are named as well as the depfile, in case other rules generate them.
  add_custom_command(OUTPUT "${output}"
    COMMAND rcc::rcc ${arg_OPTIONS} "${script}" -o "${output}" -MF "${output}.d"
    DEPENDS rcc::rcc ${scripts} DEPFILE "${output}.d"
    COMMENT "Compiling rc program ${name}" VERBATIM)
  # Under DEPENDS, CMake would take the file for the imported target, and find a cycle.
  add_custom_target(${name}_rcc ALL SOURCES "${output}")
  add_executable(${name} IMPORTED GLOBAL)
  set_property(TARGET ${name} PROPERTY IMPORTED_LOCATION "${output}")
  add_dependencies(${name} ${name}_rcc)
endfunction()
