#include "driver/compile/namesakes.h"

#include <llvm/ADT/StringSet.h>
#include <llvm/Demangle/Demangle.h>
#include <llvm/ObjCopy/ConfigManager.h>
#include <llvm/ObjCopy/ObjCopy.h>
#include <llvm/Object/ObjectFile.h>

#include <cstdlib>
#include <memory>

namespace rc::driver {
namespace {

/// The C++ back end gives rc functions such symbols as `_Z1fv` and `404`.
bool isOfScript(llvm::StringRef symbol) {
  symbol.consume_front("_Z");
  return symbol.find_first_of("0123456789") == 0;
}

std::string unqualifiedName(const std::string& symbol) {
  llvm::ItaniumPartialDemangler demangler;
  if (!symbol.starts_with("_Z") || demangler.partialDemangle(symbol.c_str()))
    return symbol;
  const std::unique_ptr<char, decltype(&std::free)> name(
      demangler.getFunctionBaseName(nullptr, nullptr), &std::free);
  return name ? name.get() : symbol;
}

} // namespace

llvm::Expected<std::string> withoutNamesakes(llvm::StringRef program, const ir::Module& module) {
  namespace objcopy = llvm::objcopy;
  llvm::StringSet<> functions;
  for (const ir::Function& function : module.functions)
    if (function.role == ir::Function::Role::Definition)
      functions.insert(function.name);

  auto object = llvm::object::ObjectFile::createObjectFile({program, "program"});
  if (!object)
    return object.takeError();
  objcopy::ConfigManager config;
  for (const llvm::object::SymbolRef& symbol : (*object)->symbols()) {
    llvm::Expected<llvm::StringRef> name = symbol.getName();
    if (!name)
      return name.takeError();
    if (!isOfScript(*name) && functions.contains(unqualifiedName(name->str())))
      llvm::cantFail(config.Common.SymbolsToRemove.addMatcher(objcopy::NameOrPattern::create(
          *name, objcopy::MatchStyle::Literal, [](llvm::Error error) { return error; })));
  }
  if (config.Common.SymbolsToRemove.empty())
    return program.str();
  std::string bytes;
  llvm::raw_string_ostream out(bytes);
  if (llvm::Error error = objcopy::executeObjcopyOnBinary(config, **object, out))
    return error;
  return bytes;
}

} // namespace rc::driver
