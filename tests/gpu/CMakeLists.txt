vergence_test(gpu_tests SOURCES late_queue_test.cpp lost_gpu_test.cpp mock_gpu.cpp LIBRARIES test_program viewer_app)

# The second and third are Session::next_frame and Frame::submit.
target_link_options(gpu_tests PRIVATE
    LINKER:--wrap=dlsym,--wrap=_ZN8vergence7Session10next_frameEv,--wrap=_ZN8vergence5Frame6submitEv)
