vergence_module(platform IN vergence
    USES base
    HEADERS launch.hpp output_file.hpp
    SOURCES atomic_file.cpp file_handle_posix.cpp launch_posix.cpp shared_library_posix.cpp temporary_folder_posix.cpp
            user_folders_posix.cpp
    LINKS ${CMAKE_DL_LIBS})
