#include "common/flags/standard_output.hpp"

#include <cstdio>
#include <iostream>
#include <utility>

#include <fcntl.h>
#include <unistd.h>

namespace dicehall {

StandardOutput::StandardOutput(const std::string& program)
    : complaint_(program + ": cannot write to standard output"), usual_(std::cout.rdbuf(this)) {
  // The next file or socket would take the number of a closed stream, and be sent its text.
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    if (::fcntl(stream, F_GETFD) < 0) ::open("/dev/null", O_RDONLY);
  }
}

StandardOutput::~StandardOutput() {
  std::cout.rdbuf(usual_);
}

StandardOutput::int_type StandardOutput::overflow(int_type c) {
  return c == EOF || note(std::fputc(c, stdout) != EOF) ? traits_type::not_eof(c) : EOF;
}

std::streamsize StandardOutput::xsputn(const char* text, std::streamsize length) {
  return note(std::cmp_equal(std::fwrite(text, 1, length, stdout), length)) ? length : 0;
}

int StandardOutput::sync() {
  return note(std::fflush(stdout) == 0) ? 0 : -1;
}

bool StandardOutput::note(bool has_worked) {
  // Not through `std::cerr`, which would flush `std::cout` again.
  if (!has_worked && !has_failed_.exchange(true)) std::perror(complaint_.c_str());
  return !has_failed_;
}

}  // namespace dicehall
