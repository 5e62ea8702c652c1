# What both programs do with the protocol's messages.

add_library(dicehall_proofs STATIC
  proofs/game_verdict.cpp proofs/proof.cpp proofs/proof_checker.cpp proofs/shares.cpp
  proofs/verdict.cpp)
target_link_libraries(dicehall_proofs PUBLIC dicehall_protocol)

add_library(dicehall_programs STATIC
  programs/child_process.cpp programs/environment.cpp programs/lines.cpp programs/named_programs.cpp programs/program.cpp)
target_link_libraries(dicehall_programs PUBLIC dicehall_files dicehall_protocol)

add_library(dicehall_reports STATIC reports/narration.cpp reports/win_rates.cpp)
target_link_libraries(dicehall_reports PUBLIC dicehall_protocol)
