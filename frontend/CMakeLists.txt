add_library(rcc_frontend OBJECT
  annotate.cpp diagnostic.cpp dump.cpp parse_command.cpp parse_here.cpp parse_word.cpp parser.cpp
  printer.cpp scanner.cpp script.cpp source.cpp walk.cpp)
