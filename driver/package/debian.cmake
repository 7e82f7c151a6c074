# Run by CPack on the installed tree: what Debian's policy asks beyond an ordinary installation.
set(usr ${CPACK_TEMPORARY_DIRECTORY}/usr)

# Debian's LLVM is where the loader looks.
file(RPATH_REMOVE FILE ${usr}/lib/rcc/compiler.so)
execute_process(COMMAND strip --strip-unneeded --remove-section=.comment
  ${usr}/bin/rcc-plan9 ${usr}/bin/rcsh ${usr}/lib/rcc/compiler.so COMMAND_ERROR_IS_FATAL ANY)

string(TIMESTAMP date "%a, %d %b %Y %H:%M:%S +0000" UTC)
file(WRITE ${usr}/share/doc/rcc/changelog "rcc (${CPACK_PACKAGE_VERSION}) unstable; urgency=medium

  * Version ${CPACK_PACKAGE_VERSION}.

 -- ${CPACK_PACKAGE_CONTACT}  ${date}\n")
file(GLOB manuals ${usr}/share/man/man1/*)
execute_process(COMMAND gzip -9n ${manuals} ${usr}/share/doc/rcc/changelog
  COMMAND_ERROR_IS_FATAL ANY)

file(WRITE ${usr}/share/lintian/overrides/rcc "\
# rcsh is one file, which can be copied to any machine as compiled scripts can.
rcc: statically-linked-binary [usr/bin/rcsh]
rcc: embedded-library ncurses [usr/bin/rcsh]\n")

# Files that are written here would otherwise follow the umask.
execute_process(COMMAND chmod -R u=rwX,go=rX ${usr} COMMAND_ERROR_IS_FATAL ANY)
