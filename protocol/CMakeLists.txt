add_library(dicehall_protocol STATIC
  action.cpp
  crypto.cpp
  game_file.cpp
  json_value.cpp
  json_writer.cpp
  narration.cpp
  proof.cpp
  proof_checker.cpp
  properties.cpp
  refusal.cpp
  requests.cpp
  table_id.cpp
  text.cpp
  text_file.cpp
  win_rates.cpp)
target_link_libraries(dicehall_protocol
  PUBLIC fmt::fmt nlohmann_json::nlohmann_json
  PRIVATE OpenSSL::Crypto PkgConfig::utf8proc)

add_library(dicehall_command_line STATIC command_line.cpp)
target_link_libraries(dicehall_command_line PUBLIC dicehall_protocol PRIVATE CLI11::CLI11)
target_compile_definitions(dicehall_command_line PRIVATE DICEHALL_VERSION="${PROJECT_VERSION}")
