vergence_module(platform IN vergence
    USES base
    HEADERS launch.hpp output_file.hpp
    SOURCES atomic_file.cpp desktop_window.cpp launch.cpp process_exit.cpp temporary_folder.cpp
    LINKS ${CMAKE_DL_LIBS})

set(system ${vergence_system})
foreach(part clock environment file_handle launch mutex_owner processes shared_file shared_library system_names
             temporary_folder user_folders)
    target_sources(vergence.platform PRIVATE ${part}_${system}.cpp)
endforeach()
if(WIN32)
    target_sources(vergence.platform PRIVATE win32.cpp)
endif()

include(Desktop.cmake)
target_sources(vergence.platform PRIVATE openvr_files_${system}.cpp)
