vergence_module(graphics_d3d11 IN vergence
    USES graphics_direct3d
    HEADERS d3d11.hpp
    SOURCES d3d11.cpp d3d11_graphics.cpp d3d11_image.cpp depth_resolver.cpp mesh_painter.cpp)
target_compile_definitions(vergence.graphics_d3d11 INTERFACE VERGENCE_WITH_D3D11)
