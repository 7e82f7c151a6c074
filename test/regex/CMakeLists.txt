add_executable(regex_against_glibc against_glibc.cpp)
target_link_libraries(regex_against_glibc PRIVATE rcc_tools)
add_test(NAME regex.against_glibc COMMAND regex_against_glibc)

add_executable(regex_unit engine_test.cpp search_test.cpp)
target_link_libraries(regex_unit PRIVATE rcc_tools tools_allocation_limit GTest::gtest_main)
add_test(NAME regex.unit COMMAND regex_unit)

add_fuzzer(regex fuzz_regex.cpp rcc_tools)
