add_library(test_past_limits STATIC past_limits.cpp)
target_link_libraries(test_past_limits PUBLIC test_support PRIVATE vergence::ui viewer_gltf)
vergence_target(test_past_limits)

vergence_test(endurance_tests SOURCES hardship_test.cpp random_user.cpp soak_test.cpp
              LIBRARIES test_past_limits vergence::ui viewer_app)
target_link_options(endurance_tests PRIVATE LINKER:--wrap=malloc,--wrap=free)
# The soak counts calls of malloc, which the C++ library's own operator new would make out of the linker's reach.
target_sources(endurance_tests PRIVATE ${PROJECT_SOURCE_DIR}/apps/vergence/capped_new.cpp)
