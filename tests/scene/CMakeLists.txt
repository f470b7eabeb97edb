find_package(draco REQUIRED)
find_package(meshoptimizer REQUIRED)
find_package(nlohmann_json REQUIRED)

vergence_test(scene_tests
    SOURCES animation_test.cpp file_test.cpp geometry_test.cpp gltf_file.cpp material_test.cpp placement_test.cpp
    LIBRARIES test_command viewer_gltf draco::draco meshoptimizer::meshoptimizer nlohmann_json::nlohmann_json PkgConfig::stb)
