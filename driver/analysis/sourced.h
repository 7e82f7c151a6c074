// Which files the operand of a `.` stands for, as far as that can be told without running it.
#pragma once

#include "driver/analysis/unit.h"

namespace rc::driver {

/// The folder that a file is in, as a prefix: empty, or with its last slash.
std::string folderOf(std::string_view path);

/// The regular files that `word` may name when `unit` runs. A relative name is sought in the
/// current folder, in `home`, beside the script and in `$PATH`. A script may have been written to
/// run elsewhere, so failing that, the end of the name is sought beside it and above it.
std::vector<std::string> findSourced(const Unit& unit, const ast::Word& word,
                                     const std::string& home);

} // namespace rc::driver
