pkg_check_modules(stb REQUIRED IMPORTED_TARGET GLOBAL stb)
find_file(VERGENCE_FONT DejaVuSans.ttf PATHS /usr/share/fonts REQUIRED
          PATH_SUFFIXES truetype/dejavu dejavu dejavu-sans-fonts TTF truetype)

vergence_module(graphics IN vergence
    USES space
    HEADERS graphics.hpp
    SOURCES canvas.cpp compositor.cpp font.cpp panel_mesh.cpp upload.cpp
    LINKS PkgConfig::stb)
vergence_embed(vergence.graphics ${VERGENCE_FONT} font)
set_source_files_properties(font.cpp PROPERTIES COMPILE_OPTIONS -Wno-overlength-strings)
