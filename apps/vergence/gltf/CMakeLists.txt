find_package(draco REQUIRED)
find_package(meshoptimizer REQUIRED)
find_package(nlohmann_json 3.11 REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(turbojpeg REQUIRED IMPORTED_TARGET GLOBAL libturbojpeg>=2.1)

add_library(viewer_gltf STATIC
    accessor.cpp allocation_cap.cpp buffers.cpp document.cpp draco.cpp files.cpp forecast.cpp image_codec.cpp
    images.cpp job.cpp json.cpp load.cpp materials.cpp nodes.cpp plan.cpp primitive.cpp topology.cpp
    used_files.cpp)
target_link_libraries(viewer_gltf
    PUBLIC viewer_scene
    PRIVATE draco::draco meshoptimizer::meshoptimizer nlohmann_json::nlohmann_json PkgConfig::turbojpeg)
vergence_use_stb(viewer_gltf)
vergence_target(viewer_gltf)
