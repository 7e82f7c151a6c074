#include "test/tools/cases.h"

namespace rc::tools::testing {
namespace {

constexpr std::string_view paths =
    "f f g e d d/ d/. ./d// d/a d/a/ d/B l ld ld/ ld/. dl loop x p nope "
    "f/ f/x . ∅ /dev/null d/a␣b d/é d/a.b ./f old - ./x d/l";
constexpr std::string_view numbers = "0 1 2 3 7 10 -1 -3 12 100 010 08 -0 +1 0x10 ∅ ␣1 1␣ a 1.5 "
                                     "2147483648 9223372036854775807 -9223372036854775808 "
                                     "99999999999999999999";

void test(Random& random, bool, Command& command) {
  for (int count = 1 + random.below(2) * random.below(4); count > 0; --count) {
    if (random.oneIn(4))
      command.emplace_back("!");
    const bool grouped = random.oneIn(5);
    if (grouped)
      command.emplace_back("(");
    switch (random.below(5)) {
    case 0:
      add(random, command, 0, 3, "a ∅ = != ! ( ) -a -o -n -z -f -l -t 1 -eq -q == --help");
      break;
    case 1:
      command.insert(command.end(), {random.pick(numbers), random.pick("-eq -ne -lt -le -gt -ge"),
                                     random.pick(numbers)});
      break;
    case 2:
      command.insert(command.end(),
                     {random.pick(paths), random.pick("= != -nt -ot -ef"), random.pick(paths)});
      break;
    default:
      command.insert(command.end(), {random.pick("-e -f -d -s -r -w -x -n -z -L -h -p -c -b -k -S"),
                                     random.pick(paths)});
    }
    if (grouped)
      command.emplace_back(")");
    if (count > 1)
      command.push_back(random.pick("-a -o"));
  }
  if (command[0] == "[")
    command.emplace_back("]");
}

void expr(Random& random, bool, Command& command) {
  for (int count = 1 + random.below(4); count > 0; --count) {
    if (random.oneIn(6))
      add(random, command, 1, 4, "( ) length index substr match + abc é 1 2 b -- 00");
    else
      command.push_back(random.pick(random.oneIn(3) ? numbers : "0 1 2 3 -7 10 abab"));
    if (random.oneIn(8))
      command.insert(command.end(), {":", basicExpression(random)});
    if (count > 1)
      command.push_back(random.pick("+ - * / % + - * < <= = == != >= > | &"));
  }
}

constexpr std::string_view escapes =
    R"(a b ␣ \n \t \\ \c \e \0 \101 \0101 \777 \8 \x41 \x \xg \x414 \q \" \' \u00e9 \ é)";

void format(Random& random, bool, Command& command) {
  std::string text;
  for (int count = 1 + random.below(3); count > 0; --count) {
    text += join(random, 0, 1, escapes) + "%";
    if (random.oneIn(2))
      text +=
          join(random, 0, 2, "- + ␣ # 0") + random.pick("∅ 5 5 * 80") + random.pick("∅ ∅ .2 . .*");
    text += random.pick("s s s d d i u o x X c b f g e % q ld");
  }
  command.push_back(text);
  add(random, command, 0, 4,
      random.oneIn(4)   ? escapes
      : random.oneIn(3) ? numbers
                        : "1 -2 30 'A ∅");
}

void tr(Random& random, bool, Command& command) {
  const std::string options = random.pick("∅ ∅ ∅ -d -s -c -cd -cs -ds");
  if (!options.empty())
    command.push_back(options);
  const int count = random.oneIn(10) ? 1 : options.ends_with('d') ? 1 : 2;
  for (int index = 0; index < count; ++index)
    command.push_back(join(random, !random.oneIn(20), 2 + random.oneIn(4),
                           R"(a b c x a-c a-z A-Z ␣ - \n \012 \x61 \\ \- \0 \200 é [ ] * )"
                           R"([:upper:] [:lower:] [:space:] [:punct:] \ c-a)"));
}

void somePaths(Random& random, bool, Command& command) {
  add(random, command, 0, 1, "∅ -d -a -s -- -d");
  if (command.back().empty())
    command.pop_back();
  for (int count = 1 + random.below(2); count > 0; --count)
    command.push_back(join(random, 0, 5, "/ / / a b .c . .. é"));
}

void noArguments(Random& random, bool, Command& command) {
  add(random, command, 0, 1, "-P -L a --help --version");
}

void onlyFiles(Random& random, bool, Command& command) {
  add(random, command, 0, 3, random.oneIn(2) ? paths : "f g e -");
}

} // namespace

void addFiles(Random& random, Command& command) {
  if (random.oneIn(3))
    add(random, command, 1, 3, random.oneIn(3) ? paths : "f g e - f g nope");
}

const std::vector<Generator> generators = {
    {"[", 1, test},
    {"basename", 2, somePaths},
    {"cat", 2, onlyFiles},
    {"cleanname", 2, somePaths},
    {"dirname", 2, somePaths},
    {"echo", 3,
     [](Random& random, bool, Command& command) {
       add(random, command, 0, 2, "-n -e -e -E -ne -eE -- - -x --help");
       for (int count = random.below(3); count > 0; --count)
         command.push_back(join(random, 0, 3, escapes));
     }},
    {"expr", 8, expr},
    {"false", 1, noArguments},
    {"ls", 4,
     [](Random& random, bool gnu, Command& command) {
       add(random, command, 0, 2, gnu ? "-F -F -d -a -A -r -1 -m" : "-F -F -F -d -m -Q -1");
       add(random, command, 0, random.oneIn(2) ? 1 : 5, paths);
     }},
    {"mkdir", 1,
     [](Random& random, bool, Command& command) {
       command.emplace_back("-p");
       add(random, command, 1, 3,
           "m/a m/a/b m//c/ m/a/.. m/a/. m m/1 m/1/a m/2/ d f dl loop ld dl/a ∅");
     }},
    {"mtime", 1, onlyFiles},
    {"printf", 8, format},
    {"pwd", 1, noArguments},
    {"read", 2,
     [](Random& random, bool, Command& command) {
       add(random, command, 0, 1, "-m -n2 -n1 -n0");
       addFiles(random, command);
     }},
    {"rm", 1,
     [](Random& random, bool, Command& command) {
       add(random, command, 0, 1, "-f");
       add(random, command, 0, 3, "m/1 m/2 m/1 m/3 m m/1/ m/1/a ∅");
     }},
    {"seq", 3,
     [](Random& random, bool, Command& command) {
       if (random.oneIn(3))
         add(random, command, 1, 2, "-w -w -s, -s");
       add(random, command, 1, 3,
           random.oneIn(8) ? "999998 1000001 1000040 5 1000000 7"
                           : "0 1 2 3 5 10 12 -1 -2 -11 08 -0 +1 1.5");
     }},
    {"sha1sum", 1, onlyFiles},
    {"tee", 2,
     [](Random& random, bool, Command& command) {
       add(random, command, 0, 1, "-a -a -a -i");
       add(random, command, 0, 2, "m/1 m/1 m/2 m/3 m/3 m/4 m m/3/ m/1/a m/a/b ∅");
     }},
    {"test", 8, test},
    {"tr", 8, tr},
    {"true", 1, noArguments},
    {"wc", 3,
     [](Random& random, bool, Command& command) {
       add(random, command, 0, 2, "-l -w -c -m -r");
       addFiles(random, command);
     }},
};

} // namespace rc::tools::testing
