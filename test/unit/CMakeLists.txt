add_executable(unit_values values_test.cpp)
target_link_libraries(unit_values PRIVATE rcc_runtime GTest::gtest_main)
add_test(NAME unit.values COMMAND unit_values)
