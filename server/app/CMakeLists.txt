add_executable(dicehall-server main.cpp offline_commands.cpp serve_command.cpp store_commands.cpp)
target_link_libraries(dicehall-server
  PRIVATE dicehall_command_line dicehall_net dicehall_offline spdlog::spdlog)
