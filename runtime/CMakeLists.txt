# The tools need no shell, so their tests link them alone.
rcc_add_shipped(rcc_tools FOLDERS text regex awk tools)

# Lists are written in 8-byte fields, and a 16-byte load of two such stores stalls the processor.
rcc_add_shipped(rcc_runtime FOLDERS value host space state process eval observe entry
  WITH rcc_frontend rcc_tools OPTIONS $<$<CXX_COMPILER_ID:Clang>:-mno-implicit-float>)
set_source_files_properties(observe/rcvar.cpp PROPERTIES COMPILE_OPTIONS
  "-g;-fdebug-prefix-map=${PROJECT_SOURCE_DIR}=/rcc;-fdebug-prefix-map=${PROJECT_BINARY_DIR}=/rcc")
set_target_properties(rcc_runtime PROPERTIES ARCHIVE_OUTPUT_DIRECTORY ${RCC_RESOURCES}/${RCC_TARGET})

# rcc finds its headers beside the runtime, in the build tree as in an installed one.
file(GLOB_RECURSE headers RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} include/*)
foreach(header ${headers})
  configure_file(${header} ${RCC_RESOURCES}/${header} COPYONLY)
endforeach()

find_program(RCC_CLANG clang++ PATHS ${LLVM_TOOLS_BINARY_DIR} NO_DEFAULT_PATH REQUIRED)

# Adds the rule for the fast paths that the LLVM back end inlines, and sets `result` to its output.
function(rcc_add_bitcode target result)
  set(runtime ${PROJECT_SOURCE_DIR}/runtime)
  set(bitcode ${RCC_RESOURCES}/${target}/fast_paths.bc)
  file(GLOB_RECURSE headers ${runtime}/include/*)
  add_custom_command(OUTPUT ${bitcode}
    COMMAND ${RCC_CLANG} --target=${target} -std=c++20 -O2 -fno-exceptions -fPIC -nostdinc
      -mno-implicit-float -Iinclude -emit-llvm -c entry/fast_paths.cpp -o ${bitcode}
    WORKING_DIRECTORY ${runtime}
    DEPENDS ${runtime}/entry/fast_paths.cpp ${headers})
  set(${result} ${bitcode} PARENT_SCOPE)
endfunction()

rcc_add_bitcode(${RCC_TARGET} bitcode)
add_custom_target(rcc_bitcode ALL DEPENDS ${bitcode})
