#include "client-cli/records/log_file.hpp"

#include <cerrno>
#include <system_error>

#include <fmt/format.h>
#include <unistd.h>

#include "client-cli/session/state_file.hpp"
#include "common/files/numbered_lines.hpp"
#include "common/files/text_file.hpp"
#include "common/text/text.hpp"
#include "protocol/messages.hpp"

namespace dicehall::client {

bool holds_finished_log(const std::filesystem::path& file, std::string_view table) try {
  constexpr std::size_t max_mebibytes = 1 << 20;
  NumberedLines lines(file.string(), file_blocks(file, max_mebibytes));
  const auto first = lines.next();
  if (!first) return false;
  const auto header = read_as<message::LogHeader>(JsonValue::parse(first->text));
  std::string last = first->text;
  std::uintmax_t bytes = last.size() + 1;
  std::int64_t updates = 0;
  for (; auto line = lines.next(); ++updates) {
    last = std::move(line->text);
    bytes += last.size() + 1;
  }
  return header.table.to_string() == table && header.updates == updates &&
         bytes == std::filesystem::file_size(file) &&
         read_as<message::Update>(JsonValue::parse(last)).status == Status::over;
} catch (const std::runtime_error&) {
  return false;
}

PartialFile::PartialFile(std::filesystem::path file)
    : file_(std::move(file)),
      partial_(file_.parent_path() /
               fmt::format(".{}.{}.partial", file_.filename().string(), ::getpid())),
      stream_(std::fopen(partial_.c_str(), "wbe"), std::fclose) {
  require(stream_ != nullptr);
}

PartialFile::~PartialFile() {
  ::unlink(partial_.c_str());
}

void PartialFile::add_line(std::string_view text) {
  require(std::fwrite(text.data(), 1, text.size(), stream_.get()) == text.size() &&
          std::fputc('\n', stream_.get()) != EOF);
}

void PartialFile::finish() {
  require(std::fflush(stream_.get()) == 0 && ::fsync(::fileno(stream_.get())) == 0 &&
          std::rename(partial_.c_str(), file_.c_str()) == 0);
  if (const auto error = sync_directory_of(file_))
    throw std::system_error(error, "cannot write " + printable(file_.string()));
}

void PartialFile::require(bool done) const {
  if (done) return;
  const int error = errno;
  throw std::system_error(error, std::generic_category(),
                          "cannot write " + printable(file_.string()));
}

}  // namespace dicehall::client
