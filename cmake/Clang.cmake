# Debian 12's unversioned Clang is 14, which is too old. Later systems have no 16.
find_program(CMAKE_CXX_COMPILER NAMES clang++-16 clang++ REQUIRED)
