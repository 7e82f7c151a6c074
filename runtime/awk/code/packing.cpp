#include "runtime/awk/code/packing.h"

#include <cstring>

namespace rc::awk {
namespace {

/// Its bytes are all there is to it, and none is padding that would differ from build to build.
template <class T>
concept Plain = std::has_unique_object_representations_v<T>;

template <class T>
concept Sequence = requires(T items) { items.resize(0); };

/// The one description of the format, which both directions follow. Naming every member makes a new
/// one a compile error here.
template <class Channel, class T> void transfer(Channel& channel, T& item) {
  using Type = std::remove_const_t<T>;
  const auto each = [&](auto&... members) { (transfer(channel, members), ...); };
  if constexpr (Plain<Type>) {
    channel.bytes(&item, sizeof item);
  } else if constexpr (Sequence<Type>) {
    channel.sizeOf(item);
    if constexpr (Plain<typename Type::value_type>)
      channel.bytes(item.data(), item.size() * sizeof item[0]);
    else
      for (auto& element : item)
        each(element);
  } else if constexpr (std::is_same_v<Type, Program::Constant>) {
    auto& [value, text] = item;
    each(text);
    channel.value(value, text);
  } else if constexpr (std::is_same_v<Type, Program::Name>) {
    auto& [name, place, isScalar] = item;
    each(name, place, isScalar);
  } else if constexpr (std::is_same_v<Type, Remarks::Warning>) {
    auto& [line, text] = item;
    each(line, text);
  } else if constexpr (std::is_same_v<Type, Remarks>) {
    auto& [isDoubtful, warnings] = item;
    each(isDoubtful, warnings);
  } else {
    auto& [dialect, habits, remarks, code, routines, lists, longestList, constants, patterns,
           registerCount, arrays, names, environmentNames, native] = item;
    each(habits, remarks, code, routines, lists, longestList, constants, registerCount, arrays,
         names, environmentNames);
  }
}

struct Packer {
  void bytes(const void* data, std::size_t size) {
    out.append(static_cast<const char*>(data), size);
  }
  void sizeOf(const auto& items) {
    const std::uint32_t size = items.size();
    transfer(*this, size);
  }
  void value(Value value, std::string_view) {
    const Value plain = value.is(Value::Tag::Pattern) ? Value(Value::Tag::Pattern) : value;
    transfer(*this, plain);
  }

  std::string out;
};

struct Unpacker {
  void bytes(void* data, std::size_t size) {
    in.remove_prefix(in.copy(static_cast<char*>(data), size));
  }
  void sizeOf(auto& items) {
    std::uint32_t size = 0;
    transfer(*this, size);
    items.resize(size);
  }
  void value(Value& value, std::string_view text) {
    transfer(*this, value);
    if (value.is(Value::Tag::Pattern))
      value = {Value::Tag::Pattern,
               &program.patterns.emplace_front(Pattern::deferred(text, program.dialect))};
  }

  std::string_view in;
  Program& program;
};

} // namespace

std::string pack(const Program& program) {
  Packer packer;
  transfer(packer, program);
  return std::move(packer.out);
}

std::unique_ptr<Program> unpack(std::string_view bytes, const Dialect& dialect) {
  auto program = std::make_unique<Program>(dialect);
  Unpacker unpacker{bytes, *program};
  transfer(unpacker, *program);
  return program;
}

} // namespace rc::awk
