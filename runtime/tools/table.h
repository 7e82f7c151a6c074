// The tools' entry points. One whose name has no dialect serves both.
#pragma once

#include "runtime/tools/support/tool.h"

namespace rc::tools {

Tool::Function gnuBasename, gnuBracket, gnuCat, gnuChmod, gnuCp, gnuDirname, gnuEcho, gnuExpr,
    gnuFalse, gnuLn, gnuLs, gnuMktemp, gnuMv, gnuPrintf, gnuPwd, gnuReadlink, gnuRmdir, gnuSeq,
    gnuSleep, gnuTest, gnuTouch, gnuTrue, gnuUname;
Tool::Function plan9Basename, plan9Cat, plan9Cleanname, plan9Date, plan9Echo, plan9Ls, plan9Mtime,
    plan9Read, plan9Seq, plan9Sleep, plan9Test, plan9Touch;
Tool::Function gnuAwk, plan9Awk;
Tool::Function cmp, du, grep, mkdir, rm, sha1sum, sort, streamEditor, tail, tee, tr, wc;
Tool::Function comm, gnuCut, gnuDate, gnuFmt, gnuHead, gnuUniq, plan9Fmt, plan9Uniq;
Tool::Function nineFrontGetflags, nineFrontUsage, plan9Getflags, plan9Usage;

} // namespace rc::tools
