#include "test/tools/files/generators.h"

namespace rc::tools::testing {
namespace {

constexpr std::string_view plainPaths = "f g h z big d e o l n n2 d/f d/s far/f far/n far/d far/e";
constexpr std::string_view oddPaths = "f same hard ro it's␣é p l ld dl loop d/ d// d/. d/s/.. d/l "
                                      "d/le d/s/b ld/ ld/. l/ dl/ f/ f/x e/ "
                                      "o/d o/g r r/f r/n n/ n/a n/a/b n/. n/../n2 d/n d/s/n e/n "
                                      "o/n far far/ far/d/ . ./f .. ∅ - ../n";

void addPaths(Random& random, Command& command, int least, int most) {
  for (int count = least + random.below(most - least + 1); count > 0; --count)
    command.push_back(random.pick(random.oneIn(3) ? oddPaths : plainPaths));
}

void addTransfer(Random& random, Command& command) {
  addPaths(random, command, 1, 1);
  if (random.oneIn(4)) {
    addPaths(random, command, 0, 2);
    add(random, command, 1, 1, "d e e/ o ld far far/e r .");
  } else {
    addPaths(random, command, !random.oneIn(20), 1);
  }
}

std::string mode(Random& random) {
  if (random.oneIn(3))
    return random.pick("644 755 700 0 7 777 1777 2775 4755 0755 00755 6000 8 17777 500");
  std::string text = random.pick("∅ ∅ u g o a ug go");
  for (int count = 1 + random.below(2); count > 0; --count)
    text += random.pick("+ + - =") + random.pick("x x w r rw rwx X rX s t u g o ∅ ur");
  return random.oneIn(4) ? text + ',' + mode(random) : text;
}

} // namespace

const std::vector<Generator> fileGenerators = {
    {"chmod", 4,
     [](Random& random, bool, Command& command) {
       add(random, command, 0, 1, "-R -R --");
       command.push_back(mode(random));
       addPaths(random, command, 1, 3);
     }},
    {"cmp", 2,
     [](Random& random, bool gnu, Command& command) {
       add(random, command, 0, 1, gnu ? "-s" : "-s -L");
       add(random, command, 1 + !random.oneIn(10), 2,
           "f f same g h z big l d n f/x - /dev/null it's␣é r/f");
     }},
    {"cp", 8,
     [](Random& random, bool, Command& command) {
       add(random, command, 0, 2, "-r -r -R -p -f -a -T --");
       addTransfer(random, command);
     }},
    {"du", 2,
     [](Random& random, bool gnu, Command& command) {
       add(random, command, 0, 2, gnu ? "-a -s -h -k -c" : "-a -s -n");
       addPaths(random, command, 0, 3);
     }},
    {"ln", 4,
     [](Random& random, bool, Command& command) {
       add(random, command, 0, 2, "-s -s -f -sf -n -sfn -T");
       addTransfer(random, command);
     }},
    {"mkdir", 4,
     [](Random& random, bool gnu, Command& command) {
       add(random, command, 0, 1, "-p");
       if (random.oneIn(2))
         command.insert(command.end(),
                        {"-m", gnu ? mode(random) : random.pick("700 775 777 0755 1777")});
       add(random, command, 0, 2, "n n/a/b n//a/ o/n o/n/a far/n");
       addPaths(random, command, 0, 1);
     }},
    {"mktemp", 1,
     [](Random& random, bool, Command& command) {
       add(random, command, 0, 2, "-d -u -q -t -pd -pd/ -pn -pr");
       add(random, command, 0, 1, "a.XXXXXX XXXXXXX.txt d/a-XXXXXX X.XXXXXX n/XXX aXX XXX/a ∅");
     }},
    {"mv", 8,
     [](Random& random, bool, Command& command) {
       add(random, command, 0, 1, "-f -f -T --");
       addTransfer(random, command);
     }},
    {"readlink", 2,
     [](Random& random, bool, Command& command) {
       add(random, command, 0, 2, "-f -f -e -n");
       add(random, command, 1, 2, oddPaths);
     }},
    {"rm", 4,
     [](Random& random, bool, Command& command) {
       add(random, command, 0, 2, "-r -f -rf -R");
       addPaths(random, command, 0, 3);
     }},
    {"rmdir", 1,
     [](Random& random, bool, Command& command) {
       add(random, command, 0, 1, "-p");
       add(random, command, 1, 2, "e e/ ./e far/e d/le/ d/../e d f n . ∅");
     }},
    {"sleep", 1,
     [](Random& random, bool, Command& command) {
       add(random, command, 0, 2, "0 0 0. .001 0.001s 0m 0h 0d 0x x . ∅ -1 0ss");
     }},
    {"touch", 3,
     [](Random& random, bool gnu, Command& command) {
       add(random, command, 0, 2,
           gnu ? "-c -a -m -rh -rl -rn -d@5000 -d@0" : "-c -t5000 -t0 -t010");
       addPaths(random, command, 0, 3);
     }},
    {"uname", 1,
     [](Random& random, bool, Command& command) {
       add(random, command, 0, 2, "-s -n -r -v -m -o -sm -p x --");
     }},
};

const std::vector<std::string_view> commonGnuFileForms = {"chmod 644 f",
                                                          "chmod +x f g",
                                                          "chmod -x h",
                                                          "chmod -R go-rwx d",
                                                          "cmp -s f g",
                                                          "cmp f same",
                                                          "cmp -s f n",
                                                          "cmp -s - f",
                                                          "cp f n",
                                                          "cp f g",
                                                          "cp -p f n",
                                                          "cp f h e",
                                                          "cp -r d n",
                                                          "cp -a d e",
                                                          "cp -r d/. e",
                                                          "cp /dev/null f",
                                                          "cp /dev/null n",
                                                          "du -sh d",
                                                          "du -a",
                                                          "ln f n",
                                                          "ln -s f n",
                                                          "ln -sfn e ld",
                                                          "mkdir n n2",
                                                          "mkdir -p n/a/b",
                                                          "mkdir -m 775 -p n/a",
                                                          "mktemp",
                                                          "mktemp -d",
                                                          "mktemp d/a.XXXXXX",
                                                          "mv f n",
                                                          "mv f g",
                                                          "mv f d e",
                                                          "mv f far/f",
                                                          "mv d far/n",
                                                          "readlink l",
                                                          "readlink -f d/l",
                                                          "rm f l",
                                                          "rm -f n",
                                                          "rm -r d",
                                                          "rm -rf d/ n",
                                                          "rmdir e",
                                                          "sleep 0.001",
                                                          "touch f n",
                                                          "uname",
                                                          "uname -m"};

const std::vector<std::string_view> commonPlan9FileForms = {
    "cmp -s f g", "cmp f g",  "cmp -s f n", "du -a",          "du -a d",
    "du -an d",   "du -an f", "mkdir n n2", "mkdir -p n/a/b", "mkdir -m 775 -p n/a",
    "rm f e",     "rm -r d",  "rm -f n",    "sleep 0",        "touch f n"};

} // namespace rc::tools::testing
