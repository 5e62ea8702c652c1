include(GNUInstallDirs)

foreach(program dicehall dicehall-server)
  install(TARGETS ${program})
  set(completion ${PROJECT_BINARY_DIR}/${program}.bash)
  install(CODE "execute_process(COMMAND \"$<TARGET_FILE:${program}>\" completion
                                OUTPUT_FILE \"${completion}\" COMMAND_ERROR_IS_FATAL ANY)")
  install(FILES ${completion} DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions
          RENAME ${program})
endforeach()
install(FILES packaging/dicehall.service DESTINATION lib/systemd/system)
install(FILES README.md CHANGELOG.md LICENSE DESTINATION ${CMAKE_INSTALL_DOCDIR})
install(DIRECTORY docs examples games DESTINATION ${CMAKE_INSTALL_DOCDIR})

set(CPACK_GENERATOR DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The Dicehall project")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "multiplayer dice-game server with provably fair rolls")
set(CPACK_PACKAGE_DESCRIPTION "Hosts SLOP, Yacht, Farkle and your own dice games for browsers, terminals and bots.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION games)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS ca-certificates)
set(CPACK_DEBIAN_PACKAGE_CONTROL_EXTRA ${PROJECT_SOURCE_DIR}/packaging/postinst
                                       ${PROJECT_SOURCE_DIR}/packaging/prerm)
include(CPack)
