# What passes between nodes. Like the hall, it does no I/O.
add_library(dicehall_relay STATIC
  envelope.cpp
  gateway.cpp
  gateway_answers.cpp
  hearings.cpp
  host.cpp
  parcel.cpp
  tunnel.cpp)
target_link_libraries(dicehall_relay PUBLIC dicehall_hall)

if(libpq_FOUND AND libnats_FOUND)
  add_library(dicehall_cluster STATIC bus.cpp exchange.cpp locator.cpp node.cpp ownership.cpp)
  target_link_libraries(dicehall_cluster
    PUBLIC dicehall_net dicehall_postgres
    PRIVATE dicehall_relay dicehall_beast spdlog::spdlog PkgConfig::libnats PkgConfig::prometheus)
  target_compile_definitions(dicehall_cluster PUBLIC DICEHALL_CLUSTER)
endif()
