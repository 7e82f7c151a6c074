#include "runtime/tools/table.h"

namespace rc::tools {
namespace {

// clang-format off
constexpr Tool table[] = {
    {"[", gnuBracket, nullptr},
    {"awk", gnuAwk, plan9Awk},
    {"basename", gnuBasename, plan9Basename},
    {"cat", gnuCat, plan9Cat},
    {"cleanname", nullptr, plan9Cleanname},
    {"date", nullptr, plan9Date},
    {"dirname", gnuDirname, nullptr},
    {"echo", gnuEcho, plan9Echo},
    {"expr", gnuExpr, nullptr},
    {"false", gnuFalse, nullptr},
    {"gawk", gnuAwk, nullptr},
    {"grep", grep, grep},
    {"ls", gnuLs, plan9Ls},
    {"mawk", gnuAwk, nullptr},
    {"mkdir", mkdir, mkdir},
    {"mtime", nullptr, plan9Mtime},
    {"printf", gnuPrintf, nullptr},
    {"pwd", gnuPwd, nullptr},
    {"read", nullptr, plan9Read},
    {"rm", gnuRm, nullptr},
    {"sed", streamEditor, streamEditor},
    {"seq", gnuSeq, plan9Seq},
    {"sha1sum", sha1sum, sha1sum},
    {"sort", sort, sort},
    {"tail", tail, tail},
    {"tee", tee, tee},
    {"test", gnuTest, plan9Test},
    {"tr", tr, tr},
    {"true", gnuTrue, nullptr},
    {"wc", wc, wc},
};
// clang-format on

} // namespace

const Tool* find(std::string_view name) {
  for (const Tool& tool : table)
    if (tool.name.size() == name.size() && tool.name[0] == name[0] && tool.name == name)
      return &tool;
  return nullptr;
}

} // namespace rc::tools
