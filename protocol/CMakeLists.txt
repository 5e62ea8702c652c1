add_library(dicehall_protocol STATIC
  action.cpp catalog.cpp code.cpp messages.cpp plain_act.cpp practice.cpp requests.cpp share.cpp
  table_id.cpp table_parts.cpp wire.cpp)
target_link_libraries(dicehall_protocol PUBLIC dicehall_crypto dicehall_json)
