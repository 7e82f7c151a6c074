# The runtime for the other architecture, where Debian's cross packages are installed. Clang builds
# it whichever compiler builds the rest, so these are commands and not a library target.
if(RCC_TARGET STREQUAL "aarch64-linux-gnu")
  set(target x86_64-linux-gnu)
else()
  set(target aarch64-linux-gnu)
endif()
file(GLOB libraries CONFIGURE_DEPENDS /usr/lib/gcc-cross/${target}/*/libstdc++.a)
if(RCC_SANITIZE OR NOT libraries)
  return()
endif()

set(objects_folder ${CMAKE_CURRENT_BINARY_DIR}/${target})
set(compile ${RCC_CLANG} --target=${target} -std=c++20 -O2 -fPIC -fvisibility=hidden
  -fvisibility-inlines-hidden -ffunction-sections -fdata-sections
  -ffile-prefix-map=${PROJECT_SOURCE_DIR}/= -I${PROJECT_SOURCE_DIR}
  -I${PROJECT_SOURCE_DIR}/runtime/include)

# Most of the time would go to parsing the standard library again for each file.
set(standard ${objects_folder}/standard.h)
set(headers algorithm bitset functional map memory memory_resource optional span string
  unordered_map vector)
list(TRANSFORM headers REPLACE ".+" "#include <\\0>\n")
string(JOIN "" includes ${headers})
file(CONFIGURE OUTPUT ${standard} CONTENT "${includes}")
add_custom_command(OUTPUT ${standard}.pch
  COMMAND ${compile} -fpch-instantiate-templates -x c++-header ${standard} -o ${standard}.pch
    -MD -MF ${standard}.d
  DEPENDS ${standard} ${RCC_CLANG} DEPFILE ${standard}.d
  COMMENT "Precompiling the standard headers for ${target}" VERBATIM)

set(objects)
foreach(library rcc_frontend rcc_tools rcc_runtime)
  get_target_property(folder ${library} SOURCE_DIR)
  get_target_property(sources ${library} SOURCES)
  list(FILTER sources INCLUDE REGEX "\\.cpp$")
  foreach(source ${sources})
    string(REPLACE / _ name ${library}/${source})
    set(object ${objects_folder}/${name}.o)
    add_custom_command(OUTPUT ${object}
      COMMAND ${compile} -include-pch ${standard}.pch -c ${folder}/${source} -o ${object}
        -MD -MF ${object}.d
      DEPENDS ${folder}/${source} ${standard}.pch DEPFILE ${object}.d
      COMMENT "Building ${source} of ${library} for ${target}" VERBATIM)
    list(APPEND objects ${object})
  endforeach()
endforeach()

set(archive ${RCC_RESOURCES}/${target}/librcc_runtime.a)
file(MAKE_DIRECTORY ${RCC_RESOURCES}/${target})
add_custom_command(OUTPUT ${archive}
  COMMAND ${CMAKE_COMMAND} -E rm -f ${archive}
  COMMAND ${LLVM_TOOLS_BINARY_DIR}/llvm-ar rcsD ${archive} ${objects}
  DEPENDS ${objects} COMMENT "Archiving the runtime for ${target}" VERBATIM)
rcc_add_bitcode(${target} bitcode)
add_custom_target(rcc_cross ALL DEPENDS ${archive} ${bitcode})
