#include <cstdlib>

#include "ui/user.hpp"

// NOLINTBEGIN(readability-identifier-naming)
namespace ImGui {
ImGuiContext* CreateContext(ImFontAtlas* /*atlas*/) { std::abort(); }
void NewFrame() { std::abort(); }
void Render() { std::abort(); }
}  // namespace ImGui
// NOLINTEND(readability-identifier-naming)

namespace test {
namespace {

using OtherImgui = Menu;

TEST_F(OtherImgui, TheMenuWorksBesideIt) {
    click("wireframe");
    type("max_scale", "7");
    EXPECT_EQ(settings(), (vergence::Settings{.max_scale = 7, .wireframe = true}));
}

TEST(UiLibrary, NeitherDefinesNorNeedsASymbolOfImgui) {
    const TempFolder folder;
    const std::string command = "'" NM "' -C '" VERGENCE_UI_LIBRARY "' >'" + (folder / "symbols").string() + "'";
    ASSERT_EQ(std::system(command.c_str()), 0);
    const std::string symbols = read_file(folder / "symbols");
    EXPECT_NE(symbols.find("vergence::Panel::create"), std::string::npos);
    for (const char* name : {"ImGui", "ImDraw", "ImFont", "ImVec"})
        EXPECT_EQ(symbols.find(name), std::string::npos) << name;
}

}  // namespace
}  // namespace test
