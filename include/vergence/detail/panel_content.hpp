#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include <glm/vec2.hpp>
#include <glm/vec4.hpp>

#include <vergence/desktop_keys.hpp>
#include <vergence/error.hpp>
#include <vergence/graphics.hpp>
#include <vergence/pixels.hpp>
#include <vergence/time.hpp>

/// What passes between a panel and whatever draws its widgets. None of it depends on a version of Dear ImGui.
namespace vergence::detail {

/// sRGB, with straight alpha.
struct PanelColor {
    std::uint8_t r = 255;
    std::uint8_t g = 255;
    std::uint8_t b = 255;
    std::uint8_t a = 255;

    bool operator==(const PanelColor&) const = default;
};

/// Light on dark.
namespace theme {
inline constexpr PanelColor background{22, 26, 34};
inline constexpr PanelColor raised{32, 38, 49};
inline constexpr PanelColor control{42, 49, 63};
inline constexpr PanelColor line{56, 64, 80};
inline constexpr PanelColor hovered{62, 74, 96};
inline constexpr PanelColor text{232, 236, 243};
inline constexpr PanelColor quiet_text{150, 161, 180};
inline constexpr PanelColor accent{96, 180, 255};
inline constexpr PanelColor chosen{36, 104, 176};
inline constexpr PanelColor chosen_hovered{54, 126, 202};
inline constexpr PanelColor danger{255, 138, 128};
}  // namespace theme

/// Triangles in the order they are drawn, in pixels from the panel's top left.
struct PanelMesh {
    struct Vertex {
        glm::vec2 position;
        glm::vec2 uv;
        PanelColor color;

        bool operator==(const Vertex&) const = default;
    };

    /// It starts where the one before ends.
    struct Run {
        std::size_t end;    ///< An index into `vertices`.
        GpuImage* texture;  ///< With straight alpha. May be null.
        glm::vec4 clip;     ///< Left, top, right, bottom.

        bool operator==(const Run&) const = default;
    };

    std::vector<Vertex> vertices;
    std::vector<Run> runs;
    bool textures_changed = false;  ///< They may have, so the same triangles must be drawn again.
};

/// For one frame.
struct PanelInput {
    Graphics graphics;
    Seconds elapsed{};
    std::optional<glm::vec2> mouse;  ///< Pixels. Absent in the frame of a cancelled release.
    bool down = false;
    float scroll = 0.0F;
};

/// Makes `texture` an image of `pixels`. It keeps the image that it has if that is the right size.
[[nodiscard]] Result<> upload_picture(const Graphics& graphics, const Pixels& pixels, Texture& texture);

/// Runs a program's widgets.
class PanelContent {
public:
    struct Look {
        Extent size;
        float text_size;
        bool has_background;                  ///< A picture is drawn there already.
        std::span<const unsigned char> font;  ///< TrueType files that outlast the content. The second may be empty.
        std::span<const unsigned char> own_font;
    };
    using Factory = Result<std::unique_ptr<PanelContent>> (*)(const Look&);

    virtual ~PanelContent() = default;

    /// Adds to `mesh`. If `widgets` throws, this object can only be destroyed.
    [[nodiscard]] virtual Result<> draw(const PanelInput& input, const DesktopKeys& keys,
                                        const std::function<void()>& widgets, PanelMesh& mesh) = 0;

    /// Lets go of whatever is being dragged or typed in.
    virtual void interrupt() = 0;

    virtual bool typing() const = 0;
};

}  // namespace vergence::detail
