add_library(dicehall_client_net STATIC net/link.cpp net/loop.cpp net/server_address.cpp)
target_link_libraries(dicehall_client_net PUBLIC dicehall_protocol PRIVATE dicehall_beast Boost::url)

add_executable(dicehall
  describe.cpp
  destination.cpp
  main.cpp
  session.cpp
  table_view.cpp
  token_file.cpp
  visit.cpp
  load/load.cpp
  load/load_table.cpp
  plain/commands.cpp
  plain/line_reader.cpp
  plain/list.cpp
  plain/plain_client.cpp
  plain/table_text.cpp)
target_link_libraries(dicehall PRIVATE dicehall_client_net dicehall_command_line Threads::Threads)
