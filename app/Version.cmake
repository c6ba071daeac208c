set(checkout ${CMAKE_CURRENT_LIST_DIR}/..)
if(EXISTS ${checkout}/.git)
    execute_process(COMMAND git describe --always --dirty --abbrev=12 --exclude=*
        WORKING_DIRECTORY ${checkout} OUTPUT_VARIABLE commit OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
endif()
if(NOT commit)
    set(commit unknown)
endif()
file(CONFIGURE OUTPUT Version.cpp CONTENT
    "namespace benchtrail { const char *versionText() { return \"${RELEASE} (commit ${commit})\"; } }\n")
