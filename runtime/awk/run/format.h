// printf's formats.
#pragma once

#include "runtime/awk/run/heap.h"

namespace rc::awk {

struct Machine;

/// The first of `values` is the format.
void format(Machine& machine, Buffer& out, Values values);

/// For CONVFMT and OFMT. Writes nothing unless `format` has just one conversion, for a double.
bool writeByFormat(Machine& machine, Buffer& out, std::string_view format, double number);

/// Whether every awk that takes `format` treats it as we do.
bool isPlainFormat(std::string_view format);

} // namespace rc::awk
