add_library(dicehall_protocol STATIC action.cpp catalog.cpp code.cpp refusal.cpp requests.cpp table_id.cpp)
target_link_libraries(dicehall_protocol PUBLIC dicehall_crypto dicehall_json)
