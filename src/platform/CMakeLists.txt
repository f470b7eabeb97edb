vergence_module(platform IN vergence
    USES base
    HEADERS launch.hpp output_file.hpp
    SOURCES atomic_file.cpp file_handle_posix.cpp launch_posix.cpp mutex_owner_posix.cpp process_exit.cpp
            processes_posix.cpp shared_library_posix.cpp temporary_folder_posix.cpp user_folders_posix.cpp
    LINKS ${CMAKE_DL_LIBS})
if(VERGENCE_OPENGL OR VERGENCE_BUILD_WINDOW)
    target_sources(vergence.platform PRIVATE opengl_context_posix.cpp)
endif()
