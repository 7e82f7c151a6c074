// The tools' entry points. One whose name has no dialect serves both.
#pragma once

#include "runtime/tools/support/tool.h"

namespace rc::tools {

Tool::Function gnuBasename, gnuBracket, gnuCat, gnuDirname, gnuEcho, gnuExpr, gnuFalse, gnuLs,
    gnuPrintf, gnuPwd, gnuRm, gnuSeq, gnuTest, gnuTrue;
Tool::Function plan9Basename, plan9Cat, plan9Cleanname, plan9Date, plan9Echo, plan9Ls, plan9Mtime,
    plan9Read, plan9Seq, plan9Test;
Tool::Function gnuAwk, plan9Awk;
Tool::Function grep, mkdir, sha1sum, sort, streamEditor, tail, tee, tr, wc;
Tool::Function comm, gnuCut, gnuDate, gnuFmt, gnuHead, gnuUniq, plan9Fmt, plan9Uniq;
Tool::Function nineFrontGetflags, nineFrontUsage, plan9Getflags, plan9Usage;

} // namespace rc::tools
