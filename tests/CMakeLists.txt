find_package(GTest CONFIG REQUIRED)
include(GoogleTest)

add_subdirectory(fuzz)

add_executable(bench-floor EXCLUDE_FROM_ALL bench/floor.cpp)
target_link_libraries(bench-floor PRIVATE dicehall_beast)
add_executable(bench-instructions EXCLUDE_FROM_ALL bench/instructions.cpp)
target_link_libraries(bench-instructions PRIVATE dicehall_hall dicehall_store)

if(LINUX)
  add_executable(bench-chains EXCLUDE_FROM_ALL bench/chains.cpp)
  target_link_libraries(bench-chains PRIVATE dicehall_table)

  add_library(false-clock MODULE support/false_clock.cpp)
  set_target_properties(false-clock PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${CMAKE_RUNTIME_OUTPUT_DIRECTORY})
  target_compile_options(false-clock PRIVATE -fno-sanitize=all)
  target_link_options(false-clock PRIVATE -fno-sanitize=all)
endif()

add_library(dicehall_simulation STATIC
  simulation/auditor.cpp
  simulation/auditor_cups.cpp
  simulation/auditor_store.cpp
  simulation/clients.cpp
  simulation/cluster_world.cpp
  simulation/hall_world.cpp
  simulation/operator.cpp
  simulation/player.cpp
  simulation/shared_store.cpp)
target_link_libraries(dicehall_simulation PUBLIC dicehall_node dicehall_replay dicehall_store
                                                 $<TARGET_NAME_IF_EXISTS:dicehall_postgres>)

string(COMPARE NOTEQUAL "${DICEHALL_SANITIZE}" "" sanitized)
file(GLOB unit_sources CONFIGURE_DEPENDS */*_test.cpp)
add_executable(dicehall-tests ${unit_sources} support/test_hall.cpp)
target_link_libraries(dicehall-tests PRIVATE dicehall_arena dicehall_asyncapi dicehall_client_net dicehall_dice_test
                                             dicehall_fuzz_targets dicehall_game_check dicehall_simulation GTest::gmock_main)
target_compile_definitions(dicehall-tests PRIVATE TESTS_DIRECTORY="${CMAKE_CURRENT_SOURCE_DIR}"
                                                  SANITIZED=${sanitized})
# Optimising the tests' own code would take longer than it saves.
target_compile_options(dicehall-tests PRIVATE -O0)
# They are built last, so two units keep both cores busy.
set_target_properties(dicehall-tests PROPERTIES UNITY_BUILD_BATCH_SIZE 32)
gtest_discover_tests(dicehall-tests DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60)

function(has_websockets result python)
  execute_process(COMMAND ${python} -c "import websockets" RESULT_VARIABLE failed ERROR_QUIET)
  if(failed)
    set(${result} FALSE PARENT_SCOPE)
  endif()
endfunction()
find_program(PYTHON_WITH_WEBSOCKETS python3 VALIDATOR has_websockets REQUIRED)

set(test_environment DICEHALL_BIN=${CMAKE_RUNTIME_OUTPUT_DIRECTORY} PYTHONDONTWRITEBYTECODE=1)
if(DICEHALL_SANITIZE)
  list(APPEND test_environment DICEHALL_SANITIZED=1)
endif()

add_dependencies(dicehall-tests print-asyncapi) # For the end-to-end tests.
file(GLOB python_tests CONFIGURE_DEPENDS end-to-end/test_*.py)
foreach(file ${python_tests})
  cmake_path(GET file STEM module)
  add_test(NAME end-to-end.${module} COMMAND ${PYTHON_WITH_WEBSOCKETS} -m unittest ${module}
           WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/end-to-end)
  set_tests_properties(end-to-end.${module} PROPERTIES ENVIRONMENT "${test_environment}" TIMEOUT 600)
endforeach()
