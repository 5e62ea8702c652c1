// For LD_PRELOAD: moves the wall clock by as many seconds as the symbolic link `clock` in the
// working directory says, and every clock by those of `elapsed`. libfaketime would do, but it
// breaks a timerfd call that Asio makes.

#include <array>
#include <charconv>
#include <ctime>

#include <fcntl.h>
#include <sys/syscall.h>
#include <unistd.h>

namespace {

time_t seconds_in(const char* link) {
  std::array<char, 20> text{};
  syscall(SYS_readlinkat, AT_FDCWD, link, text.data(), text.size());
  time_t seconds = 0;
  std::from_chars(text.begin(), text.end(), seconds);
  return seconds;
}

}  // namespace

// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name)
extern "C" int clock_gettime(clockid_t clock, timespec* time) noexcept {
  const long result = syscall(SYS_clock_gettime, clock, time);
  if (result != 0 || (clock != CLOCK_REALTIME && clock != CLOCK_MONOTONIC))
    return static_cast<int>(result);
  time->tv_sec += seconds_in("elapsed") + (clock == CLOCK_REALTIME ? seconds_in("clock") : 0);
  return 0;
}
