add_library(rcc_tools OBJECT
  arguments.cpp basename.cpp byte_set.cpp cat.cpp cleanname.cpp condition.cpp date.cpp
  dirname.cpp echo.cpp escapes.cpp expr.cpp grep.cpp locales.cpp ls_gnu.cpp ls_plan9.cpp
  mkdir.cpp mtime.cpp output.cpp pattern.cpp pattern_sets.cpp plan9_file.cpp printf.cpp pwd.cpp
  read.cpp reader.cpp regex.cpp rm.cpp sed.cpp sed_script.cpp sed_stream.cpp seq.cpp sha1sum.cpp
  sort.cpp sources.cpp supports.cpp table.cpp tail.cpp tee.cpp test_gnu.cpp test_plan9.cpp
  text.cpp tr.cpp true.cpp wc.cpp)
