#include "runtime/space/image.h"

#include <cstring>

namespace rc {
namespace {

struct Record {
  /// From the start of the image to the path, which the contents follow.
  std::uint32_t offset;
  std::uint32_t pathSize;
  std::uint32_t size;
  std::uint32_t mode;
  std::uint32_t script;
};

std::size_t offsetOfRecord(std::size_t index) {
  return sizeof(std::uint32_t) + index * sizeof(Record);
}

auto keyOf(const EmbeddedFile& file) { return std::pair(paths::lastOf(file.path), file.path); }

} // namespace

std::string Image::pack(std::vector<EmbeddedFile> files) {
  std::sort(files.begin(), files.end(),
            [](const EmbeddedFile& a, const EmbeddedFile& b) { return keyOf(a) < keyOf(b); });
  auto narrow = [](std::size_t size) { return static_cast<std::uint32_t>(size); };
  const std::uint32_t count = narrow(files.size());
  std::string image(offsetOfRecord(count), '\0');
  std::memcpy(image.data(), &count, sizeof count);
  for (std::uint32_t i = 0; i < count; ++i) {
    const auto& [path, bytes, mode, script] = files[i];
    Record record{narrow(image.size()), narrow(path.size()), narrow(bytes.size()), mode, script};
    std::memcpy(image.data() + offsetOfRecord(i), &record, sizeof record);
    image.append(path).append(bytes);
  }
  return image;
}

std::uint32_t Image::count() const {
  std::uint32_t count = 0;
  std::memcpy(&count, bytes_, sizeof count);
  return count;
}

EmbeddedFile Image::at(std::uint32_t index) const {
  Record record{};
  std::memcpy(&record, bytes_ + offsetOfRecord(index), sizeof record);
  const char* path = bytes_ + record.offset;
  return {
      {path, record.pathSize}, {path + record.pathSize, record.size}, record.mode, record.script};
}

std::optional<EmbeddedFile> Image::lowerBound(std::string_view element,
                                              std::string_view path) const {
  std::uint32_t low = 0;
  for (std::uint32_t high = count(); low < high;) {
    const std::uint32_t middle = low + (high - low) / 2;
    if (keyOf(at(middle)) < std::pair(element, path))
      low = middle + 1;
    else
      high = middle;
  }
  return low < count() ? std::optional(at(low)) : std::nullopt;
}

std::optional<EmbeddedFile> Image::find(std::string_view path) const {
  std::optional file = lowerBound(paths::lastOf(path), path);
  return file && file->path == path ? file : std::nullopt;
}

bool Image::hasElement(std::string_view element) const {
  std::optional file = lowerBound(element, "");
  return file && paths::lastOf(file->path) == element;
}

void Image::list(std::string_view folder, std::vector<std::string>& names) const {
  const std::size_t start = folder.size() + !folder.empty();
  for (std::uint32_t i = 0; i < count(); ++i)
    if (std::string_view path = at(i).path;
        path.size() > start && path.starts_with(folder) && path.rfind('/') + 1 == start)
      names.emplace_back(path.substr(start));
}

} // namespace rc
