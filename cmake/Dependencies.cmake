find_package(Threads REQUIRED)
find_package(Boost 1.81 CONFIG REQUIRED COMPONENTS url)
find_package(ICU REQUIRED COMPONENTS i18n uc)
find_package(OpenSSL 3 REQUIRED)
find_package(SQLite3 REQUIRED)
find_package(nlohmann_json 3.11 REQUIRED)
find_package(CLI11 REQUIRED)
find_package(fmt REQUIRED)
find_package(spdlog REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(prometheus REQUIRED IMPORTED_TARGET prometheus-cpp-core)
# The build of Lua as C++, whose errors unwind the stack.
pkg_check_modules(lua REQUIRED IMPORTED_TARGET lua5.4-c++)
pkg_check_modules(zstd REQUIRED IMPORTED_TARGET libzstd)
# Version 3 has another interface.
pkg_check_modules(libjwt REQUIRED IMPORTED_TARGET libjwt<3)
pkg_check_modules(ncursesw REQUIRED IMPORTED_TARGET ncursesw)
pkg_check_modules(qrcodegen REQUIRED IMPORTED_TARGET qrcodegencpp)

# Without these, the server lacks --database and --nats.
pkg_check_modules(libpq IMPORTED_TARGET libpq>=14)
pkg_check_modules(libnats IMPORTED_TARGET libnats)

# Beast's non-template code, compiled once for every program that speaks WebSocket.
file(CONFIGURE OUTPUT beast.cpp CONTENT "#include <boost/beast/src.hpp>\n")
add_library(dicehall_beast STATIC ${PROJECT_BINARY_DIR}/beast.cpp)
target_compile_definitions(dicehall_beast PUBLIC BOOST_BEAST_SEPARATE_COMPILATION)
target_link_libraries(dicehall_beast PUBLIC Boost::headers Threads::Threads)
