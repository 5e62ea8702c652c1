# What both programs use. These, and the header in containers/, know nothing of Dicehall.

add_library(dicehall_text STATIC text/appearance.cpp text/csv.cpp text/text.cpp)
target_link_libraries(dicehall_text PUBLIC Boost::headers fmt::fmt PRIVATE ICU::i18n ICU::uc)

add_library(dicehall_files STATIC files/numbered_lines.cpp files/text_file.cpp)
target_link_libraries(dicehall_files PUBLIC dicehall_text PRIVATE ICU::uc)

add_library(dicehall_flags STATIC flags/command_line.cpp flags/standard_output.cpp)
target_link_libraries(dicehall_flags PUBLIC dicehall_files PRIVATE CLI11::CLI11)
target_compile_definitions(dicehall_flags PRIVATE DICEHALL_VERSION="${PROJECT_VERSION}")

add_library(dicehall_json STATIC json/json_schema.cpp json/json_value.cpp json/json_writer.cpp)
target_link_libraries(dicehall_json PUBLIC dicehall_text nlohmann_json::nlohmann_json)

add_library(dicehall_crypto STATIC crypto/crypto.cpp)
target_link_libraries(dicehall_crypto PRIVATE OpenSSL::Crypto)

# These follow the protocol's messages.

add_library(dicehall_proofs STATIC
  proofs/game_verdict.cpp proofs/proof.cpp proofs/proof_checker.cpp proofs/shares.cpp
  proofs/verdict.cpp)
target_link_libraries(dicehall_proofs PUBLIC dicehall_protocol)

add_library(dicehall_programs STATIC
  programs/child_process.cpp programs/environment.cpp programs/named_programs.cpp programs/program.cpp)
target_link_libraries(dicehall_programs PUBLIC dicehall_files dicehall_protocol)

add_library(dicehall_reports STATIC reports/narration.cpp reports/win_rates.cpp)
target_link_libraries(dicehall_reports PUBLIC dicehall_protocol)
