add_library(tools_allocation_limit OBJECT allocation_limit.cpp)
add_library(tools_cases OBJECT cases.cpp)

add_executable(tools_differential common_forms.cpp differential.cpp generators.cpp scratch.cpp
  search_generators.cpp text_generators.cpp)
target_link_libraries(tools_differential PRIVATE rcc_tools tools_allocation_limit tools_cases)
foreach(dialect gnu 9base plan9port)
  add_test(NAME tools.${dialect} COMMAND tools_differential ${dialect})
  set_tests_properties(tools.${dialect} PROPERTIES SKIP_RETURN_CODE 77)
endforeach()

add_executable(tools_standalone_test standalone_test.cpp)
target_link_libraries(tools_standalone_test PRIVATE rcc_tools tools_allocation_limit
  GTest::gtest_main)
add_test(NAME tools.standalone COMMAND tools_standalone_test)

add_subdirectory(files)
