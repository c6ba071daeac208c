# The man page and the shell completions are generated from the commands' own usage text, so they
# cannot go out of date.
add_executable(describe-commands DescribeCommands.cpp)
target_link_libraries(describe-commands PRIVATE cli)
set_target_properties(describe-commands PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
add_custom_command(OUTPUT benchtrail.1.gz benchtrail.bash _benchtrail
    COMMAND describe-commands
    COMMAND gzip -9nf benchtrail.1
    DEPENDS describe-commands)
add_custom_target(manual ALL DEPENDS benchtrail.1.gz)
add_dependencies(programs manual)

set(made ${CMAKE_CURRENT_BINARY_DIR})
set(share ${CMAKE_INSTALL_DATADIR})

function(install_man_page program component)
    file(CREATE_LINK benchtrail.1.gz ${made}/${program}.1.gz SYMBOLIC)
    install(FILES ${made}/${program}.1.gz DESTINATION ${CMAKE_INSTALL_MANDIR}/man1 COMPONENT ${component})
endfunction()

install(FILES ${made}/benchtrail.1.gz DESTINATION ${CMAKE_INSTALL_MANDIR}/man1 COMPONENT cli)
install_man_page(benchtrail-hip cli)
install(FILES ${made}/benchtrail.bash DESTINATION ${share}/bash-completion/completions RENAME benchtrail COMPONENT cli)
install(FILES ${made}/_benchtrail DESTINATION ${share}/zsh/vendor-completions COMPONENT cli)
install(FILES ../README.md copyright DESTINATION ${CMAKE_INSTALL_DOCDIR} COMPONENT cli)
install(DIRECTORY ../docs DESTINATION ${CMAKE_INSTALL_DOCDIR} COMPONENT cli)
if(BENCHTRAIL_WINDOW)
    install_man_page(benchtrail-gui gui)
    install(FILES copyright DESTINATION ${CMAKE_INSTALL_DOCDIR}-gui COMPONENT gui)
    install(FILES ${APPLICATION_ID}.desktop DESTINATION ${share}/applications COMPONENT gui)
    install(FILES ${APPLICATION_ID}.metainfo.xml DESTINATION ${share}/metainfo COMPONENT gui)
    install(FILES ${APPLICATION_ID}.svg DESTINATION ${share}/icons/hicolor/scalable/apps COMPONENT gui)
endif()

include(packaging/Debian.cmake)
