add_library(rcc_files STATIC files.cpp)
target_include_directories(rcc_files SYSTEM PUBLIC ${LLVM_INCLUDE_DIRS})
target_link_libraries(rcc_files PUBLIC rcc_frontend LLVM)

add_subdirectory(check)
add_subdirectory(format)
add_subdirectory(rcsh)
