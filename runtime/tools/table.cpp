#include "runtime/tools/tool.h"

namespace rc::tools {

const Tool* find(std::string_view /*name*/) { return nullptr; }

} // namespace rc::tools
