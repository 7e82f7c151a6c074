#include "runtime/tools/table.h"

namespace rc::tools {
namespace {

constexpr Tool table[] = {
    {"[", gnuBracket, nullptr},   {"cat", gnuCat, plan9Cat},    {"echo", gnuEcho, plan9Echo},
    {"false", gnuFalse, nullptr}, {"test", gnuTest, plan9Test}, {"true", gnuTrue, nullptr},
};

} // namespace

const Tool* find(std::string_view name) {
  for (const Tool& tool : table)
    if (tool.name.size() == name.size() && tool.name[0] == name[0] && tool.name == name)
      return &tool;
  return nullptr;
}

} // namespace rc::tools
