add_library(rcc_ir STATIC
  ir.cpp lower.cpp lower_command.cpp lower_word.cpp ops.cpp print.cpp shape_faults.cpp shapes.cpp
  verify.cpp
  passes/append.cpp passes/calls.cpp passes/dead.cpp passes/fold.cpp passes/fuse.cpp
  passes/heat.cpp passes/ownership.cpp passes/passes.cpp passes/patterns.cpp passes/rewriter.cpp
  passes/specialise.cpp passes/tests.cpp)
target_include_directories(rcc_ir SYSTEM PUBLIC ${LLVM_INCLUDE_DIRS})
# Constants are folded by the runtime's own operators.
target_link_libraries(rcc_ir PUBLIC rcc_runtime LLVM)

add_library(rcc_emit STATIC emit/emit_cpp.cpp emit/emit_llvm.cpp emit/identifiers.cpp)
target_link_libraries(rcc_emit PUBLIC rcc_ir)
