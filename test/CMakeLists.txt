find_package(GTest REQUIRED)
# Not that of lit, which may bring its own, built for older kernels.
find_package(Python3 REQUIRED)
find_program(RCC_LIT NAMES lit.py lit NAMES_PER_DIR REQUIRED
  HINTS ${LLVM_INSTALL_PREFIX}/build/utils/lit ${LLVM_TOOLS_BINARY_DIR})
find_program(RCC_FILECHECK FileCheck REQUIRED
  HINTS ${LLVM_TOOLS_BINARY_DIR} ${LLVM_INSTALL_PREFIX}/libexec/llvm)
cmake_path(GET RCC_FILECHECK PARENT_PATH RCC_TEST_TOOLS)

configure_file(lit.site.cfg.py.in lit.site.cfg.py @ONLY)
add_test(NAME lit COMMAND ${RCC_LIT} --succinct --verbose --no-progress-bar
  --xunit-xml-output ${PROJECT_BINARY_DIR}/lit.xml ${CMAKE_CURRENT_BINARY_DIR})

# Optimising the test programs takes longer than it saves.
if(NOT RCC_FUZZ)
  add_compile_options(-O0)
endif()

add_subdirectory(tools)
add_subdirectory(fuzz)
add_subdirectory(regex)
add_subdirectory(robust)
add_subdirectory(unit)
