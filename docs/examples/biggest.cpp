// Names the C file with the most lines in each folder. usage: biggest [folder ...]
#include <rcc/script.h>

#include <cstdlib>
#include <string>

using namespace rcc;

namespace {

Variable args{"*"};
Variable locale{"LC_ALL"};

long linesIn(Shell& sh, const List& file) {
  List count = sh.capture([&] { Scope(sh).read(file).run({"wc", "-l"}); });
  return count.size() == 1 ? std::atol(count.begin()->data()) : 0;
}

// An rc function, which sees its arguments in $*.
void report(Shell& sh) {
  List biggest;
  long most = -1;
  for (const Word& name : glob(args[1] ^ "/*.[ch]"_pattern)) {
    List file(name);
    if (sh.fails({"test", "-f", file}))
      continue;
    if (long lines = linesIn(sh, file); lines > most) {
      most = lines;
      biggest = file;
    }
  }
  if (biggest.size() > 0)
    sh.run({"echo", List(std::to_string(most)), biggest});
  else
    Scope(sh).duplicate(1, 2).run({"echo", args[1] ^ ": no C files"});
}

void script(Shell& sh) {
  sh.define("report", report);
  if (args.size() == 0)
    args = ".";
  Scope scope{sh};
  scope.set(locale, "C");
  sh.pipeline({[&] {
                 for (const Word& folder : List(args))
                   sh.run({"report", List(folder)});
               },
               [&] { sh.run({"sort", "-nr"}); }});
}

} // namespace

int main(int argc, char** argv) { return start(script, argc, argv); }
