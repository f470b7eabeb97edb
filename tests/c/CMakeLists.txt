vergence_test(c_tests SOURCES c_test.cpp LIBRARIES vergence::c)
if(WIN32)
    target_sources(c_tests PRIVATE direct3d_test.cpp)
    target_link_libraries(c_tests PRIVATE d3d11 d3d12 dxguid)
    return()
endif()

add_test(NAME C.TheLibraryExportsNothingElse COMMAND ${CMAKE_NM} --dynamic --defined-only $<TARGET_FILE:vergence_c>)
set_tests_properties(C.TheLibraryExportsNothingElse PROPERTIES PASS_REGULAR_EXPRESSION "T vg_session_open"
                     FAIL_REGULAR_EXPRESSION " [A-Za-z] ([^v]|v[^g]|vg[^_])")
