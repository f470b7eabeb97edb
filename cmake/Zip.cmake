# `cpack` makes a zip of the command and the libraries. Its command runs on a Windows with nothing installed.

set(CPACK_GENERATOR ZIP)
set(CPACK_STRIP_FILES ON)

# Those of the libraries that are linked into the command.
if(MSVC)
    include(InstallRequiredSystemLibraries)
    file(GLOB licenses ${VCPKG_INSTALLED_DIR}/${VCPKG_TARGET_TRIPLET}/share/*/copyright)
else()
    file(GLOB licenses ${vergence_windows_deps}/share/*/copyright)
endif()
foreach(license IN LISTS licenses)
    cmake_path(GET license PARENT_PATH folder)
    cmake_path(GET folder FILENAME library)
    install(FILES ${license} DESTINATION ${CMAKE_INSTALL_DOCDIR}/licenses RENAME ${library}.txt)
endforeach()

include(CPack)
