add_library(dicehall_client_net STATIC net/link.cpp net/loop.cpp net/server_address.cpp net/tls.cpp)
target_link_libraries(dicehall_client_net PUBLIC dicehall_files
  PRIVATE dicehall_beast Boost::url OpenSSL::SSL)

# On its own, so that the macros of curses.h reach no other file.
add_library(dicehall_terminal STATIC screen/terminal.cpp)
target_link_libraries(dicehall_terminal PUBLIC dicehall_text PRIVATE PkgConfig::ncursesw)

add_executable(dicehall
  main.cpp
  contest/arena.cpp
  contest/referee.cpp
  contest/standings.cpp
  contest/tournament.cpp
  load/load.cpp
  load/load_table.cpp
  plain/commands.cpp
  plain/line_reader.cpp
  plain/listings.cpp
  plain/plain_client.cpp
  plain/table_text.cpp
  screen/chuck_panes.cpp
  screen/lobby_screen.cpp
  screen/screen_client.cpp
  screen/slop_panes.cpp
  screen/table_screen.cpp
  session/session.cpp
  session/token_file.cpp
  table/describe.cpp
  table/pending_table.cpp
  table/reports.cpp
  table/table_client.cpp
  table/table_request.cpp
  table/table_view.cpp)
target_link_libraries(dicehall
  PRIVATE dicehall_catalog dicehall_client_net dicehall_flags dicehall_reports dicehall_slop_properties
          dicehall_terminal Threads::Threads)
