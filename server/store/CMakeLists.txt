add_library(dicehall_store STATIC
  journal.cpp
  sqlite/data_directory.cpp
  sqlite/database.cpp
  sqlite/format.cpp
  sqlite/results.cpp
  sqlite/sqlite_store.cpp
  sqlite/update_log.cpp)
target_link_libraries(dicehall_store
  PUBLIC dicehall_protocol dicehall_ratings Threads::Threads
  PRIVATE Boost::headers SQLite::SQLite3)

if(libpq_FOUND)
  add_library(dicehall_postgres STATIC
    postgres/database.cpp
    postgres/format.cpp
    postgres/lease.cpp
    postgres/migrate.cpp
    postgres/postgres_reads.cpp
    postgres/postgres_store.cpp
    postgres/postgres_writes.cpp)
  target_link_libraries(dicehall_postgres PUBLIC dicehall_store PRIVATE dicehall_files PkgConfig::libpq)
  target_compile_definitions(dicehall_postgres PUBLIC DICEHALL_POSTGRES)
endif()
