add_library(dicehall_table STATIC
  table/restore.cpp
  table/result.cpp
  table/review.cpp
  table/sequel.cpp
  table/setup.cpp
  table/table.cpp
  table/table_absence.cpp
  table/table_cups.cpp
  table/table_evening.cpp
  table/table_host.cpp
  table/table_names.cpp
  table/table_replay.cpp
  table/table_seating.cpp
  table/table_snapshot.cpp)
target_link_libraries(dicehall_table PUBLIC dicehall_tournaments)

# The hall knows the Store interface but links no store, and nothing that does I/O.
file(GLOB hall_sources CONFIGURE_DEPENDS */*.cpp)
list(FILTER hall_sources EXCLUDE REGEX "/table/[^/]*$")
add_library(dicehall_hall STATIC hall.cpp hall_http.cpp ${hall_sources})
target_link_libraries(dicehall_hall PUBLIC dicehall_logins dicehall_table)
