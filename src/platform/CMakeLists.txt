vergence_module(platform IN vergence
    USES base
    HEADERS launch.hpp
    SOURCES launch_posix.cpp shared_library_posix.cpp temporary_folder_posix.cpp
    LINKS ${CMAKE_DL_LIBS})
