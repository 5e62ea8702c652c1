// For LD_PRELOAD: moves the wall clock by as many seconds as the symbolic link `clock` in the
// working directory says. libfaketime would do, but it breaks a timerfd call that Asio makes.

#include <array>
#include <charconv>
#include <ctime>

#include <fcntl.h>
#include <sys/syscall.h>
#include <unistd.h>

// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name)
extern "C" int clock_gettime(clockid_t clock, timespec* time) noexcept {
  const long result = syscall(SYS_clock_gettime, clock, time);
  if (result != 0 || clock != CLOCK_REALTIME) return static_cast<int>(result);
  std::array<char, 20> text{};
  syscall(SYS_readlinkat, AT_FDCWD, "clock", text.data(), text.size());
  time_t step = 0;
  std::from_chars(text.begin(), text.end(), step);
  time->tv_sec += step;
  return 0;
}
