# The browser client is compiled in, so the server is one file wherever it is installed.
file(GLOB_RECURSE web_files CONFIGURE_DEPENDS static/*)
add_custom_command(
  OUTPUT embedded_files.cpp
  COMMAND ${CMAKE_COMMAND} -DROOT=${CMAKE_CURRENT_SOURCE_DIR}/static -DOUTPUT=embedded_files.cpp
          -P ${CMAKE_CURRENT_SOURCE_DIR}/embed.cmake
  DEPENDS ${web_files} embed.cmake)
add_library(dicehall_web STATIC web_files.cpp embedded_files.cpp)
set_target_properties(dicehall_web PROPERTIES UNITY_BUILD OFF)
