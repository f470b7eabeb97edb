find_package(nlohmann_json REQUIRED)

vergence_test(render_test SOURCES materials_test.cpp pass_test.cpp upload_test.cpp
              LIBRARIES viewer_render nlohmann_json::nlohmann_json)

# Again on the newer Mesa that comes with Monado, since the renderer avoids multiview on Debian 12's.
vergence_monado_test(Render.OnMonadosMesa 15 $<TARGET_FILE:render_test>)
