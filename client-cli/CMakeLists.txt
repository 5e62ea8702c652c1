add_library(dicehall_client_net STATIC
  net/dialled.cpp net/download.cpp net/link.cpp net/loop.cpp net/proxy.cpp net/server_address.cpp
  net/socket.cpp net/tls.cpp)
target_link_libraries(dicehall_client_net PUBLIC dicehall_files dicehall_json
  PRIVATE dicehall_beast Boost::url OpenSSL::SSL)

# On its own, so that the macros of curses.h reach no other file.
add_library(dicehall_terminal STATIC screen/terminal.cpp)
target_link_libraries(dicehall_terminal PUBLIC dicehall_text PRIVATE PkgConfig::ncursesw)

# A game's own views register themselves, so nothing lists them.
file(GLOB game_views CONFIGURE_DEPENDS games/*/*.cpp)
file(GLOB game_flags CONFIGURE_DEPENDS games/*/flags.cpp)
list(REMOVE_ITEM game_views ${game_flags})

add_library(dicehall_client OBJECT
  bot/adviser.cpp
  bot/bot.cpp
  bot/bot_table.cpp
  bot/score.cpp
  bot/seeker.cpp
  bot/tournament_entry.cpp
  bot/trial_start.cpp
  contest/arena.cpp
  contest/arena_report.cpp
  contest/arena_tables.cpp
  load/load.cpp
  load/load_table.cpp
  model/host_commands.cpp
  model/lobby_model.cpp
  model/navigator.cpp
  model/table_model.cpp
  model/tournament_model.cpp
  model/user_command.cpp
  plain/commands.cpp
  plain/game_lines.cpp
  plain/listings.cpp
  plain/plain_client.cpp
  plain/plain_input.cpp
  plain/plain_table.cpp
  plain/plain_tournament.cpp
  plain/standings_file.cpp
  plain/typed_move.cpp
  records/asking.cpp
  records/cells.cpp
  records/export.cpp
  records/history.cpp
  records/leaderboard.cpp
  records/statistics.cpp
  screen/argument_prompt.cpp
  screen/dialogs.cpp
  screen/felt.cpp
  screen/game_panes.cpp
  screen/lobby_screen.cpp
  screen/notice_bar.cpp
  screen/pieces.cpp
  screen/screen.cpp
  screen/screen_client.cpp
  screen/table_form.cpp
  screen/table_screen.cpp
  screen/tournament_screen.cpp
  session/channel.cpp
  session/identity.cpp
  session/partial_file.cpp
  session/reading.cpp
  session/refusal.cpp
  session/server_catalog.cpp
  session/session.cpp
  session/state_file.cpp
  session/token_file.cpp
  session/typed_code.cpp
  session/worker.cpp
  table/chat.cpp
  table/complaint.cpp
  table/devices.cpp
  table/dice_check.cpp
  table/distant_table.cpp
  table/game_text.cpp
  table/invitation.cpp
  table/moves.cpp
  table/my_games.cpp
  table/new_table.cpp
  table/overview.cpp
  table/parameter.cpp
  table/pending_table.cpp
  table/remark.cpp
  table/rematch_offer.cpp
  table/reports.cpp
  table/result.cpp
  table/review.cpp
  table/share_chain.cpp
  table/table_client.cpp
  table/table_request.cpp
  table/table_view.cpp
  table/times.cpp
  tournament/my_tournaments.cpp
  tournament/new_tournament.cpp
  tournament/tournament_client.cpp
  tournament/tournament_tables.cpp
  tournament/tournament_text.cpp
  tournament/tournament_view.cpp
  ${game_views})
target_link_libraries(dicehall_client
  PUBLIC dicehall_catalog dicehall_client_net dicehall_programs dicehall_reports
         dicehall_property_files dicehall_terminal Threads::Threads
  PRIVATE PkgConfig::qrcodegen)
optimise_lightly(dicehall_client dicehall_client_net dicehall_terminal)

add_executable(dicehall
  main.cpp bot_flags.cpp device_commands.cpp play_flags.cpp record_commands.cpp
  tournament_flags.cpp ${game_flags})
target_link_libraries(dicehall PRIVATE dicehall_client)
use_command_line(dicehall)
