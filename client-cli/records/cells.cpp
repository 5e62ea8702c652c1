#include "client-cli/records/cells.hpp"

#include <sys/stat.h>
#include <unistd.h>

#include "common/text/csv.hpp"

namespace dicehall::client {

std::string csv_opening() {
  struct stat output {};
  const bool is_new_file =
      ::fstat(STDOUT_FILENO, &output) == 0 && S_ISREG(output.st_mode) && output.st_size == 0;
  return is_new_file ? std::string(csv_byte_order_mark) : "";
}

}  // namespace dicehall::client
