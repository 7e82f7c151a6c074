#include "test/tools/files/tree.h"

#include "runtime/tools/files/paths.h"
#include "test/tools/disk_files.h"

#include <cstdlib>

namespace rc::tools::testing {
namespace {

/// A time before this was set by the test or a command, and is not simply the present.
constexpr time_t recently = 1'700'000'000;

void age(const char* path) {
  const timespec times[] = {{1000, 1}, {2000 + path[0], 2}};
  require(utimensat(AT_FDCWD, path, times, AT_SYMLINK_NOFOLLOW));
}

void create(const char* path, std::string_view text, mode_t mode = 0644) {
  const int file = static_cast<int>(require(open(path, O_WRONLY | O_CREAT | O_EXCL, 0600)));
  require({::write(file, text.data(), text.size()), fchmod(file, mode), close(file)});
  age(path);
}

std::string remove(const std::string& path, const std::string& shown) {
  struct stat status;
  require(lstat(path.c_str(), &status));
  char facts[100];
  const bool isOld = status.st_mtim.tv_sec < recently;
  std::snprintf(facts, sizeof facts, " %o %d:%d #%d @%ld.%ld ", status.st_mode, status.st_uid,
                status.st_gid, static_cast<int>(status.st_nlink), isOld ? status.st_mtim.tv_sec : 0,
                isOld ? status.st_mtim.tv_nsec : 0);
  std::string text = shown + facts;
  std::vector<std::string> names;
  if (S_ISLNK(status.st_mode)) {
    std::string target;
    DiskFiles().readLink(path.c_str(), target);
    text += target;
  } else if (require(chmod(path.c_str(), 0700)); S_ISDIR(status.st_mode)) {
    list(path.c_str(), names);
  } else if (S_ISREG(status.st_mode)) {
    const std::string bytes = readToEnd(open(path.c_str(), O_RDONLY));
    text += std::to_string(std::hash<std::string>()(bytes));
  }
  text += '\n';
  std::sort(names.begin(), names.end());
  for (const std::string& name : names)
    text += remove(joinPath(path, name), joinPath(shown, name));
  require(std::remove(path.c_str()));
  return text;
}

} // namespace

long require(long result) {
  if (result < 0) {
    std::perror("the test's own tree");
    std::exit(2);
  }
  return result;
}

void require(std::initializer_list<long> results) { require(std::min(results)); }

std::string readToEnd(int descriptor) {
  std::string text;
  char buffer[16384];
  while (const long count = require(read(descriptor, buffer, sizeof buffer)))
    text.append(buffer, count);
  close(descriptor);
  return text;
}

Tree::Tree() {
  require(mkdtemp(far_.data()) ? 0 : -1);
  if (!mkdtemp(near_.data()))
    near_ = far_;
}

Tree::~Tree() {
  rmdir(near_.c_str());
  rmdir(far_.c_str());
}

void Tree::plant() const {
  const mode_t mask = umask(0);
  // Two levels down, so that `..` is the test's own.
  const std::string far = far_ + "/far";
  require({chdir(near_.c_str()), mkdir("up", 0755), mkdir("up/here", 0755), chdir("up/here")});
  require({mkdir(far.c_str(), 0755), symlink(far.c_str(), "far")});
  for (const char* path : {"d", "d/s", "e", "o", "o/d", "r", "far/d", "far/e"})
    require(mkdir(path, 0755));
  create("f", "ab\ncd\n");
  create("same", "ab\ncd\n", 0666);
  create("g", "ab\ncx\ny\n", 0600);
  create("h", "ab\n", 04755);
  create("z", "");
  create("it's é", "q\n");
  create("ro", "ro\n", 0444);
  create("big", std::string(70'000, 'b'));
  create("d/f", std::string(3000, 'a'), 0750);
  create("d/s/b", "x\n", 0400);
  create("o/d/f", "old\n");
  create("r/f", "kept\n", 0200);
  create("far/f", "far\n", 0640);
  create("far/d/x", "x\n");
  require({link("g", "hard"), link("g", "o/g"), symlink("f", "l"), symlink("d", "ld"),
           symlink("nope", "dl"), symlink("loop", "loop"), symlink("../f", "d/l"),
           symlink("../e", "d/le"), mknod("p", S_IFSOCK | 0644, 0)});
  require({chmod("r", 0555), chmod("o", 02775), chmod("d/s", 01750)});
  if (geteuid() == 0)
    require({chown("same", 1, 2), chown("far/f", 3, 4)});
  for (const char* path : {"d", "d/s", "e", "o", "o/d", "r", "far/d", "l", "d/l", "."})
    age(path);
  umask(mask);
}

std::string Tree::fell() const {
  require(chdir(near_.c_str()));
  const std::string text = remove(near_ + "/up", "..");
  return text + remove(far_ + "/far", "far");
}

} // namespace rc::tools::testing
