add_library(dicehall_net STATIC
  connection.cpp
  connections.cpp
  credentials.cpp
  driver.cpp
  fetching.cpp
  http_client.cpp
  http_session.cpp
  metrics.cpp
  routes.cpp
  server.cpp
  standalone.cpp
  websocket_session.cpp)
target_link_libraries(dicehall_net
  PUBLIC dicehall_hall dicehall_store
  PRIVATE dicehall_asyncapi dicehall_beast dicehall_web Boost::url OpenSSL::Crypto spdlog::spdlog PkgConfig::prometheus)

if(libpq_FOUND)
  target_sources(dicehall_net PRIVATE leaseholder.cpp)
  target_link_libraries(dicehall_net PUBLIC dicehall_postgres)
endif()
