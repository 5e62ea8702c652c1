file(GLOB headers CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/protocol/*.hpp)
add_library(dicehall_asyncapi STATIC comments.cpp document.cpp schemas.cpp)
embed_files(dicehall_asyncapi protocol_files ${CMAKE_CURRENT_SOURCE_DIR} frame.json ${headers})
target_link_libraries(dicehall_asyncapi PUBLIC dicehall_protocol)
optimise_lightly(dicehall_asyncapi)

# Prints the document, for what needs it without a server: the library's types.
add_executable(print-asyncapi EXCLUDE_FROM_ALL main.cpp)
target_link_libraries(print-asyncapi PRIVATE dicehall_asyncapi dicehall_shelf)
