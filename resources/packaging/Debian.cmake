set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "benchtrail maintainers <maintainers@benchtrail.example>")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "finds regressions in GPU compiler and kernel benchmarks")
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR}/packages)
set(CPACK_STRIP_FILES ON)
set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)

set(CPACK_DEBIAN_CLI_PACKAGE_NAME benchtrail)
set(CPACK_DEBIAN_CLI_PACKAGE_DEPENDS git)
set(CPACK_DEBIAN_CLI_PACKAGE_RECOMMENDS curl)
set(CPACK_DEBIAN_CLI_PACKAGE_SUGGESTS benchtrail-gui)
set(CPACK_DEBIAN_CLI_DESCRIPTION "The command line imports benchmark files and results branches, finds steps
and drifts, and writes comments for pull requests. With it comes the worker
that runs HIP benchmarks, which loads HIP at run time. No display is needed.")

set(CPACK_DEBIAN_GUI_PACKAGE_NAME benchtrail-gui)
# Qt's platform plugins and the font are loaded at run time, so shlibdeps does not find them.
set(CPACK_DEBIAN_GUI_PACKAGE_DEPENDS "benchtrail (= ${PROJECT_VERSION}), qt6-qpa-plugins, fonts-dejavu-core")
set(CPACK_DEBIAN_GUI_DESCRIPTION "The window plots each model's latency, dispatches and size across commits,
and runs triage meetings. It also draws the pictures of \"benchtrail plot\".")

# Debian asks for a changelog in each package.
string(TIMESTAMP date "%a, %d %b %Y %H:%M:%S +0000" UTC)
file(WRITE ${made}/changelog "benchtrail (${PROJECT_VERSION}) unstable; urgency=medium

  * Release ${PROJECT_VERSION}. The changes are in the git history.

 -- ${CPACK_PACKAGE_CONTACT}  ${date}\n")
execute_process(COMMAND gzip -9nf ${made}/changelog)
install(FILES ${made}/changelog.gz DESTINATION ${CMAKE_INSTALL_DOCDIR} COMPONENT cli)
if(BENCHTRAIL_WINDOW)
    install(FILES ${made}/changelog.gz DESTINATION ${CMAKE_INSTALL_DOCDIR}-gui COMPONENT gui)
endif()

set(CPACK_OUTPUT_CONFIG_FILE ${PROJECT_BINARY_DIR}/CPackConfig.cmake)
set(CPACK_VERBATIM_VARIABLES ON)
include(CPack)
