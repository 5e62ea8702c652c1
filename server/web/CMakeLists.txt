# The browser client is compiled in, so the server is one file wherever it is installed.
find_program(ESBUILD esbuild REQUIRED)
find_file(QRCODE_JS qrcode.js PATH_SUFFIXES share/nodejs/qrcode-generator
          lib/node_modules/qrcode-generator REQUIRED DOC "qrcode.js of npm's qrcode-generator")
file(GLOB_RECURSE web_files CONFIGURE_DEPENDS static/* ${PROJECT_SOURCE_DIR}/client-js/src/*.js)
add_custom_command(
  OUTPUT embedded_files.cpp
  COMMAND ${CMAKE_COMMAND} -DSOURCE=${CMAKE_CURRENT_SOURCE_DIR}/static -DROOT=${CMAKE_CURRENT_BINARY_DIR}/page
          -DESBUILD=${ESBUILD} -DQRCODE_JS=${QRCODE_JS} -P ${CMAKE_CURRENT_SOURCE_DIR}/bundle.cmake
  COMMAND ${CMAKE_COMMAND} -DROOT=${CMAKE_CURRENT_BINARY_DIR}/page -DOUTPUT=embedded_files.cpp
          -P ${CMAKE_CURRENT_SOURCE_DIR}/embed.cmake
  DEPENDS ${web_files} bundle.cmake embed.cmake)
add_library(dicehall_web STATIC web_files.cpp embedded_files.cpp)
set_target_properties(dicehall_web PROPERTIES UNITY_BUILD OFF)
