# The editor replaces functions inside libedit, which only a static library allows.
include(CheckCXXSourceCompiles)
block()
  set(CMAKE_REQUIRED_LIBRARIES -l:libedit.a -l:libtinfo.a)
  # Debian's libedit needs these two, and others do not.
  foreach(name bsd md)
    find_library(RCC_${name}_LIBRARY lib${name}.a)
    if(RCC_${name}_LIBRARY)
      list(APPEND CMAKE_REQUIRED_LIBRARIES -l:lib${name}.a)
    endif()
  endforeach()
  if(NOT RCC_HAS_EDITOR)
    # It may have been installed since the last try.
    unset(RCC_HAS_EDITOR CACHE)
  endif()
  check_cxx_source_compiles("#include <histedit.h>
    int main() { el_end(el_init(nullptr, stdin, stdout, stderr)); }" RCC_HAS_EDITOR)
  set(editor_libraries ${CMAKE_REQUIRED_LIBRARIES} PARENT_SCOPE)
endblock()

rcc_sources(sources .)
if(NOT RCC_HAS_EDITOR)
  message(WARNING "There is no static libedit, so rcsh will have no line editor.")
  list(FILTER sources EXCLUDE REGEX "^editor/")
endif()
list(REMOVE_ITEM sources main.cpp)
add_library(rcsh_interactive STATIC ${sources})
target_link_libraries(rcsh_interactive PRIVATE rcc_runtime)
target_precompile_headers(rcsh_interactive PRIVATE ${RCC_STANDARD_HEADERS})
if(NOT RCC_SANITIZE)
  target_compile_options(rcsh_interactive PRIVATE $<$<CONFIG:Release>:-Os>)
endif()

add_executable(rcsh main.cpp)
# In this order the code that scripts use lies together, inline functions included, so they touch
# fewer pages.
target_link_libraries(rcsh PRIVATE rcc_runtime rcsh_interactive)
if(RCC_HAS_EDITOR)
  target_link_libraries(rcsh_interactive PRIVATE ${editor_libraries})
  # See the end of editor/editor.cpp.
  target_link_options(rcsh PRIVATE
    -Wl,--wrap=re_refresh,--wrap=re_refresh_cursor,--wrap=re_fastaddc)
  set_source_files_properties(settings.cpp PROPERTIES COMPILE_DEFINITIONS RCC_HAS_EDITOR)
endif()
set_source_files_properties(main.cpp PROPERTIES COMPILE_DEFINITIONS
  RCC_VERSION="${PROJECT_VERSION}")

if(NOT RCC_SANITIZE)
  # The crtbeginT.o of a static link registers every frame, and the first throw then sorts them all.
  # With crtbegin.o in its place, the unwinder searches the table that the linker has sorted.
  configure_file(${RCC_GCC_FOLDER}/crtbegin.o crt/crtbeginT.o COPYONLY)
  target_link_options(rcsh PRIVATE
    -static -B${CMAKE_CURRENT_BINARY_DIR}/crt -Wl,--eh-frame-hdr,--gc-sections)
endif()
