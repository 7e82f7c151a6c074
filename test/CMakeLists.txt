find_package(GTest REQUIRED)
find_package(Python3 REQUIRED)
find_file(RCC_LIT lit.py PATHS ${LLVM_INSTALL_PREFIX}/build/utils/lit NO_DEFAULT_PATH REQUIRED)

configure_file(lit.site.cfg.py.in lit.site.cfg.py @ONLY)
add_test(NAME lit COMMAND ${Python3_EXECUTABLE} ${RCC_LIT} --succinct --verbose --no-progress-bar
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
