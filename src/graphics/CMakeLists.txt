vergence_module(graphics IN vergence
    USES space
    HEADERS graphics.hpp
    SOURCES canvas.cpp compositor.cpp font.cpp graphics_device.cpp panel_mesh.cpp pixel_conversion.cpp upload.cpp)
vergence_optimise(pixel_conversion.cpp)

vergence_find_font()
vergence_embed(vergence.graphics ${VERGENCE_FONT} font)

# Compiled in with internal linkage, so it needs no library and cannot collide with a program's own.
vergence_use_stb(vergence.graphics)
set_source_files_properties(canvas.cpp PROPERTIES COMPILE_DEFINITIONS "STB_TRUETYPE_IMPLEMENTATION;STBTT_STATIC")
