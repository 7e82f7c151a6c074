// Commands for grep and sed.
#include "test/tools/cases.h"

namespace rc::tools::testing {
namespace {

enum class Flavour : std::uint8_t { Basic, Extended, Plan9 };

std::string regex(Random& random, Flavour flavour, int depth = 0) {
  const std::string quote = flavour == Flavour::Basic ? "\\" : "";
  const auto enclosed = [&](const char* open, const std::string& inside, const char* close) {
    return quote + open + inside + quote + close;
  };
  std::string text = random.oneIn(6 + 10 * depth) ? "^" : "";
  for (int count = 1 + random.below(depth ? 2 : 4); count > 0; --count) {
    if (random.oneIn(25))
      text += random.pick(R"(^ $ \< \> \b \B [^a-zа-я] [é-я] s i () (a|) \s \W [[:digit:]])");
    else if (depth < 2 && random.oneIn(4))
      text += enclosed("(", regex(random, flavour, depth + 1), ")");
    else if (random.oneIn(5))
      text +=
          random.pick(R"(é [aé] [^é] \. \* \n \t \w \S \/ \- \\ \$ \[ \1 \b ^ $ * + ? { } ( ) )"
                      R"(| ] [ []a] [^]a] [a-] [a\-c] [\n] [\.] [[:upper:]] [^[:alpha:]] )"
                      R"([A-z] [0-9] [+-/] [-^] [[.] [c-a] [\]] \{ \( \| \+ [\/] [^/] [/,] , ␣ A)");
    else
      text += random.pick("a a a b b c . . [ab] [^a] [a-c] [^b]");
    if (random.oneIn(3))
      text += random.oneIn(2)    ? "*"
              : random.oneIn(12) ? enclosed("{", random.pick("2 1,2 2, 0,1 ,2 0"), "}")
                                 : quote + random.pick("+ ?");
  }
  if (random.oneIn(6 + 10 * depth))
    text += '$';
  return random.oneIn(8) ? text + quote + "|" + regex(random, flavour, depth + 1) : text;
}

std::string substitution(Random& random, Flavour flavour) {
  const std::string delimiter = random.pick("/ / / / , ! |");
  const std::string pattern = random.oneIn(20) ? "" : regex(random, flavour);
  std::string replacement = join(random, 0, 2, R"(x - [&] x [&] é \n \& \\ \/ \, \t \0 \U ␣ \")");
  int group = 0;
  for (const char c : pattern)
    if (c == '(' && !random.oneIn(4))
      replacement += "<\\" + std::to_string(++group) + ">";
  return "s" + delimiter + pattern + delimiter + replacement + delimiter +
         random.pick(flavour == Flavour::Plan9 ? "∅ ∅ ∅ g g g p gp 2 w␣m/3\n"
                                               : "∅ ∅ g g p gp pg 2 2g I gw␣m/3\n");
}

/// A command whose operand takes the rest of its line.
std::string lineCommand(Random& random) {
  if (random.oneIn(2))
    return random.pick("r␣f r␣g r␣nope rf r␣d w␣m/3 w␣m/1 w␣m/3 wm/4 w␣/dev/stdout w␣m/a/b") + '\n';
  return random.pick("a i c") + random.pick("\\\n \\\n \\\n \\\n ␣ \\ ␣\\\n ∅") +
         join(random, 0, 3, "x x x y ␣ é ; } \\\n \\\\ \\␣ \\t \\n \\. \\x") + '\n';
}

std::string sedScript(Random& random, Flavour flavour, bool nested = false) {
  const auto address = [&] {
    return random.oneIn(3) ? "/" + (random.oneIn(2) ? regex(random, flavour) : "a") + "/"
                           : random.pick("1 2 3 4 $ $ 2");
  };
  std::string script;
  for (int count = 1 + random.below(4); count > 0; --count) {
    if (random.oneIn(2)) {
      script += address();
      script += random.oneIn(2) ? "," + address() : "";
      script += random.pick("∅ ∅ ∅ ∅ ! ! ␣");
    }
    if (!nested && random.oneIn(8))
      script += "{" + sedScript(random, flavour, true) + "}";
    else if (random.oneIn(5))
      script += lineCommand(random);
    else if (random.oneIn(4))
      script += random.oneIn(2) ? substitution(random, flavour) : "s/a/x/";
    else
      script += random.pick("p p p d d q N N n = b\n t\n bz\n tz\n D P g G h H x y/ab/bc/ q5 #c\n");
    script += count > 1 || nested ? random.pick("; ; ; ; \n ;␣ ;;") : random.pick("∅ ∅ ∅ ; ␣");
  }
  return !nested && script.find("z\n") != std::string::npos ? script + "\n:z" : script;
}

void sed(Random& random, bool gnu, Command& command) {
  const Flavour flavour = !gnu              ? Flavour::Plan9
                          : random.oneIn(2) ? Flavour::Basic
                                            : Flavour::Extended;
  if (flavour == Flavour::Extended)
    command.push_back(random.pick("-E -r"));
  if (random.oneIn(4))
    command.emplace_back("-n");
  if (random.oneIn(8))
    command.insert(command.end(),
                   {"-e",
                    random.oneIn(5) ? random.pick("a\\ 2i\\ s/a/\\") : sedScript(random, flavour),
                    "-e"});
  command.push_back(random.oneIn(2) ? substitution(random, flavour) : sedScript(random, flavour));
  addFiles(random, command);
}

/// Expressions whose groups could divide a match in more than one way.
void sedGroups(Random& random, bool gnu, Command& command) {
  const auto pieces = [&](int most) {
    std::string text;
    for (int count = 1 + random.below(most); count > 0; --count)
      text += random.pick("a b c . . [ab] [^a] [^a] [^b]") + random.pick("∅ ∅ * * + ?");
    return text;
  };
  std::string pattern = random.pick("∅ ∅ ^");
  std::string replacement = "&";
  for (int count = 1 + random.below(4), group = 0; count > 0; --count) {
    if (random.oneIn(3)) {
      pattern += pieces(2);
      continue;
    }
    const std::string repeat = random.oneIn(4) ? random.pick("* + ?") : "";
    const bool delimited = !repeat.empty() && random.oneIn(2);
    pattern += delimited
                   ? "(a" + random.pick("[^b]*b [^b]+b c?b .* b*.") + ")" + repeat
                   : "(" + pieces(3) + (random.oneIn(3) ? "|" + pieces(2) : "") + ")" + repeat;
    ++group;
    if (repeat.empty() || random.oneIn(2))
      replacement += "<\\" + std::to_string(group) + ">";
  }
  if (gnu)
    command.emplace_back("-E");
  command.push_back("s/" + pattern + random.pick("∅ ∅ $") + "/" + replacement + "/");
}

/// Expressions and lines around the sizes at which Plan 9's tables overflow.
void sedLimits(Random& random, bool gnu, Command& command) {
  if (gnu)
    command.emplace_back("-E");
  const std::string pattern = join(random, 1, 14, "c? .* c+ (c|.) (c*b?|.) ccccccc ....... [b-c]");
  command.push_back("s/" + pattern + random.pick("$ b ∅") + "/" + random.pick("x &&") + "/");
}

/// Scripts that act on few lines, so that the others are passed over in blocks.
void sedSparse(Random& random, bool, Command& command) {
  if (random.oneIn(3))
    command.emplace_back("-n");
  command.push_back(join(random, 1, 3,
                         "s/cba/x/; s/^aab/y/p; /bbb/d; /ccc$/=; /^abc/,/cba/p; 40p; 90,93d; $=; "
                         "/bab/{N;p;}; 150q; /cac/,170s/a/A/; 60,/cc/=; /aaa/h; /cbc/G; /bcb/n; "
                         "s/[ab]c[ab]c/z/g; /^$/b\n 39{N;N;};"));
}

/// Scripts that fill Plan 9's spaces.
void sedFull(Random& random, bool, Command& command) {
  command.push_back(random.pick("= N N;P H;x;q h;G s/a/b/ $!N;= /b$/d 2q"));
}

void grep(Random& random, bool gnu, Command& command) {
  const Flavour flavour = !gnu              ? Flavour::Plan9
                          : random.oneIn(2) ? Flavour::Basic
                                            : Flavour::Extended;
  if (flavour == Flavour::Extended)
    command.push_back(random.pick("-E -E -E -F"));
  add(random, command, 0, 2,
      gnu ? "-v -i -c -q -s -n -h -l -vi -o -o -w -w -x -H -ow" : "-v -i -c -q -s -n -h -l -vi");
  if (random.oneIn(8))
    command.insert(command.end(), {"-e", regex(random, flavour), "-e"});
  command.push_back(random.oneIn(4) ? random.pick("a b ab ∅ é ^$ a\nb") : regex(random, flavour));
  addFiles(random, command);
}

/// Plan 9's sed crashes or hangs on a space that outgrows its buffer.
std::string fewLines(Random& random) { return generateInput(random).substr(0, 300); }

std::string manyLines(Random& random) {
  std::string text;
  for (int lines = 100 + random.below(random.oneIn(4) ? 6000 : 200); lines > 0; --lines)
    text += join(random, 0, 5, "a b c") + '\n';
  return text + random.pick("∅ ∅ a é\n \377\n");
}

/// Lines around the sizes of Plan 9's buffers, with no more in all than a pipe holds.
std::string longLines(Random& random) {
  std::string text;
  for (int lines = 1 + random.below(3); lines > 0 && text.size() < 24'000; --lines) {
    const int size =
        std::stoi(random.pick("5 4090 8186 8186 16380 16380 20000")) + random.below(12);
    const std::string filler = random.pick("c c c é");
    text += random.pick("a b");
    for (int count = 0; count < size; ++count)
      text += filler;
    text += random.pick("a\n b\n b\n b");
  }
  return text;
}

/// What is not quite text: NULs, broken and overlong sequences, surrogates, and codes too high.
std::string strangeBytes(Random& random) {
  using namespace std::string_view_literals;
  return join(random, 1, 14,
              random.oneIn(4)
                  ? "a a b c \n \n \0 \303 \200"sv
                  : "a a a b b c \n \n \n é я ſ ı S € 😀 \303 \342\202 \360\237 \200 \377 "
                    "\300\200 \355\240\200 \364\220\200\200 \370\210\200\200\200");
}

} // namespace

std::string basicExpression(Random& random) { return regex(random, Flavour::Basic); }

const std::vector<Generator> searchGenerators = {
    {"grep", 12, grep},
    {"grep", 4, grep, strangeBytes},
    {"grep", 1, grep, longLines},
    {"sed", 30, sed, fewLines},
    {"sed", 4, sed, strangeBytes},
    {"sed", 10, sedGroups, fewLines},
    {"sed", 2, sedLimits, fewLines},
    {"sed", 3, sedSparse, manyLines},
    {"sed", 1, sedFull, longLines},
};

} // namespace rc::tools::testing
