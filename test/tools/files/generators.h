// Commands for the files of a Tree. None names a file outside it, but to read /dev/null.
#pragma once

#include "test/tools/cases.h"

namespace rc::tools::testing {

extern const std::vector<Generator> fileGenerators;

/// Commands that must never be declined, with spaces between their words.
extern const std::vector<std::string_view> commonGnuFileForms;
extern const std::vector<std::string_view> commonPlan9FileForms;

} // namespace rc::tools::testing
