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
set(compile ${CMAKE_CXX_COMPILER_LAUNCHER} ${RCC_CLANG}
  --target=${target} -std=c++20 -fPIC -fvisibility=hidden
  -fvisibility-inlines-hidden -ffunction-sections -fdata-sections
  -ffile-prefix-map=${PROJECT_SOURCE_DIR}/= -I${PROJECT_SOURCE_DIR}
  -I${PROJECT_SOURCE_DIR}/runtime/include)

set(standard ${objects_folder}/standard.h)
list(TRANSFORM RCC_STANDARD_HEADERS REPLACE ".+" "#include \\0\n" OUTPUT_VARIABLE headers)
string(JOIN "" includes ${headers})
file(CONFIGURE OUTPUT ${standard} CONTENT "${includes}")
foreach(level -O2 -Os)
  add_custom_command(OUTPUT ${standard}${level}.pch
    COMMAND ${compile} ${level} -fpch-instantiate-templates -x c++-header -c ${standard}
      -o ${standard}${level}.pch -MD -MF ${standard}${level}.d
    DEPENDS ${standard} ${RCC_CLANG} DEPFILE ${standard}${level}.d
    COMMENT "Precompiling the standard headers for ${target}" VERBATIM)
endforeach()

set(objects)
foreach(library rcc_frontend rcc_tools rcc_runtime)
  get_target_property(fast ${library}_fast SOURCES)
  get_target_property(small ${library}_small SOURCES)
  foreach(path ${fast} ${small})
    file(RELATIVE_PATH source ${PROJECT_SOURCE_DIR} ${path})
    string(REPLACE / _ name ${source})
    set(object ${objects_folder}/${name}.o)
    set(level -Os)
    if(path IN_LIST fast)
      set(level -O2)
    endif()
    add_custom_command(OUTPUT ${object}
      COMMAND ${compile} ${level} -include-pch ${standard}${level}.pch -c ${path}
        -o ${object} -MD -MF ${object}.d
      DEPENDS ${path} ${standard}${level}.pch DEPFILE ${object}.d
      COMMENT "Building ${source} for ${target}" VERBATIM)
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
