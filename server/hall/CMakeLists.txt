add_library(dicehall_table STATIC
  table/result.cpp
  table/review.cpp
  table/setup.cpp
  table/table.cpp
  table/table_dice.cpp
  table/table_replay.cpp
  table/table_snapshot.cpp)
target_link_libraries(dicehall_table PUBLIC dicehall_games dicehall_dice)

# The hall knows the Store interface but links no store, and nothing that does I/O.
add_library(dicehall_hall STATIC
  bulletin.cpp
  call.cpp
  catch_up.cpp
  directory.cpp
  hall.cpp
  ip_address.cpp
  matchmaker.cpp
  outbox.cpp
  rooms.cpp
  rooms_schedule.cpp
  workshop.cpp
  requests/act.cpp
  requests/admin.cpp
  requests/analysis.cpp
  requests/chat.cpp
  requests/create.cpp
  requests/hello.cpp
  requests/look.cpp
  requests/opening.cpp
  requests/queue.cpp
  requests/rematch.cpp
  requests/seating.cpp
  requests/standings.cpp)
target_link_libraries(dicehall_hall PUBLIC dicehall_table)
