#include "server/store/sqlite/identity.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

#include "server/store/service.hpp"

#ifdef __APPLE__
#define st_ctim st_ctimespec
#endif

namespace dicehall::sqlite {
namespace {

std::string mark_of(const std::string& file) {
  return file + "-mark";
}

std::optional<std::string> identity_of(const std::string& file) {
  struct stat store {};
  struct stat mark {};
  if (::stat(file.c_str(), &store) != 0 || ::stat(mark_of(file).c_str(), &mark) != 0) return {};
  return fmt::format("{} {} {}.{}", store.st_ino, mark.st_ino, mark.st_ctim.tv_sec,
                     mark.st_ctim.tv_nsec);
}

}  // namespace

std::optional<std::string_view> sign_of_a_copy(Database& database, const std::string& file,
                                               Time now) {
  const bool has_its_identity =
      database.integer("SELECT identity = ? FROM hall", {identity_of(file)}) != 0;
  return dicehall::sign_of_a_copy(has_its_identity, services_if_sound(database), now);
}

bool renew_identity(Database& database, const std::string& file, bool needs_new_dice) try {
  const int mark = ::open(mark_of(file).c_str(), O_WRONLY | O_CREAT | O_CLOEXEC, S_IRUSR | S_IWUSR);
  const bool is_touched = ::futimens(mark, nullptr) == 0 && ::fsync(mark) == 0;
  ::close(mark);
  database.run("UPDATE hall SET identity = ?, from_backup = from_backup OR ?",
               {is_touched ? identity_of(file).value_or("") : "", needs_new_dice});
  return is_touched;
} catch (const StoreError& /*as on a full disk, which must not keep the server from starting*/) {
  return false;
}

}  // namespace dicehall::sqlite
