cmake_minimum_required(VERSION 3.25)
project(dicehall VERSION 2.0.0 LANGUAGES CXX)

option(DICEHALL_TESTS "Build the tests" OFF)
set(DICEHALL_SANITIZE "" CACHE STRING "Sanitizers, as given to -fsanitize=")

include(cmake/Settings.cmake)
include(cmake/Dependencies.cmake)

add_subdirectory(common)
add_subdirectory(protocol)
add_subdirectory(kit)
add_subdirectory(server)
add_subdirectory(client-cli)
add_subdirectory(server-cli)
add_subdirectory(tools)

include(cmake/Packaging.cmake)

if(DICEHALL_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
