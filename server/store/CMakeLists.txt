add_library(dicehall_store STATIC
  erase_player.cpp
  erasure.cpp
  expire.cpp
  fold.cpp
  journal.cpp
  packing.cpp
  sqlite/copy.cpp
  sqlite/data_directory.cpp
  sqlite/database.cpp
  sqlite/folds.cpp
  sqlite/format.cpp
  sqlite/identity.cpp
  sqlite/inspect.cpp
  sqlite/partial_file.cpp
  sqlite/spelling.cpp
  sqlite/sqlite_maintenance.cpp
  sqlite/sqlite_queries.cpp
  sqlite/sqlite_store.cpp
  sqlite/update_log.cpp
  write_record.cpp)
target_link_libraries(dicehall_store
  PUBLIC dicehall_protocol dicehall_ratings Threads::Threads
  PRIVATE Boost::headers SQLite::SQLite3 PkgConfig::zstd)

if(libpq_FOUND)
  add_library(dicehall_postgres STATIC
    postgres/connection.cpp
    postgres/database.cpp
    postgres/format.cpp
    postgres/inspect.cpp
    postgres/lease.cpp
    postgres/migrate.cpp
    postgres/postgres_maintenance.cpp
    postgres/postgres_queries.cpp
    postgres/postgres_reader.cpp
    postgres/postgres_records.cpp
    postgres/postgres_store.cpp)
  target_link_libraries(dicehall_postgres
    PUBLIC dicehall_store
    PRIVATE dicehall_files Boost::headers spdlog::spdlog PkgConfig::libpq)
  target_compile_definitions(dicehall_postgres PUBLIC DICEHALL_POSTGRES)
endif()
