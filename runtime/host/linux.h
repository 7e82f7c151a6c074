// The entries of the Linux host that take more than one system call.
#pragma once

#include <rcc/host.h>

#include <cerrno>

namespace rc::linux_host {

/// Turns libc's way of failing into the host's.
template <class T> T checked(T result) { return result < 0 ? -errno : result; }

int access(const rc_host*, const char* path, int mode);
int closeRange(const rc_host*, unsigned first, unsigned last);
int openConstant(const rc_host*, const void* bytes, size_t size, unsigned mode);
int openTemporary(const rc_host*);

int remap(const rc_host*, const rc_mapping* mappings, size_t count);
int spawn(const rc_host*, const rc_program* program);
int exec(const rc_host*, const rc_program* program);
int sigprocmask(const rc_host*, int how, uint64_t signals, uint64_t* previous);

} // namespace rc::linux_host
