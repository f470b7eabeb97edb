add_library(test_past_limits STATIC past_limits.cpp)
target_link_libraries(test_past_limits PUBLIC test_support PRIVATE vergence::ui viewer_gltf)
vergence_target(test_past_limits)

vergence_test(endurance_tests SOURCES hardship_test.cpp random_user.cpp soak_test.cpp
              LIBRARIES test_past_limits vergence::ui viewer_app)
target_link_options(endurance_tests PRIVATE LINKER:--wrap=malloc,--wrap=free)
