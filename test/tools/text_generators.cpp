// Commands for the filters that sort, select and fill lines, and for date and getflags.
#include "test/tools/cases.h"

#include <algorithm>

namespace rc::tools::testing {
namespace {

/// Now and then the input that suits any tool. If not, lines of up to `most` of these pieces.
std::string linesOf(Random& random, int most, std::string_view pieces) {
  if (random.oneIn(5))
    return generateInput(random);
  std::string text;
  for (int lines = random.below(random.oneIn(3) ? 200 : 14); lines > 0; --lines)
    text += join(random, 0, most, pieces) + '\n';
  return random.oneIn(10) ? text + join(random, 1, most, pieces) : text;
}

std::string table(Random& random) {
  if (random.oneIn(30))
    return std::string(100 + random.below(50), '9') + "\n." + std::string(random.below(150), '0') +
           "1\n-1" + std::string(random.below(300), '0') + "\n0\n1" + std::string(127, '0') + '\n';
  return linesOf(random, 7,
                 random.oneIn(2)   ? "0 0 1 2 10 . - ␣ ␣ : + x"
                 : random.oneIn(4) ? "a A e _ é É æ ÷ я ␣ :"
                                   : "a A b _ 1 ␣ ␣ \t : :");
}

std::string repeats(Random& random) { return linesOf(random, 3, "a a a A ␣ ␣ \t é"); }

std::string sortedLines(Random& random) {
  std::vector<std::string> lines = split(linesOf(random, 3, "a b c ␣c B é"), '\n');
  if (!random.oneIn(4))
    std::sort(lines.begin(), lines.end());
  std::string text;
  for (const std::string& line : lines)
    text += line + '\n';
  return random.oneIn(8) ? "é\n" + text : random.oneIn(8) ? text + "d" : text;
}

std::string prose(Random& random) {
  const bool isOneParagraph = random.oneIn(8);
  const std::string_view words =
      random.oneIn(2) ? "a␣ I␣ of␣ so.␣ Mr.␣ on,␣"
                      : "the␣ quick␣ fox,␣ (a␣ b.)␣ Mr.␣ end. why?␣ ␣ é␣ \"x \t wizards␣ lazy␣ \r";
  std::string text;
  for (int lines = random.below(isOneParagraph ? 400 : 14); lines > 0; --lines)
    text += isOneParagraph ? "x" + join(random, 1, 12, words) + '\n'
                           : random.pick("∅ ∅ ∅ ∅ ∅ ∅ ␣ \t \n") + join(random, 0, 20, words) + '\n';
  if (random.oneIn(20))
    text += std::string(random.below(12'000), 'w') + " a\n";
  return random.oneIn(8) ? generateInput(random) : random.oneIn(6) ? text + "last " : text;
}

void sort(Random& random, bool gnu, Command& command) {
  add(random, command, 0, 2, "-n -n -r -f -u -b -nr -un -s");
  if (random.oneIn(2))
    command.push_back(random.pick("-t: -t: -t␣ -ta"));
  else if (random.oneIn(8))
    command.insert(command.end(), {"-t", ":"});
  const auto position = [&](const char* fields) {
    const std::string field = random.pick(fields);
    const std::string character = random.pick("∅ ∅ ∅ ∅ .1 .2 .3 .0");
    return field + character + random.pick("∅ ∅ ∅ ∅ n n r f b nr");
  };
  for (int keys = random.below(3); keys > 0; --keys) {
    if (!gnu && random.oneIn(2)) {
      command.push_back("+" + position("0 1 2"));
      if (random.oneIn(2))
        command.push_back("-" + position("0 1 2 3"));
      continue;
    }
    command.push_back(random.pick("-k -k -k -k -nk"));
    if (random.oneIn(4))
      command.emplace_back();
    command.back() += position("1 2 2 3");
    if (random.oneIn(2))
      command.back() += "," + position("1 2 2 3");
  }
  if (random.oneIn(8))
    add(random, command, 1, 1, "-u -r -t:");
  if (random.oneIn(2))
    addFiles(random, command);
}

void uniq(Random& random, bool gnu, Command& command) {
  add(random, command, 0, 3,
      gnu ? "-c -c -d -u -i -f1 -f2 -s1 -s3 -w1 -w0 -cd" : "-c -c -d -u -ud -1 -2 +1 +3");
  if (random.oneIn(6))
    add(random, command, 1, 1, "f g e - nope d");
}

void cut(Random& random, bool, Command& command) {
  const std::string kind = random.pick("-f -f -f -c -b");
  if (kind == "-f" || random.oneIn(10))
    add(random, command, 0, 2, "-d: -d: -d␣ -da -s");
  command.push_back(kind);
  for (int ranges = 1 + random.below(3); ranges > 0; --ranges)
    command.back() += (random.oneIn(20) ? random.pick("0 - 3-1 ∅ a -0")
                                        : random.pick("1 2 3 5 1-2 2-4 2- 4- -1 -3 3-3")) +
                      (ranges > 1 ? "," : "");
  addFiles(random, command);
}

void head(Random& random, bool, Command& command) {
  add(random, command, 0, 2, "-1 -2 -100 -0 -n1 -n3 -n0 -n2000 -n-1 -n-3 -c1 -c5 -c0 -c9000 -q -v");
  if (random.oneIn(8))
    command.insert(command.end(), {random.pick("-n -c"), random.pick("1 2 -1 +1 1k")});
  addFiles(random, command);
}

void tail(Random& random, bool, Command& command) {
  if (random.oneIn(3))
    command.insert(command.end(), {random.pick("-n -c"), random.pick("1 3 -2 +0 +1 +2 +5 +900 0")});
  else
    add(random, command, 0, 1, "-1 -2 -3 -n2 -0 -100 -n +0 +1 +2 +30 -3c +3c +0c -2l -r -c4 -n+2");
  if (random.oneIn(5))
    add(random, command, 1, 1, "f g e - nope d");
}

void comm(Random& random, bool, Command& command) {
  add(random, command, 0, 2, "-1 -2 -3 -12 -23 -13");
  const std::string other = random.pick("f f f g e x nope d");
  if (random.oneIn(2))
    command.insert(command.end(), {"-", other});
  else
    command.insert(command.end(), {other, random.pick("- - - f g")});
}

void fmt(Random& random, bool gnu, Command& command) {
  add(random, command, 0, 2, gnu ? "-s -u -w20 -w40 -w7 -30 -w1" : "-j -l20 -w40 -l7 -i3 -i9 -l82");
  if (random.oneIn(2))
    addFiles(random, command);
}

void date(Random& random, bool gnu, Command& command) {
  const std::int64_t seconds = random.below(1U << 31);
  if (!gnu) {
    add(random, command, 0, 1, "-u -n");
    command.push_back(std::to_string(seconds) + random.pick("∅ ∅ d"));
    return;
  }
  add(random, command, 0, random.oneIn(3), "-u");
  if (random.oneIn(8))
    command.insert(command.end(), {"-r", random.pick("f old nope")});
  else
    command.insert(command.end(), {"-d", "@" + std::to_string(seconds * (1 + random.below(3)))});
  if (random.oneIn(5))
    return add(random, command, 0, 1, "-R -I -Iseconds -Iminutes -Idate");
  command.emplace_back("+%Z%z");
  for (int count = random.below(6); count > 0; --count) {
    command.back() += random.pick("∅ ␣ - é") + "%";
    if (random.oneIn(5))
      command.back() += random.pick("- _ 0 ^ 3 6 _5 04 : #");
    constexpr std::string_view letters = "aAbBcCdDeFgGhHIjklmMnNpPqrRsStTuUVwWxXyYzZ%";
    command.back() += letters[random.below(letters.size())];
  }
}

std::vector<std::string> zone(Random& random) {
  const std::string name =
      random.pick("Europe/Berlin Europe/Dublin America/New_York America/Sao_Paulo Asia/Kathmandu "
                  "Australia/Lord_Howe Africa/Casablanca Africa/Monrovia America/Nuuk Etc/GMT+5 "
                  "Antarctica/Troll Pacific/Kiritimati UTC right/UTC");
  if (random.oneIn(4))
    return {"TZ=" + random.pick("UTC0 EST5 <+03>-3 CET-1CEST,M3.5.0,M10.5.0/3 AAA3BBB ∅ No/Where "
                                "NZST-12NZDT,M9.5.0,M4.1.0/3 IST-5:30 :Asia/Tokyo")};
  if (random.oneIn(6))
    return {};
  return {"TZ=" + name, "timezone=/usr/share/zoneinfo/" + name};
}

void flags(Random& random, bool, Command& command) {
  add(random, command, 0, 3, "-a -a -b -bx -ab -c -d -aé -- - -z");
  add(random, command, 0, 3, "x x ∅ a␣b it's a=b * é 😀 a/b -a $x ; \377");
}

std::vector<std::string> flagFormat(Random& random) {
  std::vector<std::string> variables;
  if (!random.oneIn(20))
    variables.push_back("flagfmt=" + random.pick("a, a, a, ∅ é,") +
                        random.pick("b␣x b␣x b bx b␣ b:name") + random.pick("∅ , ,d ,␣d ,,d") +
                        (random.oneIn(2) ? ",c  y z" : ""));
  if (random.oneIn(2))
    variables.push_back("args=" + random.pick("file... ∅ a␣b"));
  if (random.oneIn(2))
    variables.push_back("0=" + random.pick("name /bin/name ∅"));
  return variables;
}

} // namespace

const std::vector<Generator> textGenerators = {
    {"comm", 2, comm, sortedLines},
    {"cut", 3, cut, table},
    {"date", 3, date, generateInput, zone},
    {"fmt", 3, fmt, prose},
    {"getflags", 2, flags, generateInput, flagFormat},
    {"head", 2, head},
    {"sort", 10, sort, table},
    {"tail", 3, tail},
    {"uniq", 3, uniq, repeats},
    {"usage", 1, flags, generateInput, flagFormat},
};

} // namespace rc::tools::testing
