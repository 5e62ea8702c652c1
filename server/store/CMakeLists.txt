add_library(dicehall_store STATIC
  data_directory.cpp
  journal.cpp
  results.cpp
  sqlite.cpp
  sqlite_format.cpp
  sqlite_store.cpp
  update_log.cpp)
target_link_libraries(dicehall_store PUBLIC dicehall_protocol Threads::Threads dicehall_ratings PRIVATE Boost::headers SQLite::SQLite3)
