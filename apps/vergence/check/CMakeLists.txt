add_library(viewer_check STATIC
    check.cpp connection_checks.cpp input_checks.cpp painter.cpp picture_checks.cpp questions.cpp report.cpp
    scrubber.cpp trial.cpp wearer.cpp)
target_link_libraries(viewer_check PUBLIC viewer_cli PRIVATE fmt::fmt vergence::ui viewer_render)
vergence_target(viewer_check)
