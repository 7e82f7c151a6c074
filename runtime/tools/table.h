// The tools' entry points. One whose name has no dialect serves both.
#pragma once

#include "runtime/tools/tool.h"

namespace rc::tools {

Tool::Function gnuBracket, gnuCat, gnuEcho, gnuFalse, gnuTest, gnuTrue;
Tool::Function plan9Cat, plan9Echo, plan9Test;

} // namespace rc::tools
