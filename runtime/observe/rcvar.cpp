#include "runtime/observe/rcvar.h"

const char* (*rc::describeVariable)(const char*) = nullptr;

[[gnu::used, gnu::retain]] const char* rcvar(const char* name) {
  return rc::describeVariable(name);
}
