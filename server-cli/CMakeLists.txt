add_executable(dicehall-server
  admin_commands.cpp
  admin_text.cpp
  game_commands.cpp
  logging.cpp
  login_flags.cpp
  main.cpp
  offline_commands.cpp
  serve_command.cpp
  serving.cpp
  store_commands.cpp
  strategy_commands.cpp)
target_link_libraries(dicehall-server
  PRIVATE dicehall_arena dicehall_dice_test dicehall_game_check dicehall_game_folder dicehall_net dicehall_replay
          dicehall_transcript Boost::url OpenSSL::Crypto spdlog::spdlog
          $<TARGET_NAME_IF_EXISTS:dicehall_postgres> $<TARGET_NAME_IF_EXISTS:dicehall_cluster>)
use_command_line(dicehall-server)
# Some builds of spdlog bring their own fmt, which cannot share a translation unit with ours.
set_source_files_properties(logging.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
