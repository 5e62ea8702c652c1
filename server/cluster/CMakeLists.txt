# Like the hall, a node and its relay do no I/O.
add_library(dicehall_node STATIC
  node/locator.cpp
  node/node.cpp
  relay/gateway.cpp
  relay/gateway_tunnels.cpp
  relay/host.cpp
  relay/member_hall.cpp
  relay/packet.cpp
  relay/route.cpp
  relay/tunnel.cpp)
target_link_libraries(dicehall_node PUBLIC dicehall_hall)

if(libpq_FOUND AND libnats_FOUND)
  add_library(dicehall_cluster STATIC
    io/cluster_role.cpp
    io/nats_bus.cpp
    io/nats_connection.cpp
    io/nats_server.cpp
    io/nats_session.cpp
    io/postgres_ownership.cpp)
  target_link_libraries(dicehall_cluster
    PUBLIC dicehall_net dicehall_postgres
    PRIVATE dicehall_node dicehall_beast spdlog::spdlog Boost::url OpenSSL::SSL
            PkgConfig::libnats PkgConfig::prometheus)
  target_compile_definitions(dicehall_cluster PUBLIC DICEHALL_CLUSTER)
endif()
