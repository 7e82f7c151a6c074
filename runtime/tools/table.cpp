#include "runtime/tools/table.h"

namespace rc::tools {
namespace {

using Closing = Failures::Closing;
using BrokenPipe = Failures::BrokenPipe;

/// A Plan 9 program that stops at a failed write.
constexpr Failures careful = {.closing = Closing::Never};
/// One that takes a failed read, too, for the end of its input.
constexpr Failures oblivious = {.output = std::nullopt,
                                .input = 0,
                                .closing = Closing::Never,
                                .goesOn = true,
                                .writeError = ""};
/// One that complains of a failed write, and succeeds.
constexpr Failures grumbling = {.output = std::nullopt, .closing = Closing::Never, .goesOn = true};

constexpr Failures gnuCatFailures = {.closing = Closing::Required};
constexpr Failures gnuSedFailures = {.output = 4,
                                     .input = 4,
                                     .closing = Closing::Required,
                                     .buffer = 4096,
                                     .lastOutput = 4,
                                     .overlooksReadOnly = true,
                                     .writeError = "couldn't flush stdout",
                                     .closeError = "couldn't close stdout"};
constexpr Failures gnuTeeFailures = {
    .goesOn = true, .brokenPipe = BrokenPipe::Forgiven, .writeError = "'standard output'"};
constexpr Failures gawkFailures = {.output = 2,
                                   .closing = Closing::Never,
                                   .brokenPipe = BrokenPipe::Fatal,
                                   .buffer = 4096,
                                   .lastOutput = 1};
constexpr Failures plan9AwkFailures = {.output = 2, .input = 0, .buffer = 4096};
constexpr Failures mawkFailures = {.output = 2,
                                   .closing = Closing::Required,
                                   .writeError = "write failure",
                                   .closeError = "close failed on file /dev/stdout"};
constexpr Failures plan9SortFailures = {.input = 0,
                                        .closing = Closing::Never,
                                        .brokenPipe = BrokenPipe::Caught,
                                        .buffer = 8192,
                                        .writeError = ""};

// clang-format off
constexpr Tool table[] = {
    {"[", gnuBracket, nullptr, {.output = 2}},
    {"aux/getflags", nullptr, nineFrontGetflags},
    {"aux/usage", nullptr, nineFrontUsage},
    {"awk", gnuAwk, plan9Awk, gawkFailures, plan9AwkFailures},
    {"basename", gnuBasename, plan9Basename},
    {"cat", gnuCat, plan9Cat, gnuCatFailures, careful},
    {"chmod", gnuChmod, nullptr},
    {"cleanname", nullptr, plan9Cleanname},
    {"cmp", cmp, cmp, {.output = 2}},
    {"comm", comm, comm},
    {"cp", gnuCp, nullptr},
    {"cut", gnuCut, nullptr},
    {"date", gnuDate, plan9Date},
    {"dirname", gnuDirname, nullptr},
    {"du", du, du},
    {"echo", gnuEcho, plan9Echo, {}, grumbling},
    {"expr", gnuExpr, nullptr, {.output = 3}},
    {"false", gnuFalse, nullptr, heedless},
    {"fmt", gnuFmt, plan9Fmt, {}, oblivious},
    {"gawk", gnuAwk, nullptr, gawkFailures},
    {"getflags", nullptr, plan9Getflags},
    {"grep", grep, grep, {.output = 2, .input = 2}},
    {"head", gnuHead, nullptr},
    {"ln", gnuLn, nullptr},
    {"ls", gnuLs, plan9Ls, {.output = 2}},
    {"mawk", gnuAwk, nullptr, mawkFailures},
    {"mkdir", mkdir, mkdir},
    {"mktemp", gnuMktemp, nullptr},
    {"mtime", nullptr, plan9Mtime},
    {"mv", gnuMv, nullptr},
    {"printf", gnuPrintf, nullptr},
    {"pwd", gnuPwd, nullptr},
    {"read", nullptr, plan9Read},
    {"readlink", gnuReadlink, nullptr},
    {"rm", rm, rm},
    {"rmdir", gnuRmdir, nullptr},
    {"sed", streamEditor, streamEditor, gnuSedFailures, oblivious},
    {"seq", gnuSeq, plan9Seq},
    {"sha1sum", sha1sum, sha1sum, {}, oblivious},
    {"sleep", gnuSleep, plan9Sleep},
    {"sort", sort, sort, {.output = 2, .input = 2}, plan9SortFailures},
    {"tail", tail, tail, {}, oblivious},
    {"tee", tee, tee, gnuTeeFailures, oblivious},
    {"test", gnuTest, plan9Test, {.output = 2}},
    {"touch", gnuTouch, plan9Touch},
    {"tr", tr, tr, {}, careful},
    {"true", gnuTrue, nullptr, heedless},
    {"uname", gnuUname, nullptr},
    {"uniq", gnuUniq, plan9Uniq, {}, oblivious},
    {"usage", nullptr, plan9Usage},
    {"wc", wc, wc, {}, oblivious},
};
// clang-format on

} // namespace

const Tool* find(std::string_view name) {
  for (const Tool& tool : table)
    if (tool.name.size() == name.size() && tool.name[0] == name[0] && tool.name == name)
      return &tool;
  return nullptr;
}

const Failures& failuresOf(const Tool& tool, Dialect dialect, const Release& release) {
  if (dialect != Dialect::Gnu)
    return tool.plan9Failures;
  return release.package == Package::Mawk ? mawkFailures : tool.gnuFailures;
}

} // namespace rc::tools
