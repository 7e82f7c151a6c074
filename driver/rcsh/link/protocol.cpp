#include "driver/rcsh/link/protocol.h"

#include "driver/rcsh/system/trouble.h"

#include <utility>

namespace rc::protocol {
namespace {

/// The first byte is SYN, which no banner has a use for.
constexpr std::string_view greetingStart = "\026rcsh protocol ";
constexpr std::size_t sizeBytes = 4;
constexpr std::size_t numberBytes = 8;

[[noreturn]] void refuse(const std::string& fault) { throw Trouble{"bad message: " + fault}; }

struct Encoder {
  void put(Number number, std::size_t width = numberBytes) {
    while (width-- > 0)
      bytes += static_cast<char>(number >> (8 * width));
  }
  template <class Kind>
    requires std::is_enum_v<Kind>
  void put(Kind kind) {
    put(static_cast<Number>(kind));
  }
  void put(const std::string& text) {
    put(text.size(), sizeBytes);
    bytes += text;
  }
  void put(const std::vector<std::string>& list) {
    put(list.size(), sizeBytes);
    for (const std::string& text : list)
      put(text);
  }

  std::string bytes;
};

struct Decoder {
  std::string_view takeBytes(std::size_t count) {
    if (count > rest.size())
      refuse("it ends inside a field");
    return std::exchange(rest, rest.substr(count)).substr(0, count);
  }
  Number takeNumber(std::size_t width, Number largest = UINT64_MAX) {
    Number number = 0;
    for (unsigned char byte : takeBytes(width))
      number = number << 8 | byte;
    if (number > largest)
      refuse(std::to_string(number) + " is more than " + std::to_string(largest));
    return number;
  }

  void get(Number& number) { number = takeNumber(numberBytes); }
  void get(bool& flag) { flag = takeNumber(numberBytes, 1); }
  template <class Kind>
    requires std::is_enum_v<Kind>
  void get(Kind& kind) {
    kind = static_cast<Kind>(takeNumber(numberBytes, static_cast<Number>(Kind::Last)));
  }
  void get(std::string& text) { text = takeBytes(takeNumber(sizeBytes)); }
  void get(std::vector<std::string>& list) {
    for (Number count = takeNumber(sizeBytes); count > 0; --count)
      get(list.emplace_back());
  }

  std::string_view rest;
};

template <class Message> std::string encodeAny(Message& message) {
  return std::visit(
      [](auto& kind) {
        Encoder body;
        std::apply([&](auto&... fields) { (body.put(fields), ...); }, kind.fields());
        Encoder whole{{kind.tag}};
        whole.put(body.bytes);
        return std::move(whole.bytes);
      },
      message);
}

template <class... Kinds> void chooseKind(std::variant<Kinds...>& message, char tag) {
  const bool isKnown = ((tag == Kinds::tag && (message.template emplace<Kinds>(), true)) || ...);
  if (!isKnown)
    refuse("no kind has the code " + std::to_string(static_cast<unsigned char>(tag)));
}

} // namespace

std::string greeting() { return std::string(greetingStart) + std::to_string(version) + '\n'; }

std::string encode(Request message) { return encodeAny(message); }

std::string encode(Report message) { return encodeAny(message); }

void Reader::add(std::string_view bytes) {
  bytes_.erase(0, std::exchange(taken_, 0));
  bytes_ += bytes;
}

bool Reader::takeGreeting(std::string& noise) {
  while (!rest().empty() && !greetingStart.starts_with(rest().substr(0, greetingStart.size()))) {
    if (++noise_ > mostNoise)
      throw Trouble{"no greeting from rcsh in the first 64 KiB"};
    noise += bytes_[taken_++];
  }
  if (rest().size() <= greetingStart.size())
    return false;

  constexpr std::size_t mostDigits = 9;
  const std::string_view after = rest().substr(greetingStart.size(), mostDigits + 1);
  const std::size_t end = after.find_first_not_of("0123456789");
  if (end == std::string_view::npos && after.size() <= mostDigits)
    return false;
  if (end != std::string_view::npos && after[end] == '\r')
    throw Trouble{"the link changes newlines, as a terminal does"};
  if (end == std::string_view::npos || end == 0 || after[end] != '\n')
    refuse("the greeting has no version");
  if (const std::string theirs(after.substr(0, end)); theirs != std::to_string(version))
    throw Trouble{"the other rcsh speaks version " + theirs +
                  " of the protocol, and this one version " + std::to_string(version)};
  taken_ += greetingStart.size() + end + 1;
  return true;
}

template <class Message> std::optional<Message> Reader::take() {
  Decoder stream{rest()};
  if (stream.rest.empty())
    return std::nullopt;
  Message message;
  chooseKind(message, stream.takeBytes(1)[0]);
  if (stream.rest.size() < sizeBytes)
    return std::nullopt;
  const Number size = stream.takeNumber(sizeBytes, largestMessage);
  if (stream.rest.size() < size)
    return std::nullopt;

  Decoder body{stream.takeBytes(size)};
  std::visit(
      [&](auto& kind) {
        std::apply([&](auto&... fields) { (body.get(fields), ...); }, kind.fields());
      },
      message);
  if (!body.rest.empty())
    refuse("it goes on after its last field");
  taken_ = bytes_.size() - stream.rest.size();
  return message;
}

template std::optional<Request> Reader::take();
template std::optional<Report> Reader::take();

} // namespace rc::protocol
