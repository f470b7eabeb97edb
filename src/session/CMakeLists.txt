vergence_module(session IN vergence
    USES hands recording run_link runtime_choice timing transition window_content
    HEADERS event_lines.hpp frame.hpp session.hpp session_event.hpp vergence.hpp
    SOURCES device_sampler.cpp event_lines.cpp frame.cpp frame_loop.cpp interaction_driver.cpp mirror.cpp presenter.cpp
            run_guest.cpp session.cpp session_event_diff.cpp session_recorder.cpp tracking_origin.cpp)
if(VERGENCE_OPENXR)
    target_sources(vergence.session PRIVATE openxr_handles.cpp)
endif()
