add_library(viewer_scene STATIC animation.cpp animator.cpp box_tree.cpp cutout.cpp deformation.cpp enclosure.cpp
                                ray_caster.cpp scene.cpp standing_place.cpp survey.cpp)
target_include_directories(viewer_scene PUBLIC ..)
target_link_libraries(viewer_scene PUBLIC vergence::core)
vergence_target(viewer_scene)
