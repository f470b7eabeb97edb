find_package(draco REQUIRED)
find_package(meshoptimizer REQUIRED)
find_package(nlohmann_json 3.11 REQUIRED)

# Debian 12 has no CMake packages for these.
function(import_codec name header)
    find_path(VERGENCE_${name}_INCLUDE_DIR ${header} REQUIRED)
    find_library(VERGENCE_${name}_LIBRARY NAMES ${ARGN} REQUIRED)
    add_library(codec::${name} UNKNOWN IMPORTED GLOBAL)
    set_target_properties(codec::${name} PROPERTIES IMPORTED_LOCATION ${VERGENCE_${name}_LIBRARY}
                                                    INTERFACE_INCLUDE_DIRECTORIES ${VERGENCE_${name}_INCLUDE_DIR})
endfunction()
import_codec(TURBOJPEG turbojpeg.h turbojpeg turbojpeg-static)
import_codec(SPNG spng.h spng spng_static)
import_codec(WEBP webp/decode.h webp libwebp)
if(WIN32)
    # There they are static.
    import_codec(ZLIB zlib.h libz.a zlib)
    target_link_libraries(codec::SPNG INTERFACE codec::ZLIB)
    target_compile_definitions(codec::SPNG INTERFACE SPNG_STATIC)
endif()

add_library(viewer_gltf STATIC
    accessor.cpp buffers.cpp clips.cpp document.cpp draco.cpp files.cpp forecast.cpp glossy.cpp image_codec.cpp
    images.cpp job.cpp json.cpp load.cpp materials.cpp nodes.cpp plan.cpp primitive.cpp topology.cpp used_files.cpp)
target_link_libraries(viewer_gltf
    PUBLIC viewer_scene
    PRIVATE codec::SPNG codec::TURBOJPEG codec::WEBP draco::draco meshoptimizer::meshoptimizer nlohmann_json::nlohmann_json)
vergence_target(viewer_gltf)
