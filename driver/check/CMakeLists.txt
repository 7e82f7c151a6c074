add_library(rcc_check STATIC
  builtins.cpp check.cpp context.cpp edit.cpp hints.cpp if_not.cpp inputs.cpp layout.cpp names.cpp
  quoting.cpp reachability.cpp report.cpp sh_commands.cpp sh_expansions.cpp shapes.cpp status.cpp
  text.cpp)
target_link_libraries(rcc_check PUBLIC rcc_files PRIVATE rcc_ir)
