# What is installed, and the Debian package of it.
include(cross.cmake)
include(CMakePackageConfigHelpers)

# The folders are fixed, because rcc and rcc-config.cmake find the rest from where they stand.
set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME rcc)
install(PROGRAMS $<TARGET_FILE:rcc> DESTINATION bin RENAME rcc-plan9)
install(TARGETS rcsh DESTINATION bin)
install(DIRECTORY ${RCC_RESOURCES} DESTINATION lib)
set(headers ${PROJECT_SOURCE_DIR}/runtime/include/rcc)
install(FILES ${headers}/host.h ${headers}/script.h DESTINATION include/rcc)
install(FILES ${headers}/script/detail.h DESTINATION include/rcc/script)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs/man/ DESTINATION share/man/man1)
install(FILES ${PROJECT_SOURCE_DIR}/docs/man/rcc.1 DESTINATION share/man/man1 RENAME rcc-plan9.1)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs/ DESTINATION share/doc/rcc PATTERN man EXCLUDE)
include(notices.cmake)

write_basic_package_version_file(rcc-config-version.cmake COMPATIBILITY SameMajorVersion
  ARCH_INDEPENDENT)
install(FILES rcc-config.cmake ${CMAKE_CURRENT_BINARY_DIR}/rcc-config-version.cmake
  DESTINATION lib/cmake/rcc)

# Qt has a bin/rcc too, so that name is only a link, made where it is free. The Debian package must
# not own it, and leaves it to postinst.
install(SCRIPT link.cmake COMPONENT link)

set(CPACK_GENERATOR DEB)
set(CPACK_INSTALL_CMAKE_PROJECTS ${PROJECT_BINARY_DIR} rcc rcc /)
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ
  GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
set(CPACK_PACKAGE_CONTACT
  "Rcc maintainers <maintainers@users.noreply.rcc.example>")
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION
  "Compiles rc scripts to static executables, objects and shared libraries.
The compiler is rcc-plan9, and also rcc unless Qt has taken that name.
rcsh is the same language as an interactive shell.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_PRE_BUILD_SCRIPTS ${CMAKE_CURRENT_SOURCE_DIR}/debian.cmake)
# Listed here because dpkg-shlibdeps finds libllvm only on some runs. The -dev packages hold the
# static libraries that rcc links into programs, no older than those that the runtime was built for.
set(gcc ${RCC_GCC_VERSION})
execute_process(COMMAND getconf GNU_LIBC_VERSION OUTPUT_VARIABLE glibc)
string(REGEX MATCH "[0-9.]+" glibc "${glibc}")
string(JOIN ", " CPACK_DEBIAN_PACKAGE_DEPENDS
  "libc6 (>= ${glibc})" libc6-dev libgcc-s1 "libstdc++6 (>= ${gcc})" libstdc++-${gcc}-dev
  "libllvm${LLVM_VERSION_MAJOR} (>= 1:${LLVM_PACKAGE_VERSION})"
  "libclang-cpp${LLVM_VERSION_MAJOR} (>= 1:${LLVM_PACKAGE_VERSION})" libzstd1 zlib1g)
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "9base, libc6-dev-arm64-cross, libstdc++-${gcc}-dev-arm64-cross")
set(CPACK_DEBIAN_PACKAGE_CONTROL_EXTRA ${CMAKE_CURRENT_SOURCE_DIR}/postinst
  ${CMAKE_CURRENT_SOURCE_DIR}/prerm)
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)
include(CPack)
