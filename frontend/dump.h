// The tree as indented text, for people and for comparing two trees. The form is internal.
#pragma once

#include "frontend/ast.h"

#include <string>

namespace rc {

enum class Positions : std::uint8_t { Omit, Show };

std::string dump(const ast::Node& node, Positions positions);

} // namespace rc
