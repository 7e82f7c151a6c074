add_library(rcc_tools OBJECT
  arguments.cpp cat.cpp condition.cpp echo.cpp escapes.cpp output.cpp plan9_file.cpp reader.cpp
  sources.cpp supports.cpp table.cpp test_gnu.cpp test_plan9.cpp text.cpp true.cpp)
