find_package(draco REQUIRED)
find_package(meshoptimizer REQUIRED)
find_package(nlohmann_json 3.11 REQUIRED)
# Debian 12 has no CMake package for it.
find_path(VERGENCE_TURBOJPEG_INCLUDE_DIR turbojpeg.h REQUIRED)
find_library(VERGENCE_TURBOJPEG_LIBRARY NAMES turbojpeg turbojpeg-static REQUIRED)
add_library(turbojpeg UNKNOWN IMPORTED GLOBAL)
set_target_properties(turbojpeg PROPERTIES IMPORTED_LOCATION ${VERGENCE_TURBOJPEG_LIBRARY}
                                           INTERFACE_INCLUDE_DIRECTORIES ${VERGENCE_TURBOJPEG_INCLUDE_DIR})

add_library(viewer_gltf STATIC
    accessor.cpp allocation_cap.cpp buffers.cpp document.cpp draco.cpp files.cpp forecast.cpp image_codec.cpp
    images.cpp job.cpp json.cpp load.cpp materials.cpp nodes.cpp plan.cpp primitive.cpp topology.cpp
    used_files.cpp)
target_link_libraries(viewer_gltf
    PUBLIC viewer_scene
    PRIVATE draco::draco meshoptimizer::meshoptimizer nlohmann_json::nlohmann_json turbojpeg)
vergence_use_stb(viewer_gltf)
vergence_target(viewer_gltf)
