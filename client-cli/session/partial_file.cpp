#include "client-cli/session/partial_file.hpp"

#include <cerrno>

#include <fcntl.h>
#include <unistd.h>

#include "common/crypto/crypto.hpp"
#include "common/text/text.hpp"

namespace dicehall::client {
namespace {

/// Puts the file's name on the disk, which syncing the file does not. Sets errno if it fails.
bool sync_directory_of(const std::filesystem::path& file) {
  const int descriptor =
      ::open((file.parent_path() / ".").c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
  if (descriptor < 0) return false;
  // Some file systems cannot sync a directory, and say so with EINVAL.
  const bool is_synced = ::fsync(descriptor) == 0 || errno == EINVAL;
  ::close(descriptor);
  return is_synced;
}

}  // namespace

std::error_code make_directories(const std::filesystem::path& directory) {
  std::error_code error;
  std::filesystem::path path;
  for (const std::filesystem::path& part : directory) {
    path /= part;
    if (std::filesystem::create_directory(path, error) && !sync_directory_of(path))
      error.assign(errno, std::generic_category());
    if (error) break;
  }
  return error;
}

PartialFile::PartialFile(std::filesystem::path file, unsigned mode)
    : file_(std::move(file)),
      partial_(file_.parent_path() /
               ("." + file_.filename().string() + "." + to_hex(random_bytes()).substr(0, 8))),
      stream_(nullptr, std::fclose) {
  const int descriptor = ::open(partial_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode);
  require(descriptor >= 0);
  stream_.reset(::fdopen(descriptor, "wb"));
  require(stream_ != nullptr);
}

PartialFile::~PartialFile() {
  ::unlink(partial_.c_str());
}

void PartialFile::add(std::string_view text) {
  require(std::fwrite(text.data(), 1, text.size(), stream_.get()) == text.size());
}

void PartialFile::finish() {
  require(std::fflush(stream_.get()) == 0 && ::fsync(::fileno(stream_.get())) == 0 &&
          std::rename(partial_.c_str(), file_.c_str()) == 0 && sync_directory_of(file_));
}

void PartialFile::require(bool done) const {
  if (done) return;
  const int error = errno;
  throw std::system_error(error, std::generic_category(),
                          "cannot write " + printable(file_.string()));
}

}  // namespace dicehall::client
