vergence_module(graphics_d3d12 IN vergence
    USES graphics_direct3d
    HEADERS d3d12.hpp
    SOURCES batches.cpp context.cpp d3d12.cpp d3d12_graphics.cpp d3d12_image.cpp pipelines.cpp)
target_compile_definitions(vergence.graphics_d3d12 INTERFACE VERGENCE_WITH_D3D12)
