add_executable(robust_faults faults_test.cpp faulty_host.cpp file_tools_test.cpp)
target_link_libraries(robust_faults PRIVATE rcc_runtime GTest::gtest_main)
add_test(NAME robust.faults COMMAND robust_faults)
