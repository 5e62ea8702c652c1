# What knows nothing of Dicehall. containers/ has only headers.

add_library(dicehall_text STATIC
  text/appearance.cpp text/csv.cpp text/host_and_port.cpp text/text.cpp text/url.cpp)
target_link_libraries(dicehall_text PUBLIC Boost::headers fmt::fmt PRIVATE Boost::url ICU::i18n ICU::uc)

add_library(dicehall_files STATIC files/numbered_lines.cpp files/text_file.cpp)
target_link_libraries(dicehall_files PUBLIC dicehall_text PRIVATE ICU::uc)

# Gives a program flags/, and makes its own files one unit with those, so that it compiles CLI11 once.
function(use_command_line program)
  set(flags ${PROJECT_SOURCE_DIR}/common/flags)
  target_sources(${program}
    PRIVATE ${flags}/command_line.cpp ${flags}/completion.cpp ${flags}/standard_output.cpp)
  target_link_libraries(${program} PRIVATE dicehall_files CLI11::CLI11)
  target_compile_definitions(${program} PRIVATE DICEHALL_VERSION="${PROJECT_VERSION}")
  set_target_properties(${program} PROPERTIES UNITY_BUILD ON)
  optimise_lightly(${program})
endfunction()

add_library(dicehall_json STATIC json/json_schema.cpp json/json_value.cpp json/json_writer.cpp)
target_link_libraries(dicehall_json PUBLIC dicehall_text nlohmann_json::nlohmann_json)

add_library(dicehall_crypto STATIC crypto/crypto.cpp)
target_link_libraries(dicehall_crypto PRIVATE Boost::headers OpenSSL::Crypto)

# Every update goes through their loops over bytes, which GCC vectorises only at this level.
target_compile_options(dicehall_crypto PRIVATE $<$<CONFIG:Release>:-O3>)
target_compile_options(dicehall_json PRIVATE $<$<CONFIG:Release>:-O3>)
