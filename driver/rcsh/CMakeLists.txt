rcc_sources(sources .)
add_executable(rcsh ${sources})
target_link_libraries(rcsh PRIVATE rcc_runtime -l:libedit.a tinfo bsd md)
target_precompile_headers(rcsh PRIVATE ${RCC_STANDARD_HEADERS})
# See the end of editor.cpp.
target_link_options(rcsh PRIVATE -Wl,--wrap=re_refresh,--wrap=re_refresh_cursor,--wrap=re_fastaddc)
set_source_files_properties(main.cpp PROPERTIES COMPILE_DEFINITIONS
  RCC_VERSION="${PROJECT_VERSION}")

if(NOT RCC_SANITIZE)
  # The crtbeginT.o of a static link registers every frame, and the first throw then sorts them all.
  # With crtbegin.o in its place, the unwinder searches the table that the linker has sorted.
  execute_process(COMMAND ${CMAKE_CXX_COMPILER} -print-file-name=crtbegin.o
    OUTPUT_VARIABLE crtbegin OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
  configure_file(${crtbegin} crt/crtbeginT.o COPYONLY)
  target_link_options(rcsh PRIVATE
    -static -B${CMAKE_CURRENT_BINARY_DIR}/crt -Wl,--eh-frame-hdr,--gc-sections)
endif()
