# What knows nothing of Dicehall. containers/ has only headers.

add_library(dicehall_text STATIC
  text/appearance.cpp text/csv.cpp text/host_and_port.cpp text/text.cpp text/url.cpp)
target_link_libraries(dicehall_text PUBLIC Boost::headers fmt::fmt PRIVATE Boost::url ICU::i18n ICU::uc)

add_library(dicehall_files STATIC files/numbered_lines.cpp files/text_file.cpp)
target_link_libraries(dicehall_files PUBLIC dicehall_text PRIVATE ICU::uc)

add_library(dicehall_flags STATIC flags/command_line.cpp flags/standard_output.cpp)
target_link_libraries(dicehall_flags PUBLIC dicehall_files PRIVATE CLI11::CLI11)
target_compile_definitions(dicehall_flags PRIVATE DICEHALL_VERSION="${PROJECT_VERSION}")

add_library(dicehall_json STATIC json/json_schema.cpp json/json_value.cpp json/json_writer.cpp)
target_link_libraries(dicehall_json PUBLIC dicehall_text nlohmann_json::nlohmann_json)

add_library(dicehall_crypto STATIC crypto/crypto.cpp)
target_link_libraries(dicehall_crypto PRIVATE Boost::headers OpenSSL::Crypto)
