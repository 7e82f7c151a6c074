find_package(GTest REQUIRED)
find_package(Python3 REQUIRED)
find_file(RCC_LIT lit.py PATHS ${LLVM_INSTALL_PREFIX}/build/utils/lit NO_DEFAULT_PATH REQUIRED)

configure_file(lit.site.cfg.py.in lit.site.cfg.py @ONLY)
add_test(NAME lit COMMAND ${Python3_EXECUTABLE} ${RCC_LIT} --succinct --verbose --no-progress-bar
  --xunit-xml-output ${PROJECT_BINARY_DIR}/lit.xml ${CMAKE_CURRENT_BINARY_DIR})

# CI builds everything twice. The plain build is the one that shows a missing #include.
if(RCC_SANITIZE)
  foreach(target rcc_frontend rcc_runtime rcc_tools rcc_inspect rcc_ir)
    target_precompile_headers(${target} PRIVATE <algorithm> <array> <memory> <optional> <span>
      <string> <unordered_map> <variant> <vector>)
  endforeach()
  foreach(target rcc_inspect rcc_ir)
    target_precompile_headers(${target} PRIVATE <llvm/ADT/STLExtras.h> <llvm/ADT/StringExtras.h>)
  endforeach()
endif()

add_subdirectory(tools)
add_subdirectory(fuzz)
add_subdirectory(regex)
add_subdirectory(robust)
add_subdirectory(unit)
